"""The memories that one entry names, with a way back to the log."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout

from app.activity.log import EntryView, read_entries
from app.search.browse import Listing
from app.translation import tr
from app.vault import Vault
from ui.desktop.activity.model import detail_line
from ui.desktop.detail import ListAndDetail
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import Command
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, EmptyState, Kind, Label, Text
from ui.desktop.wording import dotted, today_in


class EntryPage(ListAndDetail):
    left = Signal()

    def __init__(self, session: Session, entry: EntryView) -> None:
        super().__init__(session, tr("Memories"), review=False)
        number = self._number = entry.number
        self._reader = LatestOnly(session.jobs, self)
        self.back_button = Button(
            tr("Activity"), Kind.LINK, icon="back", key="Esc", on_click=self.left.emit
        )
        self.back_button.setAccessibleName(tr("Back to the activity"))
        self.title = Label(entry.sentence, Text.HEADING)
        line = dotted(detail_line(entry, today_in(session.vault)), tr("shown as worded now"))
        head = QVBoxLayout()
        head.setContentsMargins(20, 14, 20, 14)
        head.setSpacing(2)
        for widget in (self.back_button, self.title, Label(line, Text.MUTED)):
            head.addWidget(widget)
        self.column.insertLayout(0, head)
        self.column.insertWidget(1, Divider())
        self.setSizes([738, 410])
        self.order_tabs(self.back_button)
        shortcut = QShortcut(QKeySequence(Qt.Key.Key_Escape), self)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(self.left)

        def listing(vault: Vault) -> Listing:
            return Listing([id_ for one in read_entries(vault, [number]) for id_ in one.memory_ids])

        self.list.listed.connect(self._show_if_empty)
        self.list.opened.connect(self.commands.actions[Command.EDIT].trigger)
        self.list.load(listing)
        self.list.seek(entry.memory_ids[0])
        session.changed.connect(self._read_title)
        session.erased.connect(self._drop_text)

    def _read_title(self) -> None:
        vault, number = self.session.vault, self._number
        self._reader.run(
            lambda _: "".join(one.sentence for one in read_entries(vault, [number])),
            self.title.setText,
        )

    def _drop_text(self) -> None:
        self._reader.discard()
        self.title.clear()

    def _show_if_empty(self) -> None:
        gone = not self.list.ids
        self.show_empty(EmptyState("memories", tr("These are no longer stored")) if gone else None)
