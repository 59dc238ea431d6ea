from pathlib import Path

from tests.support.hooks import DECISION, Transcript
from tests.support.service import DirectAgent
from ui.desktop.sidebar import Screen


def reading(stage):
    page = stage.go(Screen.CONVERSATIONS)
    yield "list", stage.window
    stage.need(page.pane.transcript.page.spots)
    page.pane.bar.next.trigger()
    yield "highlight", stage.window
    yield "move", stage.menu(page.pane.header.move_menu)
    stage.close_dialogs()
    page.pane.bar.keep.trigger()
    yield "keep", stage.dialog()
    stage.close_dialogs()
    for name, words in (("found", "retry"), ("no-matches", "xylophone")):
        page.finder.field.setText(words)
        page.finder.pause.timeout.emit()
        yield name, stage.window


def folders(stage):
    agent = DirectAgent(stage.vault, "Coder", personal=True)
    for name in ("shop", "billing", "website"):
        transcript = Transcript(Path.home(), Path.home() / name, name)
        transcript.person(DECISION).hand_in(stage.vault, agent.token)
    stage.go(Screen.CONVERSATIONS)
    yield "unclaimed", stage.window
