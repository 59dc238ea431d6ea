from PySide6.QtCore import QPoint

from app.review.inbox import approve
from tests.support.desktop import button, click, shown_text
from tests.support.service import DirectAgent
from tests.support.workspace import choose, dialogs, open_window, settle
from ui.desktop.agents.connect import ConnectDialog
from ui.desktop.sidebar import Screen


def propose(agent, statement, **details):
    return agent.remember(statement, **details)["id"]


def test_approve_keeps_its_place_from_card_to_card(qtbot, vault):
    agent = DirectAgent(vault)
    short = propose(agent, "The ferry leaves at six")
    long = propose(agent, "Invoices are sorted by date", quote="Sort them by date. " * 6)
    window = open_window(qtbot, vault, Screen.INBOX)
    window.resize(1300, 1000)
    places = set()
    for card in (short, long):
        choose(qtbot, window, card)
        places.add(button(window.workspace.page.detail, "Approve").mapTo(window, QPoint()).y())
    assert len(places) == 1


def test_a_card_stops_looking_safe_once_its_rival_is_approved(qtbot, vault):
    agent = DirectAgent(vault)
    launch = {"project": "Cedar", "attribute": "launch date"}
    earlier = propose(agent, "The launch is on 3 March", value="3 March", **launch)
    later = propose(agent, "The launch is on 17 March", value="17 March", **launch)
    harmless = propose(agent, "Invoices are sorted by date")
    approve(vault, [later])
    page = open_window(qtbot, vault, Screen.INBOX).workspace.page
    assert (page.list.ids, page.list.safe_ids()) == ([earlier, harmless], [harmless])


def test_the_empty_inbox_leads_straight_to_connecting(qtbot, vault):
    window = open_window(qtbot, vault, Screen.INBOX)
    click(qtbot, window.workspace.page, "Connect an agent")
    settle(qtbot, window)
    assert [type(one) for one in dialogs(window)] == [ConnectDialog]


def test_the_welcome_still_offers_importing_after_an_agent_is_connected(qtbot, vault):
    DirectAgent(vault)
    window = open_window(qtbot, vault, Screen.OVERVIEW)
    assert "Welcome to Memlens" in shown_text(window.workspace.page)


def lies_clear_of(toast, pane):
    corner = pane.mapTo(toast.parentWidget(), QPoint())
    return not toast.geometry().intersects(pane.rect().translated(corner))


def test_a_long_toast_leaves_the_buttons_free(qtbot, vault):
    propose(DirectAgent(vault), "The ferry leaves at six")
    window = open_window(qtbot, vault, Screen.INBOX)
    window.toast.show_message("Approved. " * 20, lambda: None)
    assert lies_clear_of(window.toast, window.workspace.page.detail)


def test_a_toast_from_another_screen_moves_off_the_buttons(qtbot, vault):
    propose(DirectAgent(vault), "The ferry leaves at six")
    window = open_window(qtbot, vault, Screen.OVERVIEW)
    window.toast.show_message("Imported. " * 20, lambda: None)
    window.workspace.session.inbox_requested.emit()
    settle(qtbot, window)
    qtbot.waitUntil(lambda: lies_clear_of(window.toast, window.workspace.page.detail))


def test_an_empty_inbox_takes_the_whole_width_until_a_card_is_back(qtbot, vault):
    propose(DirectAgent(vault), "The ferry leaves at six")
    window = open_window(qtbot, vault, Screen.INBOX)
    page = window.workspace.page
    sizes = page.sizes()
    click(qtbot, page.detail, "Approve")
    settle(qtbot, window)
    qtbot.waitUntil(lambda: page.list.width() == page.width())
    click(qtbot, window.toast, "Undo")
    settle(qtbot, window)
    qtbot.waitUntil(lambda: page.sizes() == sizes)
