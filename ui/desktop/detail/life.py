"""What the pane tells of a memory's life: why it ends, and what came before and after it."""

from datetime import date
from functools import partial, reduce

from PySide6.QtWidgets import QWidget

from app.beliefs.ageing import Ending, never_held
from app.beliefs.views import MemoryView
from app.history.entries import day_of
from app.translation import tr
from app.vocabulary import Action, Status
from app.wording import day
from ui.desktop.detail.parts import excerpt, first_few, link, section
from ui.desktop.detail.reading import Reading
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Label, Notice, Text, Tone
from ui.desktop.wording import UNDECIDED, dotted, sentence_case, shortened, when, when_exactly

_LONGEST_EARLIER = 400


def ending(reading: Reading) -> tuple[str, str | None]:
    """The name of the row, and its words."""
    memory, today = reading.detail.memory, reading.today
    if memory.status is Status.REJECTED:
        return tr("Ends"), None
    if memory.status is not Status.CURRENT and memory.status not in UNDECIDED:
        return tr("Ended"), _how_it_ended(reading)
    reasons = []
    if memory.expires:
        reasons.append(when_exactly(memory.expires, today))
    if memory.milestone:
        reasons.append(tr("when {milestone} is complete", milestone=memory.milestone))
    if memory.ending is Ending.PROJECT and memory.project:
        reasons.append(tr("when {project} closes", project=memory.project.name))
    if memory.ending is Ending.PINNED:
        reasons.append(tr("never, while it is pinned"))
    words = sentence_case(reduce(_either, reasons)) if reasons else tr("Not by itself")
    if review := memory.next_review:
        if day_of(review) <= today:
            words += "\n" + tr("Due for a check since {day}", day=when(review, today))
        else:
            words += "\n" + tr("Check again {on_day}", on_day=when(review, today, on=True))
    return tr("Ends"), words


def _either(one: str, other: str) -> str:
    return tr("{one}, or {other}", one=one, other=other)


def _how_it_ended(reading: Reading) -> str:
    memory, history = reading.detail.memory, reading.detail.history
    # An undo only restores an earlier end.
    turns = [
        entry
        for before, entry in zip((None, *history), history, strict=False)
        if entry.status is memory.status
        and entry.action is not Action.UNDO
        and not (before and before.status is entry.status)
    ]
    turn = turns[-1] if turns else history[-1]
    end = memory.valid_until if memory.status is not Status.RETIRED else None
    if memory.status is Status.SUPERSEDED:
        cause = tr("when another memory took its place")
    elif memory.status is Status.RETIRED:
        cause = tr("when it was retired")
    elif end and end == memory.expires:
        cause = tr("its end date")
    elif turn.action is Action.CLOSE and memory.project:
        cause = tr("when {project} closed", project=memory.project.name)
    elif turn.action is Action.COMPLETE:
        cause = tr("when you marked it as done")
    elif memory.milestone:
        cause = tr("when {milestone} was completed", milestone=memory.milestone)
    else:
        cause = ""
    on = when(end or memory.believed_until or turn.at, reading.today, on=True)
    return sentence_case(", ".join(filter(None, (on, cause))))


def today_only(reading: Reading) -> QWidget | None:
    """While the list shows another day."""
    if not (reading.then and reading.earlier):
        return None
    text = tr("The buttons act on it, not on the past.")
    if reading.earlier.statement != reading.detail.memory.statement:
        earlier = shortened(reading.earlier.statement, _LONGEST_EARLIER)
        text = tr("On {day} it read: “{earlier}”", day=day(reading.then.moment), earlier=earlier)
    return Notice(tr("This is the memory as it is today"), text, Tone.ACCENT, icon="timeline")


def lineage(session: Session, reading: Reading) -> QWidget | None:
    """The latest first."""
    chain, memory = reading.detail.lineage, reading.detail.memory
    if not chain:
        return None
    position = [one.id for one in chain].index(memory.id)

    def card(numbered: tuple[int, MemoryView]) -> QWidget:
        number, one = numbered
        period = _period(one, reading.today)
        if number == position:
            return Card(
                Label(dotted(tr("This memory"), period), Text.SECTION), excerpt(one.statement)
            )
        if number > position:
            role = tr("Replaced by") if number == position + 1 else tr("Later")
        else:
            direct = one.replaced_by_id == memory.id or memory.replaces_id == one.id
            role = tr("Replaces") if direct else tr("Earlier")
        show = link(tr("Show this memory"), partial(session.memory_requested.emit, one.id))
        return Card(Label(dotted(role, period), Text.MUTED), excerpt(one.statement), show)

    return section(tr("What replaced what"), first_few(list(enumerate(chain))[::-1], card, 6))


def _period(memory: MemoryView, today: date) -> str:
    start = memory.valid_from or (memory.believed_from if memory.replaces_id else None)
    end = None if memory.status is Status.CURRENT else memory.valid_until or memory.believed_until
    if never_held(start, end):
        return tr("never true, as it turned out")
    first, last = (moment and when(moment, today) for moment in (start, end))
    if first and last:
        return tr("true from {first} to {last}", first=first, last=last)
    if first:
        return tr("true since {first}", first=first)
    return tr("true until {last}", last=last) if last else tr("true now")
