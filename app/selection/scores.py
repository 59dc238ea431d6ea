"""The two scores of a message, and the passages that earned them."""

from dataclasses import dataclass

# From this carry value on, a highlight is worth a card in the inbox.
CARRIES = 0.5


@dataclass(frozen=True, slots=True)
class Score:
    # From 0 to 1.
    value: float
    # In plain words, the weightiest first. They never repeat the owner's text.
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Highlight:
    """`start` and `end` index the message's text."""

    start: int
    end: int
    salience: Score
    carry: Score


@dataclass(frozen=True, slots=True)
class Scored:
    salience: Score
    carry: Score
    # In order, and never overlapping.
    highlights: tuple[Highlight, ...] = ()
