import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from app.agents import connecting
from app.agents.availability.restart import availability
from app.agents.clients.catalogue import find_program
from app.agents.protocol import NotAllowedError
from app.agents.registry import Access, list_agents
from app.agents.service import Service
from app.review.promotion import add_promotion_rule, promotion_rules
from app.vocabulary import Client
from tests.support.computer import write
from tests.support.desktop import click, shown_text
from tests.support.dialogs import showing
from tests.support.service import DirectAgent
from tests.support.vaults import add
from ui.desktop.agents import open_connect
from ui.desktop.agents.connect import ConnectDialog

SETTINGS = '{"mcpServers": {"maps": {"command": "maps", "env": {"KEY": "hush"}}}}'


@pytest.fixture
def file():
    return write(find_program(Client.CURSOR).file, SETTINGS)


@pytest.fixture
def press(qtbot, window, wait):
    def press_each(*texts):
        for text in texts:
            click(qtbot, showing(window, ConnectDialog), text)
            wait()

    return press_each


@pytest.fixture
def start(window, session, wait):
    def open_it(again=None):
        dialog = open_connect(window, session, again)
        wait()
        return dialog

    return open_it


@pytest.fixture
def quickly(monkeypatch):
    """Skips starting the server, which takes seconds and which two of these tests do."""
    monkeypatch.setattr("app.agents.clients.trial._offered_tools", lambda *_: ("recall",))


def token_in(text):
    return json.loads(text)["mcpServers"]["memlens"]["env"]["MEMLENS_TOKEN"]


def test_enter_alone_leads_to_a_tested_connection(
    qtbot, vault, window, file, host, open_screen, wait
):
    screen = open_screen()
    click(qtbot, screen, "Connect a program…")
    wait()
    dialog = showing(window, ConnectDialog)
    assert [(row.title, row.chip) for row in dialog.program.list.rows if row.chip] == [
        ("Cursor", "Installed")
    ]
    for _ in range(3):
        qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        wait()
    assert str(file) in shown_text(dialog) and "A backup is kept" in shown_text(dialog)
    change = dialog.change.change.toPlainText()
    assert "<new token>" in change and "hush" not in change
    assert file.read_text() == SETTINGS and list_agents(vault) == []
    qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    wait()
    assert "The test passed" in shown_text(dialog) and "Restart Cursor." in shown_text(dialog)
    [backup] = file.parent.glob("*backup*")
    assert backup.read_text() == SETTINGS and str(backup) in shown_text(dialog)
    assert Service(vault).greet(token_in(file.read_text()))["name"] == "Cursor"
    state = availability(vault.folder.path)
    assert not (state.login or state.keychain or promotion_rules(vault))
    assert screen.page.agent.name == "Cursor"


def test_another_program_gets_a_snippet_and_no_file(vault, home, host, start, press):
    DirectAgent(vault, "Taken")
    dialog = start()
    dialog.program.choose(None)
    press("Next", "Next")
    assert "Give it a name" in dialog.error.text()
    dialog.access.name.setText("taken")
    press("Next")
    assert "already an agent" in dialog.error.text()
    dialog.access.name.setText("<b>Zed</b>")
    press("Next", "Next", "Set it up by hand", "Copy")
    token = token_in(QApplication.clipboard().text())
    QApplication.clipboard().clear()
    assert Service(vault).greet(token)["name"] == "<b>Zed</b>"
    assert "once you have pasted them" in shown_text(dialog)
    assert list(home.iterdir()) == []


def test_cancelling_at_the_last_step_changes_nothing(vault, file, keychain, start, press):
    dialog = start()
    press("Next", "Next")
    dialog.offers.available.box.click()
    press("Next", "Cancel")
    assert file.read_text() == SETTINGS and list_agents(vault) == [] and keychain.entries == {}


def test_the_grant_and_both_offers_are_kept(vault, file, keychain, quickly, start, press):
    add(vault, "Cedar launches in May", project="Cedar")
    dialog = start()
    press("Next")
    dialog.access.form.every_project.box.click()
    dialog.access.form.projects.set_ticked([0])
    press("Next")
    assert shown_text(dialog).count("If you leave it off") == 2
    for offer in (dialog.offers.available, dialog.offers.promote):
        offer.box.click()
    press("Back", "Back", "Next", "Next", "Next", "Connect")
    assert list_agents(vault)[0].access == Access(projects=("Cedar",), personal=True)
    assert availability(vault.folder.path).complete and len(keychain.entries) == 1
    assert [rule.enabled for rule in promotion_rules(vault)] == [True]
    assert "nothing answered" in shown_text(dialog)


def test_without_a_keychain_it_says_so_and_offers_the_login(vault, file, quickly, start, press):
    dialog = start()
    press("Next")
    dialog.access.form.may_propose.box.click()
    press("Next")
    assert "No protected keychain" in shown_text(dialog)
    assert not dialog.offers.promote.box.isEnabled()
    dialog.offers.available.box.click()
    press("Next", "Connect")
    state = availability(vault.folder.path)
    assert state.login and not state.keychain


def test_a_keychain_that_fails_leaves_the_connection(vault, file, keychain, quickly, start, press):
    keychain.set_password = lambda *_: None
    dialog = start()
    press("Next", "Next")
    dialog.offers.available.box.click()
    press("Next", "Connect")
    assert "Memory will not stay available" in shown_text(dialog)
    assert Service(vault).greet(token_in(file.read_text()))["name"] == "Cursor"


def test_a_malformed_file_is_left_and_set_up_by_hand(vault, file, quickly, start, press):
    old = connecting.plan_connection(vault, Client.CURSOR)
    connecting.connect(vault, old)
    write(file, "{broken")
    dialog = start()
    press("Next", "Next", "Next")
    assert "is not valid" in shown_text(dialog)
    assert token_in(dialog.change.change.toPlainText()) == "<token>"
    press("Set it up by hand")
    assert file.read_text() == "{broken" and len(list_agents(vault)) == 1
    assert Service(vault).greet(token_in(dialog.outcome.snippet.box.toPlainText()))
    with pytest.raises(NotAllowedError):
        Service(vault).greet(old.token)


def test_a_file_that_changed_meanwhile_can_be_tried_again(vault, file, quickly, start, press):
    dialog = start()
    press("Next", "Next", "Next")
    write(file, '{"theme": "dark"}')
    press("Connect")
    assert "has changed since it was read" in shown_text(dialog) and list_agents(vault) == []
    assert "MEMLENS_TOKEN" in dialog.change.change.toPlainText()
    press("Try again", "Connect")
    assert set(json.loads(file.read_text())) == {"theme", "mcpServers"}


@pytest.mark.parametrize("client", [Client.CURSOR, None])
def test_an_inherited_passphrase_is_warned_of(monkeypatch, start, press, client):
    monkeypatch.setenv("MEMLENS_PASSPHRASE", "hush")
    dialog = start()
    dialog.program.choose(client)
    press("Next")
    dialog.access.name.setText("Zed")
    press("Next", "Next")
    assert "MEMLENS_PASSPHRASE is set" in shown_text(dialog) and "hush" not in shown_text(dialog)


def test_connecting_again_keeps_what_the_agent_had(vault, file, quickly, start, press):
    access = Access(projects=("Cedar",), conversations=True)
    old = connecting.plan_connection(vault, Client.CURSOR, access, name="Editor", reference=True)
    add_promotion_rule(vault, connecting.connect(vault, old).agent_id)
    dialog = start(list_agents(vault)[0])
    press("Next")
    assert "This is on already" in shown_text(dialog.offers.promote)
    press("Next")
    assert "Editor gets a new token" in shown_text(dialog)
    press("Connect")
    [agent] = list_agents(vault)
    assert (agent.name, agent.access) == ("Editor", access)
    assert token_in(file.read_text()) != old.token and "--reference" in file.read_text()


@pytest.mark.parametrize("wanted", [True, False])
def test_claude_code_gets_hooks_unless_they_are_unticked(start, press, quickly, wanted):
    dialog = start()
    dialog.program.choose(Client.CLAUDE_CODE)
    press("Next", "Next")
    assert dialog.offers.hooks.chosen
    dialog.offers.hooks.box.setChecked(wanted)
    press("Next")
    assert ("reads the conversation" in shown_text(dialog)) == wanted
    assert dialog.change.hooks_change.isVisible() == wanted
    press("Connect", "Done")

    [row] = [one for one in start().program.list.rows if one.title == "Claude Code"]
    assert ("hooks are installed" in row.detail) == wanted


def test_a_name_that_is_taken_is_ready_to_be_typed_over(qtbot, vault, file, start, press):
    DirectAgent(vault, "Scribe")
    dialog = start()
    press("Next")
    dialog.access.name.setText("Scribe")
    press("Next")
    assert "already an agent" in dialog.error.text()
    assert dialog.focusWidget() is dialog.access.name
    assert dialog.access.name.selectedText() == "Scribe"


@pytest.mark.usefixtures("file")
def test_it_begins_with_the_program_that_was_asked_for(window, session, wait):
    dialog = open_connect(window, session, client=Client.CLAUDE_CODE)
    wait()
    assert dialog.program.client() is Client.CLAUDE_CODE
