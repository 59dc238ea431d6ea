"""What the screens share while a vault is unlocked."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog

from app.beliefs.change import Done
from app.beliefs.untouched import untouched_in_brief
from app.beliefs.views import MemoryView
from app.errors import MemlensError
from app.progress import Progress
from app.vault import Vault
from ui.desktop.jobs import Job, Jobs

T = TypeVar("T")


class Session(QObject):
    # The vault's content changed, here or in another process: reload what is shown.
    changed = Signal()
    # Text was erased: also drop whatever was remembered of it, such as the search box's text.
    erased = Signal()
    # A message for the toast, and the undo step that it offers or None.
    announced = Signal(str, object)
    memory_added = Signal(str)
    # Asks the window to show something.
    memories_requested = Signal()
    search_requested = Signal(str)
    inbox_requested = Signal()
    # The id of the conversation whose cards the inbox is to keep to.
    cards_requested = Signal(str)
    agents_requested = Signal()
    rules_requested = Signal()
    source_requested = Signal(str)
    entity_requested = Signal(str)
    memory_requested = Signal(str)
    # The id of the entity to centre on, or "" for the whole map.
    map_requested = Signal(str)
    # The `Reason` to open “Needs a look” at, or None.
    look_requested = Signal(object)
    # The id of a memory whose conflict is to be settled.
    settle_requested = Signal(str)
    # The key of the overview's `Figure` to list; to return to, or "".
    figure_requested = Signal(str)
    overview_requested = Signal(str)
    # The ids of the selected memories.
    export_requested = Signal(object)
    requests_requested = Signal()
    receipts_requested = Signal()
    activity_requested = Signal()
    backups_requested = Signal()
    settings_requested = Signal()
    # For work that needs the vault closed: a function to call with the entrance once it is.
    closing_requested = Signal(object)
    # The id of a conversation, or ""; of the file whose conversations to list.
    conversation_requested = Signal(str)
    conversations_from_requested = Signal(str)
    # The id of a message, and the quote to show in it.
    passage_requested = Signal(str, str)
    # About `working`: one began or ended; the first one's stage, done and total.
    working_changed = Signal()
    progressed = Signal(str, int, int)

    def __init__(
        self, vault: Vault, jobs: Jobs, parent: QObject | None = None, *, demo: bool = False
    ) -> None:
        super().__init__(parent)
        self.vault = vault
        self.jobs = jobs
        # The throwaway vault of invented content, which no agent can reach.
        self.demo = demo
        # Changes that have no dialog of their own to show their progress, oldest first.
        self.working: list[Job] = []
        self.spared: dict[QDialog, MemoryView | str | None] = {}

    def report_change(self, message: str, undo_step: int | None = None) -> None:
        self.changed.emit()
        self.announced.emit(message, undo_step)

    def report_done(self, message: str, done: Done) -> None:
        self.report_change(
            f"{message} {untouched_in_brief(done.untouched)}".strip(), done.undo_step
        )

    def report_erasure(self) -> None:
        self.erased.emit()
        self.changed.emit()

    def work(
        self,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_end: Callable[[], object] = lambda: None,
    ) -> None:
        """Outlives the screen that asked. `on_end` comes first, whichever way it ends."""

        def end() -> None:
            self.working.remove(job)
            self.working_changed.emit()
            on_end()

        def succeed(result: T) -> None:
            end()
            on_done(result)

        def fail(error: MemlensError) -> None:
            end()
            self.report_change(str(error))

        job = self.jobs.run(work, succeed, fail, owner=self, on_progress=self.progressed.emit)
        self.working.append(job)
        self.working_changed.emit()

    def change(
        self,
        work: Callable[[Progress], Done],
        message: Callable[[Done], str],
        on_end: Callable[[], object] = lambda: None,
    ) -> None:
        """Work that ends in a toast with Undo."""

        def report(done: Done) -> None:
            self.report_done(f"{message(done)} {done.notice or ''}".strip(), done)

        self.work(work, report, on_end)

    def spare(self, dialog: QDialog, subject: MemoryView | str | None = None) -> None:
        """An erasure elsewhere closes every dialog but those whose memory or entity id survives."""
        self.spared[dialog] = subject
        dialog.finished.connect(lambda: self.spared.pop(dialog, None))
