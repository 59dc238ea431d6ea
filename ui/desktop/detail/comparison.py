"""Two wordings side by side: a replacement, or a memory and one that says otherwise."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from app.beliefs.views import MemoryView
from app.translation import tr
from app.vocabulary import ExceptionCase, Status
from ui.desktop import wording
from ui.desktop.detail.differences import differing_details
from ui.desktop.detail.parts import excerpt, first_few, flowing, link, section
from ui.desktop.detail.reading import Difference, Reading
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import Button, Card, Kind, Label, Mark, Span, Text
from ui.desktop.wording import sentence_case

_CHOICE = tr(
    "What is believed now stands until you decide. “Replace it” ends it and keeps the new one; "
    "“Keep both” says that both are true."
)
_BOTH_WAIT = tr(
    "Neither is used yet. If you approve one, the other will ask whether to replace it."
)
_OPEN = tr("Agents that ask are told of both. Retire the one that no longer holds.")
_UNSETTLED = tr("Until you settle it, agents that ask are told of both.")
_NARROWEST_PAIR = 320


class _Pair(QWidget):
    """Side by side, unless each would get only a word or two a line."""

    def __init__(self, *sides: QWidget) -> None:
        super().__init__()
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(12)
        for one in sides:
            self._box.addWidget(one, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        way, narrow = QBoxLayout.Direction, self.width() < scaled(_NARROWEST_PAIR)
        self._box.setDirection(way.TopToBottom if narrow else way.LeftToRight)
        for place in range(self._box.count()):
            self._box.setStretch(place, 0 if narrow else 1)


def side(
    caption: str,
    statement: str,
    spans: Sequence[Span],
    mark: Mark,
    exceptions: Sequence[ExceptionCase] = (),
    *below: QWidget,
) -> Card:
    card = Card(Label(caption, Text.MUTED), excerpt(statement, spans, mark))
    if exceptions:
        card.body.addWidget(first_few(exceptions, _exception_line, 3))
    for widget in below:
        card.body.addWidget(widget)
    card.body.addStretch()
    return card


def replacement(reading: Reading) -> QWidget | None:
    old, new, difference = reading.detail.replaces, reading.detail.memory, reading.difference
    if not (old and difference):
        return None
    shared = [case for case in new.exceptions if case in old.exceptions]
    before, after = differing_details(old, new, reading.today)

    def half(caption: str, text: str, spans: list[Span], lines: list[str], mark: Mark) -> Card:
        marked = (excerpt(line, [(0, len(line))], mark) for line in lines)
        return side(caption, text, spans, mark, shared, *marked)

    pair = _Pair(
        half(_standing(old, reading), old.statement, difference[0], before, Mark.REMOVED),
        half(tr("Believed from today"), new.statement, difference[1], after, Mark.ADDED),
    )
    return section(tr("If you approve"), pair)


def disagreements(session: Session, reading: Reading) -> QWidget | None:
    memory, rivals = reading.detail.memory, reading.detail.rivals
    if not (rivals or memory.disputed):
        return None
    waits = memory.status is Status.PENDING

    def pair(rival: MemoryView, difference: Difference) -> QWidget:
        # Striking words out would say that one side is about to lose.
        marks = (Mark.REMOVED, Mark.ADDED) if waits else (Mark.HIGHLIGHT, Mark.HIGHLIGHT)
        theirs = [*_value(rival), *_origin(rival, reading)]
        if not waits:
            show = partial(session.memory_requested.emit, rival.id)
            theirs.append(link(tr("Show this memory"), show))
        sides = (
            (_standing(rival, reading) if waits else tr("Also believed"), rival, theirs),
            (tr("Proposed") if waits else tr("This memory"), memory, _value(memory)),
        )
        return _Pair(
            *(
                side(caption, one.statement, spans, mark, one.exceptions, *below)
                for (caption, one, below), spans, mark in zip(sides, difference, marks, strict=True)
            )
        )

    advice = _CHOICE if reading.contested else _BOTH_WAIT if waits else _OPEN
    pairs = map(pair, rivals, reading.disagreements)
    if memory.disputed:
        settle = partial(session.settle_requested.emit, memory.id)
        button = flowing([Button(tr("Settle…"), Kind.PRIMARY, on_click=settle)])
        return section(tr("Open conflict"), *pairs, Label(_UNSETTLED, Text.KEY), button)
    return section(
        tr("These disagree") if waits else tr("Open conflict"), *pairs, Label(advice, Text.KEY)
    )


def _standing(memory: MemoryView, reading: Reading) -> str:
    if memory.status is not Status.CURRENT:
        return tr("Also waiting in the inbox")
    since = (memory.believed_from or memory.created_at).astimezone()
    return tr("Believed now, since {day}", day=wording.when(since, reading.today))


def _value(memory: MemoryView) -> list[QWidget]:
    """It may be all that differs."""
    line = sentence_case(f"{memory.attribute}: {memory.value}")
    return [excerpt(line, variant=Text.MUTED)] if memory.attribute else []


def _origin(memory: MemoryView, reading: Reading) -> list[QWidget]:
    lines = (wording.attribution(one, reading.today) for one in memory.evidence[:1])
    return [excerpt(line, variant=Text.MUTED) for line in lines]


def _exception_line(case: ExceptionCase) -> QWidget:
    return excerpt(tr("Exception: {text}", text=case.text), variant=Text.MUTED)
