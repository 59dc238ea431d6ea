import json
import threading

import pytest
from PySide6.QtWidgets import QVBoxLayout

from app.beliefs.undo import undo
from app.beliefs.views import memory_views
from app.exchange.export import export_vault
from app.exchange.sources import list_sources
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.search.browse import Selection, browse
from tests.support.desktop import click, settle, shown_text
from tests.support.dialogs import choose_path, showing
from tests.support.vaults import add, import_rows, statements
from ui.desktop.exchange import SourcesScreen, start_export, start_import
from ui.desktop.exchange.import_dialog import ImportDialog
from ui.desktop.forgetting.forget_dialog import ForgetDialog

OBOE = {"statement": "Ivo plays the <b>oboe</b>", "person": "Ivo"}
SECRET = {"statement": "The wifi password is hunter2hunter2!"}


@pytest.fixture
def importing(qtbot, window, session, tmp_path):
    def start(*rows, tail=""):
        path = tmp_path / "notes.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows) + tail)
        dialog = start_import(window, session, path)
        settle(qtbot, session.jobs)
        return dialog

    return start


def tabs(dialog):
    bar = dialog.preview.tabs.bar
    return [bar.tabText(at) for at in range(bar.count())]


def press(qtbot, session, parent, text):
    settle(qtbot, session.jobs)
    click(qtbot, parent, text)
    settle(qtbot, session.jobs)


def test_the_preview_stores_nothing_and_the_import_can_be_undone(
    qtbot, session, vault, importing, reports
):
    dialog = importing(OBOE, tail="{broken\n" * 3000)
    for words in (OBOE["statement"], "JSON Lines", "New people", "not changed"):
        assert words in shown_text(dialog)
    assert dialog.preview.problems.rows[-1].title == "Line 3001"
    assert tabs(dialog) == ["Summary", "Left out 3,000"]
    assert not dialog.preview.bring_back.isVisible()
    assert statements(vault) == []

    with qtbot.waitSignal(session.source_requested) as jump:
        press(qtbot, session, dialog, "Import 1 memory")
    assert jump.args == [list_sources(vault)[0].id]
    [(message, step)] = reports
    assert message == "Imported 1 memory. Left out 3,000 lines."
    undo(vault, step)
    assert statements(vault) == []


def test_review_and_project_lead_to_the_inbox(qtbot, session, vault, importing):
    dialog = importing(OBOE)
    dialog.preview.review.click()
    qtbot.keyClicks(dialog.preview.project, "Orchestra")
    assert not dialog.import_button.isEnabled()
    with qtbot.waitSignal(session.inbox_requested):
        press(qtbot, session, dialog, "Import 1")
    [memory] = memory_views(vault, browse(vault, Selection(text="status:pending")).ids)
    assert memory.project.name == "Orchestra"


def test_secrets_are_masked_unless_kept(qtbot, session, vault, importing):
    dialog = importing(SECRET)
    assert "hunter2" not in shown_text(dialog)
    assert [row.chip for row in dialog.preview.flagged.rows] == ["Secret masked"]
    assert "hunter2" not in dialog.preview.flagged.rows[0].title
    dialog.preview.tabs.bar.setCurrentIndex(tabs(dialog).index("Secrets 1"))
    press(qtbot, session, dialog, "Keep sensitive")
    assert dialog.preview.keep_sensitive.isVisible()
    press(qtbot, session, dialog, "Import 1")
    assert statements(vault) == [SECRET["statement"]]


def test_the_forgotten_comes_back_only_when_asked(qtbot, session, vault, importing):
    forget(vault, Target((add(vault, OBOE["statement"], "Ivo"),)))
    dialog = importing(OBOE)
    assert dialog.import_button.text() == "Nothing new to import"
    assert not dialog.import_button.isEnabled()
    assert dialog.preview.bring_back.isVisible()
    dialog.preview.bring_back.click()
    press(qtbot, session, dialog, "Import 1")
    assert statements(vault) == [OBOE["statement"]]


def test_a_cancelled_import_keeps_the_preview(qtbot, session, vault, importing):
    dialog, gate = importing(OBOE), threading.Event()
    session.jobs.run(lambda _: gate.wait(60), lambda _: None, owner=session)
    click(qtbot, dialog, "Import 1")
    click(qtbot, dialog, "Cancel")
    gate.set()
    settle(qtbot, session.jobs)
    assert dialog.import_button.isVisible()
    assert statements(vault) == []


def test_after_an_unreadable_file_another_can_be_chosen(
    qtbot, window, session, open_new_vault, tmp_path
):
    (tmp_path / "empty.json").write_text("")
    add(other := open_new_vault(), "The boiler is old")
    export_vault(other, tmp_path / "export.json")
    click(qtbot, start_import(window, session), "Choose a file")
    choose_path(window, tmp_path / "empty.json")
    settle(qtbot, session.jobs)
    dialog = showing(window, ImportDialog)
    assert "empty.json" in dialog.error.text()
    assert not dialog.import_button.isVisible()

    click(qtbot, dialog, "Choose a file")
    choose_path(window, tmp_path / "export.json")
    settle(qtbot, session.jobs)
    assert not dialog.error.isVisible()
    assert not dialog.preview.project.isVisible()
    press(qtbot, session, dialog, "Import 1")
    assert statements(session.vault) == ["The boiler is old"]


def test_export_warns_first_and_refuses_the_vaults_folder(
    qtbot, window, session, vault, reports, tmp_path
):
    add(vault, "The boiler is old")
    dialog = start_export(window, session)
    assert "plain text" in shown_text(dialog)
    for folder in (vault.folder.path, tmp_path):
        assert reports == []
        click(qtbot, dialog, "Export…")
        choose_path(window, folder / "all.json")
        settle(qtbot, session.jobs)
    assert not (vault.folder.path / "all.json").exists()
    assert "The boiler is old" in (tmp_path / "all.json").read_text("utf-8")
    assert reports == [("Exported 1 memory to all.json, as plain text.", None)]


def test_an_imported_file_is_listed_shown_and_forgotten(qtbot, window, session, vault, tmp_path):
    report = import_rows(vault, tmp_path / "band.jsonl", [OBOE])
    screen = SourcesScreen(session, window)
    QVBoxLayout(window).addWidget(screen)
    with qtbot.waitSignal(session.source_requested) as jump:
        press(qtbot, session, screen, "Show its memories")
    assert jump.args == [report.source_id]
    assert "band.jsonl" in shown_text(screen)

    press(qtbot, session, screen, "Forget…")
    press(qtbot, session, showing(window, ForgetDialog), "Forget 1 name and 1 memory")
    assert screen.empty.isVisible()
    assert screen.rows == []
    assert (tmp_path / "band.jsonl").exists()


def test_a_restored_export_leads_to_all_memories(qtbot, window, session, open_new_vault, tmp_path):
    other = open_new_vault()
    add(other, "Ivo plays the oboe", review=True)
    export_vault(other, tmp_path / "export.json")
    dialog = start_import(window, session, tmp_path / "export.json")
    with (
        qtbot.assertNotEmitted(session.inbox_requested),
        qtbot.waitSignal(session.memories_requested),
    ):
        press(qtbot, session, dialog, "Import 1 memory")


def test_a_masked_secret_leads_to_the_inbox(qtbot, session, importing):
    with qtbot.waitSignal(session.inbox_requested):
        press(qtbot, session, importing(OBOE, SECRET), "Import 2 memories")


def test_health_details_wait_in_the_inbox_unless_kept(qtbot, session, vault, importing, reports):
    dialog = importing(OBOE, {"statement": "My colleague was diagnosed with diabetes"})
    assert "Of those, sensitive\n1" in shown_text(dialog)
    assert "Sensitive 1" in tabs(dialog)
    with qtbot.waitSignal(session.inbox_requested):
        press(qtbot, session, dialog, "Import 2 memories")
    assert "1 waits in the inbox. Health details" in reports[-1][0]
    assert statements(vault) == [OBOE["statement"]]
