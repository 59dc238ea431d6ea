"""The passages of a transcript that can be chosen: highlights, and what memories quote."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from app.conversations.reading import Citation, MessageView
from app.selection.scores import CARRIES, Highlight
from app.selection.scoring.conversation import STANDS_OUT
from ui.desktop.widgets import Span


@dataclass(frozen=True, slots=True)
class Spot:
    message_id: str
    span: Span
    highlight: Highlight | None
    citations: tuple[Citation, ...]
    # Its message has not been put to the owner in full.
    held_back: bool = False

    @property
    def useful(self) -> bool:
        return self.highlight is not None and self.highlight.carry.value >= CARRIES

    @property
    def loud(self) -> bool:
        return self.highlight is not None and self.highlight.salience.value >= STANDS_OUT


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def joined(spans: Iterable[Span], within: int = 0) -> list[Span]:
    """In order. Those that lie `within` characters of each other become one."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1] + within:
            result[-1] = (result[-1][0], max(result[-1][1], end))
        else:
            result.append((start, end))
    return result


def spots_in(message: MessageView) -> list[Spot]:
    """In order, and never overlapping."""
    return sorted(_spots(message), key=lambda spot: spot.span)


def _spots(message: MessageView) -> Iterator[Spot]:
    def citing(span: Span) -> tuple[Citation, ...]:
        found = {one.memory_id: one for one in message.citations if overlap(one.span, span)}
        return tuple(found.values())

    marks = (
        {(one.start, one.end): one for one in message.scored.highlights} if message.scored else {}
    )
    for span, mark in marks.items():
        yield Spot(message.id, span, mark, citing(span), message.held_back)
    quoted = (one.span for one in message.citations)
    for span in joined(one for one in quoted if not any(overlap(one, mark) for mark in marks)):
        yield Spot(message.id, span, None, citing(span))
