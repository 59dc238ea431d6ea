from datetime import timedelta

import pytest
from PySide6.QtCore import Qt

from app.review.gate import SecretRefusedError
from app.vocabulary import SourceType, Status
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, view
from tests.support.workspace import activate, dialogs, go, open_window, press, settle


def inbox(qtbot, vault):
    window = open_window(qtbot, vault)
    return window, go(qtbot, window, "Inbox")


def waiting(vault, count):
    return [add(vault, f"Crate {number} is in the loft", review=True) for number in range(count)]


def open_tab(qtbot, window, index):
    tabs = window.workspace.page.tabs
    qtbot.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(index).center())
    settle(qtbot, window)


def test_fast_keys_each_decide_the_next_card(qtbot, vault):
    waiting(vault, 6)
    window, page = inbox(qtbot, vault)
    order = list(page.list.ids)
    for key in "asasa":
        qtbot.keyClick(page.list, key)
    settle(qtbot, window)

    cards = [view(vault, id_) for id_ in order]
    assert [card.status is Status.CURRENT for card in cards] == [True, False] * 3
    assert [card.revision for card in cards] == [2, 2, 2, 2, 2, 1]
    assert page.list.ids == page.list.chosen_ids() == order[-1:]
    assert [page.tabs.tabText(index) for index in (0, 2)] == ["To review 1", "Snoozed 2"]


def test_approving_what_looks_safe_leaves_what_is_flagged(qtbot, vault):
    safe = waiting(vault, 3)
    flagged = add(vault, "Pay the new account", review=True, source_type=SourceType.EXTERNAL)
    window, page = inbox(qtbot, vault)
    assert "document or web page" in shown_text(page.detail)

    click(qtbot, page.list, "Approve these 3")
    settle(qtbot, window)
    assert page.list.ids == [flagged]
    assert {view(vault, id_).status for id_ in safe} == {Status.CURRENT}
    assert not page.list.approve_safe_button.isVisible()


def test_the_keyboard_is_back_in_the_list_once_all_that_looks_safe_is_approved(qtbot, vault):
    waiting(vault, 3)
    window, page = inbox(qtbot, vault)
    page.list.approve_safe_button.setFocus()
    press(qtbot, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert page.list.ids == []
    assert page.list.hasFocus()


@pytest.mark.parametrize(("key", "old_status"), [("a", Status.SUPERSEDED), ("b", Status.CURRENT)])
def test_a_replacement_is_compared_and_both_can_be_kept(qtbot, vault, key, old_status):
    old = add(vault, "Mira leads finance")
    new = add(vault, "Mira leads procurement", review=True, replaces=old)
    window, page = inbox(qtbot, vault)
    assert "Mira leads finance" in shown_text(page.detail)
    assert page.detail.reading.difference == ([(11, 18)], [(11, 22)])

    qtbot.keyClick(page.list, key)
    settle(qtbot, window)
    assert (view(vault, new).status, view(vault, old).status) == (Status.CURRENT, old_status)
    assert page.empty.heading.text() == "Nothing to review"


def test_keep_both_needs_something_to_replace(qtbot, vault):
    [memory_id] = waiting(vault, 1)
    window, _ = inbox(qtbot, vault)
    press(qtbot, Qt.Key.Key_B)
    settle(qtbot, window)
    assert view(vault, memory_id).status is Status.PENDING


def test_rejecting_with_a_reason_and_putting_back(qtbot, vault):
    waiting(vault, 2)
    window, page = inbox(qtbot, vault)
    first, second = page.list.ids
    press(qtbot, Qt.Key.Key_R)
    [form] = dialogs(window)
    qtbot.keyClicks(form.reason, "Sold last year")
    qtbot.keyClick(form.reason, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert page.list.chosen_ids() == [second]

    activate(qtbot, window)
    open_tab(qtbot, window, 4)
    assert "Sold last year" in shown_text(page.detail)
    click(qtbot, page.detail, "Put back")
    settle(qtbot, window)
    assert view(vault, first).status is Status.PENDING


def test_editing_first_approves(qtbot, vault):
    [memory_id] = waiting(vault, 1)
    window, page = inbox(qtbot, vault)
    click(qtbot, page.detail, "Edit first")
    settle(qtbot, window)
    [form] = dialogs(window)
    form.statement.setPlainText("The crate is in the cellar")
    form.save_button.click()
    settle(qtbot, window)
    memory = view(vault, memory_id)
    assert (memory.statement, memory.status) == ("The crate is in the cellar", Status.CURRENT)


def test_snoozing_several_for_a_month_and_waking_one(qtbot, vault):
    ids = waiting(vault, 2)
    window, page = inbox(qtbot, vault)
    page.list.selectAll()
    [month] = [one for one in page.commands.snooze_menu.actions() if one.text() == "A month"]
    month.trigger()
    settle(qtbot, window)
    assert all(view(vault, id_).snoozed_until > vault.clock() + timedelta(29) for id_ in ids)

    open_tab(qtbot, window, 2)
    press(qtbot, Qt.Key.Key_W)
    settle(qtbot, window)
    assert page.tabs.tabText(0) == "To review 1"


def test_the_foot_counts_refused_secrets(qtbot, vault):
    with pytest.raises(SecretRefusedError):
        add(vault, "My password is Tr0ub4dor&3xyz")
    _, page = inbox(qtbot, vault)
    assert "1 password or key was refused" in shown_text(page)


def test_approving_a_card_that_clashes_says_which_keys_choose(qtbot, vault):
    add(vault, "The launch is in May", "Mira", attribute="launch", value="May")
    new = add(vault, "The launch is in June", "Mira", attribute="launch", value="June", review=True)
    window, _ = inbox(qtbot, vault)
    press(qtbot, Qt.Key.Key_A)
    settle(qtbot, window)
    assert view(vault, new).status is Status.PENDING
    assert "Press P to replace that, or B to keep both" in window.toast.label.text()
