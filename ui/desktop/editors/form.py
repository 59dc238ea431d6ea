"""What every editing dialog shares: Cancel, one way to save, and errors shown in place."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from app.beliefs.change import Done
from app.beliefs.directory import EntityView, directory
from app.beliefs.views import MemoryView
from app.progress import Progress
from app.translation import tr
from app.vocabulary import Action
from ui.desktop.jobs import LatestOnly, OnError
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import Button, Dialog, Kind, Notice, Tone
from ui.desktop.wording import shortened

D = TypeVar("D", bound=Dialog)

KEYS = [(tr("Save"), "Enter"), (tr("Start a new line"), "Shift+Enter")]
_LONGEST_NAME = 40
# Room for a field's name, and for the title above the first field.
_AROUND = 100
NOTHING_CHANGED = tr("Nothing was changed.")


def in_title(name: str) -> str:
    return shortened(name, _LONGEST_NAME)


def opened(dialog: D) -> D:
    dialog.open()
    return dialog


class Form(Dialog):
    def __init__(self, parent: QWidget, session: Session, title: str, *, width: int = 560) -> None:
        super().__init__(parent, title, width=width)
        self.session = session
        self.add_button(tr("Cancel"), self.reject)
        self._names = LatestOnly(session.jobs, self)
        self._on_entities: Callable[[Sequence[EntityView]], object] | None = None
        session.erased.connect(self._drop_erased_text)

    def add_save_button(self, text: str, save: Callable[[], object]) -> Button:
        button = self.add_button(text, save, Kind.PRIMARY, default=True)
        button.answer_ctrl_enter_in(self)
        return button

    def bring_into_view(self, part: QWidget) -> None:
        """Once Qt has made room for it. Of a tall one, the top."""

        def scroll() -> None:
            if isValid(part) and part.isVisible() and self._content.isAncestorOf(part):
                for edge in (part.rect().bottomLeft(), part.rect().topLeft()):
                    point = part.mapTo(self._content, edge)
                    self._scroll.ensureVisible(point.x(), point.y(), 0, scaled(_AROUND))

        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QTimer.singleShot(0, self, scroll)

    def say_what_stays(self, memory: MemoryView | None) -> None:
        """For a memory that another program has too."""
        for origin in memory.origins if memory else ():
            note = Notice(origin.untouched, origin.how_to_change, Tone.ACCENT, icon="source")
            self.body.addWidget(note)

    def load_entities(self, on_loaded: Callable[[Sequence[EntityView]], object]) -> None:
        vault, self._on_entities = self.session.vault, on_loaded
        self._names.run(lambda _: directory(vault).entities, on_loaded)

    def commit(
        self,
        work: Callable[[Progress], Done],
        message: Callable[[Done], str],
        on_error: OnError | None = None,
        *,
        cancellable: bool = False,
    ) -> None:
        session = self.session

        def report(done: Done) -> None:
            self.accept()
            session.report_done(message(done), done)
            self.saved(done)

        self.run_job(session.jobs, tr("Saving…"), work, report, on_error, cancellable=cancellable)

    def saved(self, done: Done) -> None:
        """Once the form has closed and the screens have been told of the change."""
        if done.action is Action.ADD and done.memory_ids:
            self.session.memory_added.emit(done.memory_ids[0])

    def _drop_erased_text(self) -> None:
        """A spared form keeps what was typed, but its lists may hold an erased name."""
        if self not in self.session.spared:
            self.done(0)
        elif self._on_entities:
            self._on_entities(())
            self.load_entities(self._on_entities)
