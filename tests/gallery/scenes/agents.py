from app.agents.checkpoints import list_checkpoints
from app.agents.registry import list_agents
from app.vocabulary import Client
from ui.desktop.agents import open_connect
from ui.desktop.agents.dialogs import NewTokenDialog
from ui.desktop.agents.screen import show_agent
from ui.desktop.sidebar import Screen


def pages(stage):
    screen = stage.go(Screen.AGENTS)
    yield "access", stage.window
    page = stage.need(screen.page)
    page.tabs.setCurrentIndex(1)
    yield "activity", stage.window
    page.tabs.setCurrentIndex(2)
    page.preview.question.setText("When does the report launch?")
    page.preview.ask_button.click()
    yield "preview", stage.window
    screen.rename_button.click()
    yield "rename", stage.dialog()
    stage.close_dialogs()
    page.revoke_button.click()
    yield "revoke", stage.dialog()
    stage.close_dialogs()
    NewTokenDialog(stage.window, stage.session, page.agent).open()
    yield "new-token", stage.dialog()
    stage.close_dialogs()
    stage.click("Change…")
    yield "restart", stage.dialog()


def checkpoints(stage):
    saving = [one for one in list_agents(stage.vault) if list_checkpoints(stage.vault, one.id)]
    show_agent(stage.session, stage.need(saving)[0].id)
    stage.settle()
    stage.page.page.tabs.setCurrentIndex(3)
    yield "saved", stage.window
    stage.click("Erase…")
    yield "erase", stage.dialog()


def connecting(stage):
    stage.go(Screen.AGENTS)
    dialog = open_connect(stage.window, stage.session, client=Client.CLAUDE_CODE)
    for step in ("program", "access", "offers", "change"):
        yield step, stage.dialog()
        if step == "access":
            # The demo has an agent of the usual name.
            dialog.access.name.setText("Claude Code at work")
        dialog.next_button.click()
    yield "done", stage.dialog()
    stage.close_dialogs()
    show_agent(stage.session, dialog.agent_id)
    stage.session.changed.emit()
    stage.settle()
    stage.page.page.disconnect_button.click()
    yield "disconnect", stage.dialog()


def by_hand(stage):
    dialog = open_connect(stage.window, stage.session)
    stage.settle()
    dialog.program.choose(None)
    stage.click("Next")
    dialog.access.name.setText("Notebook")
    for text in ("Next", "Next", "Set it up by hand"):
        stage.click(text)
    yield "snippet", stage.dialog()
