import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from app.review.requests import waiting_requests
from app.vocabulary import Status
from tests.support.desktop import click, shown_text
from tests.support.service import DirectAgent
from tests.support.vaults import add, edit, view
from tests.support.workspace import (
    activate,
    dialogs,
    go,
    notice_changes,
    open_window,
    press,
    settle,
)
from ui.desktop.forgetting.forget_dialog import ForgetDialog

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def agent(vault):
    return DirectAgent(vault, "Scribe")


@pytest.fixture
def ask(vault, agent):
    """Adds a memory and a request about it, and returns the memory's id."""

    def ask(about, action, reason="It moved", **more):
        memory_id = add(vault, about)
        agent.call("request_change", id=memory_id, action=action, reason=reason, **more)
        return memory_id

    return ask


def requests(qtbot, vault):
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Inbox")
    qtbot.mouseClick(page.tabs, Qt.MouseButton.LeftButton, pos=page.tabs.tabRect(1).center())
    settle(qtbot, window)
    return window, page


def chosen(page):
    return [one.memory.id for one in page.requests.chosen()]


def test_a_rewording_is_shown_granted_and_undone(qtbot, vault, ask):
    launch = ask("The launch is on 15 May", "edit", "<b>Moved</b>", statement="It is on 29 May")
    window, page = requests(qtbot, vault)
    assert page.tabs.tabText(1) == "Requests 1"
    for expected in ("The launch is on 15 May", "It is on 29 May", "<b>Moved</b>", "Scribe"):
        assert expected in shown_text(page.request_pane)

    press(qtbot, Qt.Key.Key_A)
    settle(qtbot, window)
    assert view(vault, launch).statement == "It is on 29 May"
    assert page.requests.empty.isVisible()
    press(qtbot, Qt.Key.Key_Z, CONTROL)
    settle(qtbot, window)
    assert view(vault, launch).statement == "The launch is on 15 May"
    assert len(page.requests.requests) == 1


def test_fast_keys_each_answer_the_next_request_and_no_card(qtbot, vault, ask):
    card = add(vault, "The cellar is dry", review=True)
    ids = [ask("Find a source", "complete"), ask("Use inches", "retire"), ask("Tea", "retire")]
    window, page = requests(qtbot, vault)
    for _ in range(2):
        press(qtbot, Qt.Key.Key_A)
    settle(qtbot, window)
    statuses = [view(vault, id_).status for id_ in (*ids, card)]
    assert statuses == [Status.EXPIRED, Status.RETIRED, Status.CURRENT, Status.PENDING]
    assert chosen(page) == ids[2:]


def test_a_stale_request_needs_a_key_of_its_own(qtbot, vault, ask):
    launch = ask("The launch is on 15 May", "edit", statement="The launch is on 29 May")
    edit(vault, launch, statement="The launch is on 22 May")
    window, page = requests(qtbot, vault)
    assert "has changed since the agent read it" in shown_text(page.request_pane)
    press(qtbot, Qt.Key.Key_A)
    settle(qtbot, window)
    assert view(vault, launch).statement == "The launch is on 22 May"
    press(qtbot, Qt.Key.Key_A, SHIFT)
    settle(qtbot, window)
    assert view(vault, launch).statement == "The launch is on 29 May"


def test_granting_all_leaves_what_needs_more_thought(qtbot, vault, ask):
    plain, stale = ask("Use inches", "retire"), ask("Tea is at five", "retire")
    secret = ask("The key is under the mat", "forget")
    edit(vault, stale, statement="Tea is at six")
    window, page = requests(qtbot, vault)
    press(qtbot, Qt.Key.Key_A, CONTROL)
    assert "3 requests selected" in shown_text(page.request_pane)
    with qtbot.waitSignal(page.session.announced) as told:
        press(qtbot, Qt.Key.Key_A)
    settle(qtbot, window)
    assert told.args[0].startswith("Granted 1 request. Left 1 request to forget")
    assert view(vault, plain).status is Status.RETIRED
    assert chosen(page) == [stale, secret]


def test_the_agent_is_told_why_it_was_declined(qtbot, vault, agent, ask):
    rule = ask("Use inches", "retire")
    [request] = waiting_requests(vault)
    window, page = requests(qtbot, vault)
    press(qtbot, Qt.Key.Key_R)
    [form] = dialogs(window)
    click(qtbot, form, "Still needed")
    form.save_button.click()
    settle(qtbot, window)
    assert "Still needed" in agent.call("proposal_status", id=request.id)["reason"]
    assert (view(vault, rule).status, page.requests.requests) == (Status.CURRENT, [])


def test_a_request_to_forget_leads_to_the_forget_dialog(qtbot, vault, ask):
    secret = ask("The key is under the mat", "forget")
    window, page = requests(qtbot, vault)
    click(qtbot, page.request_pane, "Forget…")
    settle(qtbot, window)
    [dialog] = dialogs(window)
    assert isinstance(dialog, ForgetDialog)
    assert "The key is under the mat" in shown_text(dialog)
    assert view(vault, secret).status is Status.CURRENT


def test_an_erasure_drops_the_text_and_keeps_the_place(qtbot, vault, ask):
    ask("Use inches", "retire")
    second = ask("Tea is at five", "retire")
    window, page = requests(qtbot, vault)
    press(qtbot, Qt.Key.Key_Down)
    page.session.erased.emit()
    settle(qtbot, window)
    assert page.requests.rows == []
    assert not any("Tea is" in label.text() for label in page.findChildren(QLabel))
    page.session.changed.emit()
    settle(qtbot, window)
    assert chosen(page) == [second]


def test_a_request_that_arrives_is_not_chosen_for_the_owner(qtbot, vault, ask):
    window, page = requests(qtbot, vault)
    rule = ask("Use inches", "retire")
    notice_changes(qtbot, window)
    press(qtbot, Qt.Key.Key_A)
    settle(qtbot, window)
    assert view(vault, rule).status is Status.CURRENT
    activate(qtbot, window)
    press(qtbot, Qt.Key.Key_Down)
    assert chosen(page) == [rule]


def test_an_empty_review_points_to_the_requests(qtbot, vault, ask):
    rule = ask("Use inches", "retire")
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Inbox")
    click(qtbot, page.list, "Show 1 request")
    settle(qtbot, window)
    assert chosen(page) == [rule]
    assert page.requests.hasFocus()
