"""Takes the manual's pictures from the real window, on the demo.

xvfb-run -a -s "-screen 0 1600x1000x24" .venv/bin/python packaging/screenshots.py
"""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from app.beliefs.directory import find_entity
from app.forgetting.target import Target
from app.search import browse as listing
from ui.desktop import theme
from ui.desktop.browse import EntityScreen
from ui.desktop.conversations.screen import ConversationsScreen
from ui.desktop.exchange.import_dialog import open_import
from ui.desktop.forgetting import open_forget
from ui.desktop.forgetting.forget_dialog import ForgetDialog
from ui.desktop.forgetting.receipt_dialog import ReceiptDialog
from ui.desktop.memory_list.view import MemoryList
from ui.desktop.window import MainWindow
from ui.desktop.window.actions import Act

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
INVENTED_LIST = """\
1. [2026-03-02]. Works at Fennel Maps as a surveyor.
2. [2026-03-09]. Partner is named Oskar.
3. [2026-04-11]. Is building Tidewatch, an app for tide tables.
4. [2026-05-20]. Prefers short answers with metric units.
5. [2026-06-01]. Was diagnosed with asthma in the spring.
"""
_QUIET_SECONDS = 0.4


class Demo:
    """The window, open on the demo."""

    def __init__(self, home: Path) -> None:
        self.window = MainWindow(home / "vault", demo=True)
        self.window.resize(1360, 820)
        self.window.show()
        self.settle()
        assert self.window.workspace
        self.workspace = self.window.workspace
        self.session = self.workspace.session

    def settle(self) -> None:
        quiet_since = time.monotonic()
        while time.monotonic() - quiet_since < _QUIET_SECONDS:
            QApplication.processEvents()
            time.sleep(0.01)
            if not self.window.jobs.idle:
                quiet_since = time.monotonic()

    def go_to(self, act: Act) -> QWidget:
        self.window.acts[act].trigger()
        self.settle()
        return self.window

    def open_cedar(self) -> EntityScreen:
        self.session.entity_requested.emit(find_entity(self.session.vault, "Cedar").id)
        self.settle()
        page = self.workspace.page
        assert isinstance(page, EntityScreen)
        return page

    def memory_id(self, words: str) -> str:
        return listing.browse(self.session.vault, listing.Selection(text=words)).ids[0]


def overview(demo: Demo) -> QWidget:
    return demo.go_to(Act.OVERVIEW)


def look(demo: Demo) -> QWidget:
    return demo.go_to(Act.LOOK)


def map_(demo: Demo) -> QWidget:
    return demo.go_to(Act.MAP)


def conversations(demo: Demo) -> QWidget:
    demo.go_to(Act.CONVERSATIONS)
    page = demo.workspace.page
    assert isinstance(page, ConversationsScreen)
    page.list.select_row(1)
    demo.settle()
    page.pane.bar.previous.trigger()
    page.pane.transcript.verticalScrollBar().setValue(0)
    return demo.window


def browse(demo: Demo) -> QWidget:
    memories = demo.open_cedar().findChild(MemoryList)
    assert memories
    memories.choose(memories.ids.index(demo.memory_id("report launches")))
    return demo.window


def brief(demo: Demo) -> QWidget:
    tabs = demo.open_cedar().tabs
    tabs.setCurrentIndex(tabs.count() - 1)
    return demo.window


def inbox(demo: Demo) -> QWidget:
    demo.window.acts.appearances[theme.Mode.DARK].trigger()
    return demo.go_to(Act.INBOX)


def agents(demo: Demo) -> QWidget:
    return demo.go_to(Act.AGENTS)


def rules(demo: Demo) -> QWidget:
    return demo.go_to(Act.RULES)


def privacy(demo: Demo) -> QWidget:
    return demo.go_to(Act.PRIVACY)


def import_(demo: Demo) -> QWidget:
    dialog = open_import(demo.window, demo.session)
    dialog.bring(INVENTED_LIST)
    return dialog


def forget(demo: Demo) -> ForgetDialog:
    return open_forget(demo.window, demo.session, Target((demo.memory_id("locker code"),)))


def receipt(demo: Demo) -> QWidget:
    preview = forget(demo)
    demo.settle()
    preview.forget_button.click()
    demo.settle()
    dialog = demo.window.findChild(ReceiptDialog)
    assert dialog
    return dialog


# Each gives the picture of its name. The last changes the demo.
SCENES = (
    *(overview, look, map_, conversations, browse, brief, inbox, agents, rules, privacy),
    *(import_, forget, receipt),
)


def take_pictures(home: Path) -> None:
    demo = Demo(home)
    for scene in SCENES:
        demo.window.acts.appearances[theme.Mode.LIGHT].trigger()
        shown = scene(demo)
        demo.settle()
        path = PICTURES / f"{scene.__name__.rstrip('_')}.png"
        if not shown.grab().save(str(path)):
            raise SystemExit(f"{path} could not be written.")
        if isinstance(shown, QDialog):
            shown.reject()
    demo.window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        # Leaves your own settings alone.
        os.environ.update(HOME=scratch, XDG_CONFIG_HOME=scratch, XDG_DATA_HOME=scratch)
        application = QApplication([])
        take_pictures(Path(scratch))
