"""The pane beside the list: one memory in full, a count of several, or a hint."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from app.errors import MemlensError, NotFoundError
from app.review.lapses import mark_seen
from app.translation import tr, trn
from app.vocabulary import Status
from ui.desktop.detail.action_bar import ActionBar
from ui.desktop.detail.frame import PaneFrame
from ui.desktop.detail.parts import is_long
from ui.desktop.detail.reading import Reading, read_memory
from ui.desktop.detail.sections import Sections
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import Command, MemoryCommands, MemoryList
from ui.desktop.session import Session
from ui.desktop.widgets import Button, EmptyState, Kind, Label, Text

_APPROVING_SEVERAL = tr(
    "Approving several at once settles no conflict: where one disagrees with a current memory, "
    "both stay, and agents are told of both. One marked “Replaces one” does replace it."
)


class DetailPane(PaneFrame):
    """For `review` it keeps to what bears on approving or rejecting."""

    def __init__(
        self, session: Session, view: MemoryList, commands: MemoryCommands, *, review: bool
    ) -> None:
        action_bar = ActionBar(commands, review=review)
        hint = EmptyState(
            "memories", tr("Nothing selected"), tr("Choose a memory to see where it came from.")
        )
        super().__init__(tr("The selected memory"), view, action_bar, hint, review=review)
        self._session, self._list, self._commands = session, view, commands
        self._loader = LatestOnly(session.jobs, self)
        self._memory_id: str | None = None
        self._count_shown = 0
        self._seen_ids: set[str] = set()
        self.reading: Reading | None = None
        self.action_bar = action_bar
        # What only the screen knows of a memory. It stands first under the statement.
        self.lead: Callable[[Reading], QWidget | None] = lambda _: None

        commands.listen_in(self)
        view.chosen_changed.connect(self._follow_selection)
        session.changed.connect(self._load)
        session.erased.connect(self._drop_text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._note_seen()
        return super().event(event)

    def redraw(self) -> None:
        if reading := self.reading:
            sections = Sections(self._session, reading, self)
            lead = filter(None, [self.lead(reading)])
            tall = is_long(reading.detail.memory.statement)
            self.fill(sections.head(), [*lead, *sections.body(brief=self._review)], tall=tall)

    def _follow_selection(self) -> None:
        count = self._list.chosen_count()
        chosen = self._list.chosen_ids()[0] if count == 1 else None
        same_day = not self.reading or self.reading.then == self._list.rows.listing.then
        if count and same_day and (chosen, count) == (self._memory_id, self._count_shown):
            return
        self._memory_id = chosen
        if chosen:
            self._load()
        elif count:
            self._drop_text()
            self.fill(self._about_several(count), [])
        else:
            self._drop_text()
            self.empty(hint=bool(self._list.ids))
        self._count_shown = count

    def _about_several(self, count: int) -> list[QWidget]:
        lines = [tr("What you choose below applies to all of them.")]
        if self._commands.actions[Command.APPROVE].isEnabled():
            lines.append(_APPROVING_SEVERAL)
        heading = Label(
            trn("{count} memory selected", "{count} memories selected", count), Text.HEADING
        )
        export = Button(tr("Export…"), Kind.LINK, icon="export", on_click=self._commands.export)
        offers = [] if self._review else [export]
        return [heading, *(Label(line, Text.KEY) for line in lines), *offers]

    def _load(self) -> None:
        if memory_id := self._memory_id:
            read = partial(
                read_memory, self._session.vault, memory_id, self._list.rows.listing.then
            )
            self._loader.run(lambda _: read(), self._show, self._show_error)

    def _show(self, reading: Reading) -> None:
        if reading == self.reading:
            return
        before, self.reading = self.reading, reading
        self._commands.note_contest(reading.detail.memory.id, reading.contested)
        self.redraw()
        if not before or before.detail.memory.id != reading.detail.memory.id:
            self.scroll_area.verticalScrollBar().setValue(0)
        self._note_seen()

    def _note_seen(self) -> None:
        """It starts the countdown to erasure, so a window that nobody looks at does not count."""
        memory = self.reading.detail.memory if self.reading else None
        if not (memory and memory.lapses_at and memory.status is Status.PENDING):
            return
        in_view = self.isVisible() and self.isActiveWindow() and not self.window().isMinimized()
        if in_view and memory.id not in self._seen_ids:
            self._seen_ids.add(memory.id)
            session, ids = self._session, [memory.id]
            session.jobs.run(
                lambda _: mark_seen(session.vault, ids), lambda _: self._load(), owner=self
            )

    def _show_error(self, error: MemlensError) -> None:
        self._drop_text()
        # The list is about to lose the row of a memory that is gone.
        if not isinstance(error, NotFoundError):
            self.fill([Label(str(error), Text.ERROR, selectable=True)], [])

    def _drop_text(self) -> None:
        self._loader.discard()
        self.reading, self._count_shown = None, 0
        self.empty()
