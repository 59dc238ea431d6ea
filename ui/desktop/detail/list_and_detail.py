"""The frame of every screen that has a list of memories on the left and the pane on the right."""

from itertools import pairwise

from PySide6.QtWidgets import QSplitter, QStackedWidget, QVBoxLayout, QWidget

from app.translation import tr
from ui.desktop.detail.pane import DetailPane
from ui.desktop.memory_list import MemoryCommands, MemoryList
from ui.desktop.session import Session
from ui.desktop.widgets import Button, EmptyState, column_in, swap_empty_state


class ListAndDetail(QSplitter):
    """Subclasses put their own widgets above and below the list, in `column`."""

    def __init__(self, session: Session, name: str, *, review: bool) -> None:
        super().__init__(childrenCollapsible=False)
        self.session = session
        self.list = MemoryList(session, name)
        self.commands = MemoryCommands(session, self.list)
        self.detail = DetailPane(session, self.list, self.commands, review=review)
        self.empty: EmptyState | None = None
        # It lies over the list, which so keeps the focus while it has no rows.
        self._overlay = QVBoxLayout(self.list.viewport())
        left = QWidget()
        left.setMinimumWidth(380)
        self.column = column_in(left, 0)
        self.column.addWidget(self.list, 1)
        self.addWidget(left)
        self.panes = QStackedWidget()
        self.panes.addWidget(self.detail)
        self.addWidget(self.panes)
        self.setFocusProxy(self.list)
        self.list.failed.connect(self._show_failure)

    def order_tabs(self, *above_list: QWidget) -> None:
        bar = self.detail.action_bar.findChildren(Button)
        rest = (self.list, self.list.approve_safe_button, *bar, self.detail.scroll_area)
        for first, second in pairwise((*above_list, *rest)):
            self.setTabOrder(first, second)

    def select_all(self) -> None:
        self.list.setFocus()
        self.list.selectAll()

    def show_empty(self, state: EmptyState | None) -> None:
        self.empty = swap_empty_state(self.empty, state, self._overlay, self.list)

    def _show_failure(self, message: str) -> None:
        self.list.take_out(set(self.list.ids))
        retry = Button(tr("Try again"), on_click=self.list.refresh)
        self.show_empty(EmptyState("warning", tr("This list could not be read"), message, [retry]))
