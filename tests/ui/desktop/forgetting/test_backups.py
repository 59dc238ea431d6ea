from app.beliefs.undo import undo
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.desktop import click, settle, shown_text
from tests.support.old_copies import backed_up
from tests.support.vaults import add
from ui.desktop.forgetting import open_phrase_check


def test_a_phrase_that_only_a_backup_has_leads_to_the_backups(qtbot, window, session, vault):
    add(vault, "The locker code is QUILL-4471")
    backup = backed_up(vault)
    undo(vault)
    forget(vault, Target((add(vault, "Something else"),)))
    dialog = open_phrase_check(window, session)
    dialog.phrase.setText("quill 4471")
    click(qtbot, dialog, "Look everywhere")
    settle(qtbot, session.jobs)
    assert dialog.answer.heading.text() == "Yes, but only in 1 backup."
    assert backup.name in shown_text(dialog)
    with qtbot.waitSignal(session.backups_requested):
        click(qtbot, dialog, "Show the backups")
