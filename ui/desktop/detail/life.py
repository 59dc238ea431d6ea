"""What the pane tells of a memory's life: why it ends, and what came before and after it."""

from datetime import date, datetime
from functools import partial

from PySide6.QtWidgets import QWidget

from app.beliefs.ageing import Ending, never_held
from app.beliefs.views import MemoryView
from app.vocabulary import Action, Moment, Status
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
        return "Ends", None
    if memory.status is not Status.CURRENT and memory.status not in UNDECIDED:
        return "Ended", _how_it_ended(reading)
    reasons = []
    if memory.expires:
        reasons.append(when_exactly(memory.expires, today))
    if memory.milestone:
        reasons.append(f"when {memory.milestone} is complete")
    if memory.ending is Ending.PROJECT and memory.project:
        reasons.append(f"when {memory.project.name} closes")
    if memory.ending is Ending.PINNED:
        reasons.append("never, while it is pinned")
    words = sentence_case(", or ".join(reasons) or "not by itself")
    if review := memory.next_review:
        if _date_of(review) <= today:
            words += f"\nDue for a check since {when(review, today)}"
        else:
            words += f"\nCheck again {when(review, today, on=True)}"
    return "Ends", words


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
        cause = "when another memory took its place"
    elif memory.status is Status.RETIRED:
        cause = "when it was retired"
    elif end and end == memory.expires:
        cause = "its end date"
    elif turn.action is Action.CLOSE and memory.project:
        cause = f"when {memory.project.name} closed"
    elif turn.action is Action.COMPLETE:
        cause = "when you marked it as done"
    else:
        cause = f"when {memory.milestone} was completed" if memory.milestone else ""
    on = when(end or memory.believed_until or turn.at, reading.today, on=True)
    return sentence_case(", ".join(filter(None, (on, cause))))


def today_only(reading: Reading) -> QWidget | None:
    """While the list shows another day."""
    if not (reading.then and reading.earlier):
        return None
    text = "The buttons act on it, not on the past."
    if reading.earlier.statement != reading.detail.memory.statement:
        earlier = shortened(reading.earlier.statement, _LONGEST_EARLIER)
        text = f"On {day(reading.then.moment)} it read: “{earlier}”"
    return Notice("This is the memory as it is today", text, Tone.ACCENT, icon="timeline")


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
            return Card(Label(dotted("This memory", period), Text.SECTION), excerpt(one.statement))
        if number > position:
            role = "Replaced by" if number == position + 1 else "Later"
        else:
            direct = one.replaced_by_id == memory.id or memory.replaces_id == one.id
            role = "Replaces" if direct else "Earlier"
        show = link("Show this memory", partial(session.memory_requested.emit, one.id))
        return Card(Label(dotted(role, period), Text.MUTED), excerpt(one.statement), show)

    return section("What replaced what", first_few(list(enumerate(chain))[::-1], card, 6))


def _period(memory: MemoryView, today: date) -> str:
    start = memory.valid_from or (memory.believed_from if memory.replaces_id else None)
    end = None if memory.status is Status.CURRENT else memory.valid_until or memory.believed_until
    if never_held(start, end):
        return "never true, as it turned out"
    first, last = (moment and when(moment, today) for moment in (start, end))
    if first and last:
        return f"true from {first} to {last}"
    return f"true since {first}" if first else f"true until {last}" if last else "true now"


def _date_of(moment: Moment) -> date:
    return moment.date() if isinstance(moment, datetime) else moment
