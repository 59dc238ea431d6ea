"""A conversation set out as plain text, and the way back from that text to its messages."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from datetime import date
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from app.conversations.reading import MessageView, Opened, Passage
from app.translation import tr, trn
from ui.desktop.conversations.spots import Spot, joined, overlap, spots_in
from ui.desktop.widgets import Span
from ui.desktop.widgets.text_layout import utf16
from ui.desktop.wording import dotted, when_exactly

# What shows of a folded message, in characters and lines. A person's words matter more.
_OPENING = {True: (1500, 20), False: (420, 6)}
_LEAST_FOLDED = 200
_AROUND_SPOT = 60
# Qt lays a paragraph out whole, so a longer one is cut into several.
_LONGEST_PIECE = 3000
# One character for one, as Qt would drop or join these and so shift what follows.
_SAFE = str.maketrans({"\r": "\u200b", "\u2029": "\n"} | dict.fromkeys("\0\ufdd0\ufdd1", "\ufffd"))


class Role(Enum):
    HEADING = auto()
    BODY = auto()
    # The link that unfolds or folds its message.
    FOLD = auto()
    GAP = auto()
    SPACE = auto()


class Piece(NamedTuple):
    """One or more whole paragraphs. `offset` is where a body's text starts in its message."""

    role: Role
    text: str
    message_id: str = ""
    by_person: bool = False
    offset: int = 0


def width_of(text: str) -> int:
    """In Qt's units."""
    return len(utf16(text)) // 2


class Page:
    """Positions count as Qt does, in UTF-16 units; spans and offsets as Python does."""

    def __init__(
        self, conversation_id: str = "", pieces: Sequence[Piece] = (), spots: Sequence[Spot] = ()
    ) -> None:
        self.conversation_id, self.pieces, self.spots = conversation_id, pieces, spots
        self.starts = list(accumulate((width_of(one.text) + 1 for one in pieces), initial=0))
        self.numbers_of: dict[str, list[int]] = defaultdict(list)
        self.spots_of: dict[str, list[Spot]] = defaultdict(list)
        for number, piece in enumerate(pieces):
            if piece.message_id:
                self.numbers_of[piece.message_id].append(number)
        for spot in spots:
            self.spots_of[spot.message_id].append(spot)

    def number_at(self, position: int) -> int:
        return min(bisect(self.starts, position), len(self.pieces)) - 1

    def piece_at(self, position: int) -> Piece:
        return self.pieces[self.number_at(position)] if self.pieces else Piece(Role.SPACE, "")

    def offset_at(self, position: int) -> int:
        """In the message of the piece that is there."""
        piece = self.piece_at(position)
        if piece.role is not Role.BODY:
            return piece.offset
        units = position - self.starts[self.number_at(position)]
        return piece.offset + len(utf16(piece.text)[: 2 * units].decode("utf-16-le", "ignore"))

    def spot_at(self, position: int) -> Spot | None:
        piece, offset = self.piece_at(position), self.offset_at(position)
        spots = self.spots_of.get(piece.message_id, ()) if piece.role is Role.BODY else ()
        return next((one for one in reversed(spots) if one.span[0] <= offset <= one.span[1]), None)

    def stretches(self, message_id: str, span: Span) -> list[Span]:
        """The positions of as much of the span as shows."""
        found = (self.stretch(number, span) for number in self.numbers_of.get(message_id, ()))
        return [one for one in found if one]

    def stretch(self, number: int, span: Span) -> Span | None:
        role, text, _, _, offset = self.pieces[number]
        if role is not Role.BODY or not overlap(span, (offset, offset + len(text))):
            return None
        start, end = (width_of(text[: max(edge - offset, 0)]) for edge in span)
        return self.starts[number] + start, self.starts[number] + end

    def position_of(self, message_id: str, span: Span | None = None) -> int | None:
        """Of the span if it shows, or else of the message's heading."""
        if span and (shown := self.stretches(message_id, span)):
            return shown[0][0]
        numbers = self.numbers_of.get(message_id)
        return self.starts[numbers[0]] if numbers else None

    def passage(self, start: int, end: int) -> Passage | None:
        """None unless the selection has text of exactly one message."""
        found: Passage | None = None
        for number in range(self.number_at(start), self.number_at(end) + 1) if self.pieces else ():
            piece = self.pieces[number]
            first, last = max(start, self.starts[number]), min(end, self.starts[number + 1] - 1)
            if piece.role is not Role.BODY or first >= last:
                continue
            if found and found.message_id != piece.message_id:
                return None
            span = (found.span[0] if found else self.offset_at(first), self.offset_at(last))
            found = Passage(self.conversation_id, piece.message_id, span)
        return found


def speaker_of(message: MessageView) -> str:
    return " ".join(
        (message.speaker or (tr("You") if message.by_person else tr("Assistant"))).split()
    )


def set_out(opened: Opened, today: date, unfolded: Set[str], *, only_highlights: bool) -> Page:
    pieces: list[Piece] = []
    spots: list[Spot] = []
    skipped = expired = following = 0
    for message in opened.messages:
        own = spots_in(message)
        expired, following = expired + message.position - following, message.position + 1
        if only_highlights and not own:
            skipped += 1
            continue
        pieces += _gap(expired, skipped)
        skipped = expired = 0
        moment = when_exactly(message.said_at, today) if message.said_at else None
        heading = dotted(speaker_of(message), moment).translate(_SAFE)
        pieces.append(Piece(Role.HEADING, heading, message.id, message.by_person))
        pieces += _body(message, own, message.id in unfolded)
        pieces.append(Piece(Role.SPACE, ""))
        spots += own
    view = opened.conversation
    pieces += _gap(expired + view.messages + view.expired_messages - following, skipped)
    return Page(view.id, pieces, spots)


def _gap(expired: int, skipped: int) -> list[Piece]:
    gone = trn("{count} message expired here", "{count} messages expired here", expired)
    plain = trn("{count} message with no highlight", "{count} messages with no highlight", skipped)
    words = dotted(gone if expired > 0 else None, plain if skipped else None)
    return [Piece(Role.GAP, words), Piece(Role.SPACE, "")] if words else []


def _body(message: MessageView, spots: Sequence[Spot], unfolded: bool) -> Iterator[Piece]:
    text = message.text.translate(_SAFE)
    whole, shown = [(0, len(text))], _shown_when_folded(text, spots, message.by_person)
    reached = 0

    def piece(role: Role, words: str, offset: int) -> Piece:
        return Piece(role, words, message.id, message.by_person, offset)

    def fold(start: int, end: int) -> Piece:
        more = max(len(text[start:end].split()), 1)
        return piece(
            Role.FOLD, trn("Show {count} more word", "Show {count} more words", more), start
        )

    for start, end in whole if unfolded else shown:
        if start > reached:
            yield fold(reached, start)
        for left, right in _cut(text, start, end):
            yield piece(Role.BODY, text[left:right], left)
        reached = end
    if reached < len(text):
        yield fold(reached, len(text))
    elif unfolded and shown != whole:
        yield piece(Role.FOLD, tr("Show less"), 0)


def _shown_when_folded(text: str, spots: Sequence[Spot], by_person: bool) -> list[Span]:
    """The opening, and each spot with a little around it."""
    characters, lines = _OPENING[by_person]
    opening = len("\n".join(text[:characters].split("\n")[:lines]))
    spans = [(0, _break_before(text, opening, opening // 2)), (len(text), len(text))]
    for start, end in (spot.span for spot in spots):
        lead = max(start - _AROUND_SPOT, 0)
        last = min(end, start + _LONGEST_PIECE)
        spans.append((text.find(" ", lead, start) + 1 or start, last))
    return [span for span in joined(spans, _LEAST_FOLDED) if span[0] < span[1]] or [(0, len(text))]


def _break_before(text: str, end: int, earliest: int) -> int:
    if end >= len(text):
        return len(text)
    found = (text.rfind(space, earliest, end + 1) for space in "\n ")
    return next((one for one in found if one > earliest), end)


def _cut(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > _LONGEST_PIECE:
        edge = _break_before(text, start + _LONGEST_PIECE, start + _LONGEST_PIECE // 2)
        yield start, edge
        start = edge + (text[edge] in "\n ")
    yield start, end
