"""Takes the manual's pictures from the real window, on the demo.

xvfb-run -s "-screen 0 1600x1000x24" .venv/bin/python packaging/screenshots.py
"""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from app.beliefs.directory import find_entity
from app.forgetting.target import Target
from app.search.browse import Selection, browse
from ui.desktop import theme
from ui.desktop.browse import EntityScreen
from ui.desktop.conversations.screen import ConversationsScreen
from ui.desktop.exchange.import_dialog import open_import
from ui.desktop.forgetting import open_forget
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


def take_pictures(home: Path) -> None:
    application = QApplication([])
    window = MainWindow(home / "vault", demo=True)
    window.resize(1360, 820)
    window.show()

    def settle() -> None:
        quiet_since = time.monotonic()
        while time.monotonic() - quiet_since < 0.4:
            application.processEvents()
            time.sleep(0.01)
            if not window.jobs.idle:
                quiet_since = time.monotonic()

    def save(widget: QWidget, name: str) -> None:
        settle()
        widget.grab().save(str(PICTURES / f"{name}.png"))

    settle()
    assert window.workspace
    session = window.workspace.session

    def first(text: str) -> str:
        return browse(session.vault, Selection(text=text)).ids[0]

    window.acts.appearances[theme.Mode.LIGHT].trigger()
    save(window, "overview")
    session.look_requested.emit(None)
    save(window, "look")
    session.map_requested.emit("")
    save(window, "map")

    session.conversation_requested.emit("")
    settle()
    conversations = window.workspace.page
    assert isinstance(conversations, ConversationsScreen)
    conversations.list.select_row(1)
    settle()
    conversations.pane.bar.previous.trigger()
    conversations.pane.transcript.verticalScrollBar().setValue(0)
    save(window, "conversations")

    session.entity_requested.emit(find_entity(session.vault, "Cedar").id)
    settle()
    memories = window.workspace.page.findChild(MemoryList)
    assert memories
    memories.choose(memories.ids.index(first("report launches")))
    save(window, "browse")
    page = window.workspace.page
    assert isinstance(page, EntityScreen)
    page.tabs.setCurrentIndex(2)
    save(window, "timeline")
    page.tabs.setCurrentIndex(3)
    save(window, "brief")

    window.acts.appearances[theme.Mode.DARK].trigger()
    session.inbox_requested.emit()
    save(window, "inbox")

    window.acts.appearances[theme.Mode.LIGHT].trigger()
    session.agents_requested.emit()
    save(window, "agents")
    session.rules_requested.emit()
    save(window, "rules")
    window.acts[Act.PRIVACY].trigger()
    save(window, "privacy")

    importing = open_import(window, session)
    importing.bring(INVENTED_LIST)
    save(importing, "import")
    importing.reject()

    dialog = open_forget(window, session, Target((first("locker code"),)))
    save(dialog, "forget")
    dialog.forget_button.click()
    settle()
    receipt = window.findChild(ReceiptDialog)
    assert receipt
    save(receipt, "receipt")
    window.close()


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        # Leaves your own settings alone.
        os.environ.update(HOME=scratch, XDG_CONFIG_HOME=scratch)
        take_pictures(Path(scratch))
