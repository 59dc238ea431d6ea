"""Shows the exact change to a source's files, and makes it when the owner says so."""

from itertools import islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from app.errors import CancelledError, MemlensError
from app.forgetting.sources.changes import FileChange, LineChange, SourceChangedError
from app.forgetting.sources.looking import Looked
from app.forgetting.sources.removal import Removal, plan_removal, remove
from app.translation import tr, trn
from ui.desktop.forgetting.parts import section, section_gap
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Card,
    Dialog,
    Kind,
    Label,
    Mark,
    MarkedLabel,
    Notice,
    Span,
    Text,
    clear_layout,
)
from ui.desktop.wording import sentence_case

_QUESTION = tr("Remove it there too?")
_LINES_AT_A_TIME = 100
# Of a long line that is rewritten, how much is shown on each side of what changes.
_CONTEXT = 160


class RemovalDialog(Dialog):
    # The `Looked` that the check after the removal gave.
    removed = Signal(object)

    def __init__(self, parent: QWidget, session: Session, looked: Looked) -> None:
        super().__init__(parent, _QUESTION, width=720)
        self._session, self._looked = session, looked
        self._removal: Removal | None = None
        self._lines_shown = _LINES_AT_A_TIME
        self.notice = Notice()
        self._changes = QVBoxLayout()
        self._changes.setSpacing(section_gap(cramped=True))
        self.body.addWidget(self.notice)
        self.body.addLayout(self._changes)
        self.cancel_button = self.add_button(tr("Cancel"), self.reject, default=True)
        self.remove_button = self.add_button(tr("Remove"), self._remove, Kind.DANGER)
        session.erased.connect(self._close_unless_removing)
        self._removing = False
        self._plan()

    def _plan(self) -> None:
        vault, looked = self._session.vault, self._looked
        self._removal = None
        self.remove_button.setEnabled(False)
        clear_layout(self._changes)
        self.run_job(
            self._session.jobs,
            tr("Reading the source…"),
            lambda progress: plan_removal(vault, looked.receipt, looked.trail, progress),
            self._show_first,
            self._close_if_cancelled,
            lane=Lane.READ,
        )

    def _show_first(self, removal: Removal) -> None:
        self._removal = removal
        self.title.setText(_QUESTION if removal.changes else tr("Nothing that Memlens can remove"))
        self.cancel_button.setText(tr("Cancel") if removal.changes else tr("Close"))
        self.remove_button.setText(sentence_case(removal.extent))
        self.remove_button.setEnabled(bool(removal.changes))
        self.remove_button.setVisible(bool(removal.changes))
        self._show(removal)
        self.cancel_button.setFocus()
        self.centre()

    def _show(self, removal: Removal) -> None:
        clear_layout(self._changes)
        add = self._changes.addWidget
        add(Label(_lead(removal)))
        room = self._lines_shown
        for change in removal.changes:
            if room > 0:
                add(_file_card(change, room))
            room -= len(change.edits)
        if room < 0:
            more = trn(
                "Show more of the change ({count} line is not shown)",
                "Show more of the change ({count} lines are not shown)",
                -room,
            )
            add(Button(more, Kind.LINK, on_click=lambda: self._show_more(removal)))
        for heading, lines in (
            (tr("Will still hold it"), removal.stays),
            (tr("Good to know"), removal.cautions),
        ):
            if lines:
                add(section(heading, Card(*map(Label, lines))))

    def _show_more(self, removal: Removal) -> None:
        self._lines_shown += _LINES_AT_A_TIME
        self._show(removal)

    def _remove(self) -> None:
        vault, receipt, removal = self._session.vault, self._looked.receipt, self._removal
        if removal:
            self._removing = True
            self.run_job(
                self._session.jobs,
                tr("Removing it, and reading the source again…"),
                lambda progress: remove(vault, receipt, removal, progress),
                self._done,
                self._refused,
                cancellable=False,
            )

    def _done(self, looked: Looked) -> None:
        self.accept()
        self.removed.emit(looked)

    def _refused(self, error: MemlensError) -> None:
        self._removing = False
        if isinstance(error, SourceChangedError):
            self.notice.say(
                str(error), tr("It was read again. This is the change that it needs now.")
            )
            self._plan()

    def _close_if_cancelled(self, error: MemlensError) -> None:
        if isinstance(error, CancelledError):
            self.reject()

    def _close_unless_removing(self) -> None:
        if not self._removing:
            self.done(0)


def _lead(removal: Removal) -> str:
    if removal.changes:
        return tr(
            "Memlens makes exactly this change, keeps no copy, and then reads the source again."
        )
    return " ".join(removal.why_nothing)


def _file_card(change: FileChange, room: int) -> QWidget:
    grid = QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(2, 1)
    rows = [row for line in islice(change.lines(), room) for row in _rows(line)]
    for at, (number, sign, label) in enumerate(rows):
        for column, text in enumerate((number, sign)):
            margin = Label(text, Text.KEY)
            margin.setWordWrap(False)
            grid.addWidget(margin, at, column, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(label, at, 2)
    name = change.name
    heading = (
        tr("Delete {name}", name=name) if change.deletes_file else tr("Change {name}", name=name)
    )
    card = Card(
        Label(heading, Text.STRONG),
        Label(str(change.file.real), Text.MUTED, selectable=True),
    )
    card.body.addSpacing(4)
    card.body.addLayout(grid)
    return card


def _rows(change: LineChange) -> list[tuple[str, str, Label]]:
    old, new, number = change.old, change.new, str(change.line)
    if new is None:
        return [(number, "−", MarkedLabel(old, [(0, len(old))], Mark.REMOVED))]
    start = _alike(old, new)
    shared = _alike(old[start:][::-1], new[start:][::-1])
    was, gone = _around(old, start, len(old) - shared)
    now, _ = _around(new, start, len(new) - shared)
    # With several cuts in one line, what lies between them stays, and must not look struck out.
    one_cut = len(new) - shared - start <= len("...")
    return [
        (number, "−", MarkedLabel(was, [gone], Mark.REMOVED if one_cut else Mark.HIGHLIGHT)),
        ("", "+", MarkedLabel(now, [(0, len(now))], Mark.ADDED)),
    ]


def _alike(one: str, other: str) -> int:
    """For how many characters they start the same."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _around(text: str, start: int, end: int) -> tuple[str, Span]:
    first = max(start - _CONTEXT, 0)
    before = ("… " if first else "") + text[first:start]
    after = text[end : end + _CONTEXT] + (" …" if text[end + _CONTEXT :] else "")
    return before + text[start:end] + after, (len(before), len(before) + end - start)
