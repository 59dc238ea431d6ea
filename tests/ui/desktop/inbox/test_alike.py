import pytest
from PySide6.QtCore import Qt

from app.beliefs.undo import next_step_number
from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.desktop import click, shown_text
from tests.support.meaning import with_meaning
from tests.support.service import DirectAgent
from tests.support.vaults import add, view
from tests.support.workspace import dialogs, go, notice_changes, open_window, settle
from ui.desktop.window.undoing import Undoing

SAME = (
    "Mira prefers short reports",
    "Mira likes her reports brief",
    "Mira favours concise reports",
)


def inbox(qtbot, vault):
    window = open_window(qtbot, with_meaning(vault))
    return window, go(qtbot, window, "Inbox")


def described(page, row):
    return page.list.rows.index(row).data(Qt.ItemDataRole.AccessibleDescriptionRole)


def test_a_group_stands_together_and_one_click_keeps_one(qtbot, vault):
    ids = []
    for text, other in zip(SAME, ("keeps bees", "rows a skiff", "bakes bread"), strict=True):
        add(vault, f"Mira {other}", "Mira", review=True)
        ids.insert(0, add(vault, text, "Mira", review=True))
    window, page = inbox(qtbot, vault)
    assert page.list.ids[:3] == ids
    assert ["3 alike" in described(page, row) for row in range(6)] == [True] * 3 + [False] * 3
    assert all(text in shown_text(page.detail) for text in (*SAME, "2 other suggestions say"))

    click(qtbot, page.detail, "Approve this one, reject the other 2")
    settle(qtbot, window)
    assert [view(vault, id_).status for id_ in ids] == ["current", "rejected", "rejected"]
    assert len(page.list.ids) == 3

    window.workspace.findChild(Undoing).undo_step(next_step_number(vault))
    settle(qtbot, window)
    assert window.toast.label.text() == "Undid approving, and 2 rejections."
    assert page.list.ids[:3] == ids


def test_a_restated_memory_shows_until_it_is_forgotten(qtbot, vault):
    known = add(vault, SAME[0], "Mira")
    add(vault, SAME[1], "Mira", review=True)
    window, page = inbox(qtbot, vault)
    assert "Already known" in described(page, 0)
    assert SAME[0] in shown_text(page.detail)

    forget(vault, Target(memory_ids=(known,)))
    notice_changes(qtbot, window)
    assert SAME[0] not in shown_text(page.detail) + repr(page.alike.found)
    assert SAME[1] in shown_text(page.detail)


def test_keeping_a_sensitive_one_asks_who_may_read_it(qtbot, vault):
    DirectAgent(vault, "Scout")
    ids = [add(vault, text, "Mira", review=True, sensitive=True) for text in SAME[:2]]
    window, page = inbox(qtbot, vault)
    click(qtbot, page.detail, "Approve this one, reject the other")
    settle(qtbot, window)
    assert view(vault, ids[1]).status == "pending"
    [form] = dialogs(window)
    click(qtbot, form, "Approve")
    settle(qtbot, window)
    assert [view(vault, id_).status for id_ in ids] == ["rejected", "current"]
    assert view(vault, ids[0]).reason is None


@pytest.mark.parametrize(
    ("answer", "left"), [("Cancel", 5), ("Approve all 5", 0), ("Approve 2, without repeats", 3)]
)
def test_approving_the_safe_ones_asks_about_repeats(qtbot, vault, answer, left):
    add(vault, "Bo prefers short reports", "Bo")
    add(vault, "Bo likes reports brief", "Bo", review=True)
    for text in (*SAME, "Mira keeps bees"):
        add(vault, text, "Mira", review=True)
    window, page = inbox(qtbot, vault)
    click(qtbot, page.list, "Approve these 5")
    [dialog] = dialogs(window)
    assert "3 suggestions say much the same" in shown_text(dialog)
    click(qtbot, dialog, answer)
    settle(qtbot, window)
    assert len(page.list.ids) == left
