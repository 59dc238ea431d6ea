import pytest

from app.beliefs.lifecycle import retire
from app.beliefs.views import memory_views
from app.forgetting.retention import retention
from app.vocabulary import Status
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, pass_time
from tests.support.workspace import dialogs, go, notice_changes, open_window, settle


@pytest.fixture
def ids(vault):
    """One retired a hundred days ago, and one today."""
    old, recent = add(vault, "The loft holds six crates"), add(vault, "Tea is at five")
    retire(vault, [old])
    pass_time(vault, days=100)
    retire(vault, [recent])
    return [old, recent]


def ask(qtbot, vault, months):
    window = open_window(qtbot, vault)
    screen = go(qtbot, window, "Rules")
    screen.tabs.setCurrentIndex(screen.tabs.count() - 1)
    page = screen.retention
    assert not page.save_button.isEnabled()
    page.rows[Status.RETIRED].set_limit(months)
    click(qtbot, page, "Save…")
    settle(qtbot, window)
    [dialog] = dialogs(window)
    return window, page, dialog


def test_it_counts_asks_erases_and_shows_the_receipt(qtbot, vault, ids):
    window, page, dialog = ask(qtbot, vault, 2)
    assert "1 memory will be erased now, for good" in shown_text(dialog)
    assert dialog.doomed.isVisible()
    assert [(row.title, row.chip) for row in dialog.doomed.rows] == [
        ("The loft holds six crates", "Retired")
    ]
    assert dialog.focusWidget() is dialog.cancel_button
    dialog.reject()
    add(vault, "The ferry leaves at six")
    notice_changes(qtbot, window)
    assert retention(vault)[Status.RETIRED] is None
    assert page.rows[Status.RETIRED].limit() == 2

    click(qtbot, page, "Save…")
    settle(qtbot, window)
    click(qtbot, dialogs(window)[0], "Save and erase 1 memory")
    settle(qtbot, window)
    assert [one.id for one in memory_views(vault, ids)] == ids[1:]
    assert "1 memory older than your limit" in shown_text(dialogs(window)[0])
    assert not page.save_button.isEnabled()


def test_a_limit_that_erases_nothing_yet_and_lifting_it(qtbot, vault, ids):
    window, page, dialog = ask(qtbot, vault, 12)
    click(qtbot, dialog, "Save the limits")
    settle(qtbot, window)
    assert retention(vault)[Status.RETIRED] == 12
    assert len(memory_views(vault, ids)) == 2

    page.rows[Status.RETIRED].set_limit(3)
    click(qtbot, page, "Discard changes")
    assert page.rows[Status.RETIRED].limit() == 12
    page.rows[Status.RETIRED].switch.choose(False)
    click(qtbot, page, "Save")
    settle(qtbot, window)
    assert (retention(vault)[Status.RETIRED], dialogs(window)) == (None, [])
