"""The pane beside the list: one memory in full, a count of several, or a hint."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QScrollArea, QStackedLayout, QVBoxLayout, QWidget

from app.errors import MemlensError, NotFoundError
from app.wording import memories
from ui.desktop.detail.action_bar import ActionBar
from ui.desktop.detail.parts import Stack
from ui.desktop.detail.reading import Reading, read_memory
from ui.desktop.detail.sections import Sections
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import MemoryCommands, MemoryList
from ui.desktop.session import Session
from ui.desktop.widgets import EmptyState, Label, Text, clear_layout

_MARGIN = 22


class DetailPane(QWidget):
    """For `review` the buttons follow the evidence, and stay in view however long that is."""

    def __init__(
        self, session: Session, view: MemoryList, commands: MemoryCommands, *, review: bool
    ) -> None:
        super().__init__()
        self._session, self._list, self._review = session, view, review
        self._loader = LatestOnly(session.jobs, self)
        self._memory_id: str | None = None
        self._count_shown = 0
        self.reading: Reading | None = None
        self.action_bar = ActionBar(commands)
        self.nothing_selected = EmptyState(
            "memories", "Nothing selected", "Choose a memory to see where it came from."
        )
        self._blank = QWidget()
        self._head, self._body = Stack(), Stack()

        self._content = Stack(self._head, self._body, spacing=8)
        self._content.column.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, 8 if review else _MARGIN)
        self._content.column.addStretch()
        self.scroll_area = QScrollArea(widgetResizable=True)
        self.scroll_area.setAccessibleName("The selected memory")
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scroll_area.setWidget(self._content)
        self._filled = Stack(spacing=0)
        self._filled.column.addWidget(self.scroll_area, 1)
        if review:
            foot = QVBoxLayout()
            foot.setContentsMargins(_MARGIN, 10, _MARGIN, _MARGIN)
            foot.addWidget(self.action_bar)
            self._filled.column.addLayout(foot)
            self._filled.column.addStretch()
            self._content.installEventFilter(self)
        else:
            self._content.column.insertWidget(1, self.action_bar)
        self._pages = QStackedLayout(self)
        for page in (self._blank, self.nothing_selected, self._filled):
            self._pages.addWidget(page)

        self.setMinimumWidth(392)
        commands.listen_in(self)
        view.chosen_changed.connect(self._follow_selection)
        session.changed.connect(self._load)
        session.erased.connect(self._drop_text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return False

    def _fit(self) -> None:
        if self._review:
            needed = self._content.heightForWidth(self.width())
            self.scroll_area.setMaximumHeight(max(needed, 2 * _MARGIN))

    def _follow_selection(self) -> None:
        count = self._list.chosen_count()
        chosen = self._list.chosen_ids()[0] if count == 1 else None
        if count and (chosen, count) == (self._memory_id, self._count_shown):
            return
        self._memory_id = chosen
        if chosen:
            self._load()
        elif count:
            self._drop_text()
            guidance = Label("What you choose below applies to all of them.", Text.KEY)
            self._fill([Label(f"{memories(count)} selected", Text.HEADING), guidance], [])
        else:
            self._drop_text()
            self._pages.setCurrentWidget(self.nothing_selected if self._list.ids else self._blank)
        self._count_shown = count

    def _load(self) -> None:
        if memory_id := self._memory_id:
            vault = self._session.vault
            self._loader.run(lambda _: read_memory(vault, memory_id), self._show, self._show_error)

    def _show(self, reading: Reading) -> None:
        if reading == self.reading:
            return
        before, self.reading = self.reading, reading
        sections = Sections(self._session, reading)
        self._fill(sections.head(), sections.body(brief=self._review))
        if not before or before.detail.memory.id != reading.detail.memory.id:
            self.scroll_area.verticalScrollBar().setValue(0)

    def _show_error(self, error: MemlensError) -> None:
        self._drop_text()
        # The list is about to lose the row of a memory that is gone.
        if not isinstance(error, NotFoundError):
            self._fill([Label(str(error), Text.ERROR, selectable=True)], [])

    def _fill(self, head: list[QWidget], body: list[QWidget]) -> None:
        self._clear()
        for holder, widgets in ((self._head, head), (self._body, body)):
            part = Stack(*widgets, spacing=8)
            holder.column.addWidget(part)
            # Now rather than at the next turn, so that no half-built frame is painted.
            part.show()
        self._pages.setCurrentWidget(self._filled)
        self._fit()

    def _clear(self) -> None:
        focused = self.window().focusWidget()
        if focused and (self._head.isAncestorOf(focused) or self._body.isAncestorOf(focused)):
            self._list.setFocus()
        clear_layout(self._head.column)
        clear_layout(self._body.column)

    def _drop_text(self) -> None:
        self._loader.discard()
        self.reading, self._count_shown = None, 0
        self._clear()
        self._pages.setCurrentWidget(self._blank)
