import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QPlainTextEdit

from app.agents import connecting
from app.agents.availability.restart import availability, keep_available
from app.agents.clients.catalogue import find_program
from app.agents.protocol import NotAllowedError
from app.agents.registry import AgentState, find_agent, register_agent, revoke_agent
from app.agents.service import Service
from app.vocabulary import Client
from tests.support.computer import write
from tests.support.desktop import button, click, shown_text
from tests.support.dialogs import showing
from tests.support.service import DirectAgent
from ui.desktop.agents.availability import AvailabilityDialog
from ui.desktop.agents.connect import ConnectDialog
from ui.desktop.agents.dialogs import DisconnectDialog, NewTokenDialog, RenameDialog, RevokeDialog
from ui.desktop.agents.words import NOT_IN_DEMO
from ui.desktop.widgets import Dialog


def connect_cursor(vault, **options):
    plan = connecting.plan_connection(vault, Client.CURSOR, **options)
    connecting.connect(vault, plan)
    return plan


def offered(page):
    return {one.text() for one in page.findChildren(QAbstractButton) if one.isVisible()}


def test_an_empty_screen_invites_connecting(qtbot, window, open_screen, wait):
    screen = open_screen()
    assert screen.page is None
    click(qtbot, screen, "Connect a program…")
    wait()
    assert "Which program" in shown_text(showing(window, ConnectDialog))


def test_the_list_shows_state_access_last_call_and_what_waits(vault, open_screen):
    DirectAgent(vault, "<b>Ada</b>", projects=("Cedar",)).remember("Cedar's venue is the library")
    revoke_agent(vault, DirectAgent(vault, "Bo").id)
    register_agent(vault, "Cy")
    screen = open_screen()
    ada, bo, cy = screen.list.rows
    assert (ada.title, ada.chip) == ("<b>Ada</b>", "1 waiting")
    assert ada.detail.startswith("Today") and ada.detail.endswith("reads Cedar")
    assert (bo.chip, cy.chip) == ("Revoked", "Not connected")
    assert "<b>Ada</b>" in shown_text(screen.page)


def test_the_tab_key_reaches_every_button(vault, window, open_screen):
    DirectAgent(vault)
    screen = open_screen()
    screen.setFocus()
    reached = set()
    for _ in range(30):
        window.focusNextChild()
        reached.add(window.focusWidget())
    visible = {one for one in screen.findChildren(QAbstractButton) if one.isVisible()}
    assert screen.connect_button in visible and visible <= reached


def test_what_waits_leads_to_the_inbox(qtbot, vault, session, open_screen):
    DirectAgent(vault).remember("Cedar's venue is the library")
    screen = open_screen()
    with qtbot.waitSignal(session.inbox_requested):
        click(qtbot, screen, "1 waits in the inbox")


def test_the_choice_outlasts_a_reload_and_leaving_the_screen(vault, session, open_screen, wait):
    for name in ("Bo", "Cy"):
        DirectAgent(vault, name)
    screen = open_screen("Activity")
    screen.list.select_row(1)
    page = screen.page
    DirectAgent(vault, "Ada")
    session.changed.emit()
    wait()
    assert screen.page is page and screen.list.currentIndex().row() == 2
    again = open_screen().page
    assert again.agent.name == "Cy" and again.activity.isVisible()


def test_pausing_and_resuming_hold_from_the_next_call(qtbot, vault, open_screen, wait):
    agent = DirectAgent(vault)
    screen = open_screen()
    click(qtbot, screen, "Pause")
    wait()
    with pytest.raises(NotAllowedError, match="paused"):
        agent.recalled("anything")
    assert screen.list.rows[0].chip == "Paused"
    click(qtbot, screen, "Resume")
    wait()
    assert agent.recalled("anything") == []


def test_revoking_asks_first_and_enter_does_not_agree(qtbot, vault, window, open_screen, wait):
    agent = DirectAgent(vault)
    screen = open_screen()
    click(qtbot, screen, "Revoke…")
    dialog = showing(window, RevokeDialog)
    assert "next call" in shown_text(dialog)
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    wait()
    assert agent.recalled("anything") == []
    click(qtbot, screen, "Revoke…")
    click(qtbot, showing(window, RevokeDialog), "Revoke")
    wait()
    with pytest.raises(NotAllowedError, match="revoked"):
        agent.recalled("anything")
    assert offered(screen.page) == {"Connect again…"}


def test_a_new_token_replaces_the_old_one(qtbot, vault, window, open_screen, wait):
    agent = DirectAgent(vault, projects=("Cedar",))
    click(qtbot, open_screen(), "New token…")
    dialog = showing(window, NewTokenDialog)
    click(qtbot, dialog, "Replace the token")
    wait()
    click(qtbot, dialog, "Copy only the token")
    token = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert token in dialog.snippet.box.toPlainText()
    assert Service(vault).greet(token)["may_read"] == "Cedar"
    with pytest.raises(NotAllowedError):
        agent.recalled("anything")


def test_disconnecting_shows_the_change_and_makes_it(qtbot, vault, window, open_screen, wait):
    file = write(find_program(Client.CURSOR).file, '{"mcpServers": {"maps": {"command": "m"}}}')
    plan = connect_cursor(vault)
    screen = open_screen()
    click(qtbot, screen, "Disconnect…")
    wait()
    dialog = showing(window, DisconnectDialog)
    assert str(file) in shown_text(dialog)
    assert "MEMLENS_TOKEN" in dialog.change.toPlainText()
    assert plan.token not in dialog.change.toPlainText()
    click(qtbot, dialog, "Disconnect")
    wait()
    assert list(json.loads(file.read_text())["mcpServers"]) == ["maps"]
    assert find_agent(vault, "Cursor").state is AgentState.REVOKED
    assert "Disconnect…" not in offered(screen.page)


def test_the_question_about_disconnecting_is_centred(qtbot, vault, window, open_screen, wait):
    connect_cursor(vault)
    click(qtbot, open_screen(), "Disconnect…")
    wait()
    middle = showing(window, DisconnectDialog).frameGeometry().center()
    assert abs(middle.y() - window.frameGeometry().center().y()) < 20


def test_settings_that_broke_meanwhile_still_end_the_access(
    qtbot, vault, window, open_screen, wait
):
    plan = connect_cursor(vault)
    click(qtbot, open_screen(), "Disconnect…")
    wait()
    dialog = showing(window, DisconnectDialog)
    write(plan.program.file, "{broken")
    click(qtbot, dialog, "Disconnect")
    wait()
    assert "remove that by hand" in shown_text(dialog)
    assert find_agent(vault, "Cursor").state is AgentState.REVOKED


def test_only_the_agent_in_the_settings_can_be_disconnected(vault, open_screen, wait):
    connect_cursor(vault, name="Old")
    connect_cursor(vault, name="New")
    revoke_agent(vault, find_agent(vault, "New").id)
    screen = open_screen()
    assert screen.page.agent.name == "New" and "Disconnect…" in offered(screen.page)
    screen.list.select_row(1)
    wait()
    assert screen.page.agent.name == "Old" and "Disconnect…" not in offered(screen.page)


def test_the_connection_test_says_when_the_entry_is_gone(qtbot, vault, open_screen, wait):
    plan = connect_cursor(vault)
    screen = open_screen()
    write(plan.program.file, "{}")
    click(qtbot, screen, "Test connection")
    wait()
    assert "The test failed\nCursor is not connected" in shown_text(screen.page)


def test_staying_available_is_shown_and_switched_off(
    qtbot, vault, window, keychain, open_screen, wait
):
    keep_available(vault)
    screen = open_screen()
    assert "unlocks itself" in shown_text(screen)
    click(qtbot, screen, "Change…")
    wait()
    dialog = showing(window, AvailabilityDialog)
    dialog.keychain.box.click()
    click(qtbot, dialog, "Save")
    wait()
    assert keychain.entries == {} and availability(vault.folder.path).login
    assert "waits for your passphrase" in shown_text(screen)


def test_without_a_keychain_only_the_login_can_be_chosen(qtbot, vault, window, open_screen, wait):
    click(qtbot, open_screen(), "Change…")
    wait()
    dialog = showing(window, AvailabilityDialog)
    assert "No protected keychain" in shown_text(dialog)
    assert not dialog.keychain.box.isEnabled()
    dialog.login.box.click()
    click(qtbot, dialog, "Save")
    wait()
    state = availability(vault.folder.path)
    assert state.login and not state.keychain


def test_the_demo_offers_nothing_that_writes_outside_it(
    qtbot, vault, window, session, open_screen, wait
):
    connect_cursor(vault)
    session.demo = True
    screen = open_screen()
    assert NOT_IN_DEMO in shown_text(screen)
    assert not offered(screen) & {"Change…", "Disconnect…", "Test connection", "Connect again…"}
    button(screen, "Connect…").click()
    wait()
    dialog = showing(window, Dialog)
    assert NOT_IN_DEMO in shown_text(dialog) and offered(dialog) == {"Close"}


@pytest.mark.parametrize("hooks", [True, False])
def test_its_hooks_are_told_of_and_shown_before_they_go(
    qtbot, vault, window, open_screen, wait, hooks
):
    connecting.connect(vault, connecting.plan_connection(vault, Client.CLAUDE_CODE, hooks=hooks))
    screen = open_screen()
    assert ("hooks are installed" if hooks else "has no hooks") in shown_text(screen.page)
    click(qtbot, screen, "Disconnect…")
    wait()
    boxes = showing(window, DisconnectDialog).findChildren(QPlainTextEdit)
    assert any("session-start" in box.toPlainText() for box in boxes) is hooks


def test_even_a_revoked_agent_can_be_renamed(qtbot, vault, window, open_screen, wait):
    revoke_agent(vault, DirectAgent(vault, "Ada").id)
    register_agent(vault, "Bo")
    screen = open_screen()
    click(qtbot, screen, "Rename the chosen agent…")
    dialog = showing(window, RenameDialog)
    dialog.name.setText("bo")
    click(qtbot, dialog, "Rename")
    wait()
    assert "already an agent called “Bo”" in shown_text(dialog)
    dialog.name.setText("Cy")
    click(qtbot, dialog, "Rename")
    wait()
    assert screen.page.agent.name == "Cy" and find_agent(vault, "Cy").state is AgentState.REVOKED
