"""What holds after a change that a statement tells of."""

from collections.abc import Sequence

from app.review.likeness.language import Language
from app.review.likeness.pieces import Piece


def states_after(pieces: Sequence[Piece], language: Language) -> list[list[Piece]]:
    """ "The supplier changed to Oak" gives "The supplier is Oak". Empty if nothing changes."""
    words = [piece.folded for piece in pieces]
    for at in range(len(words)):
        if length := language.from_now.at(words, at)[0]:
            end = at + length + (words[at + length : at + length + 1] == [","])
            # "Instead of" goes on to name what is given up.
            if language.of.isdisjoint(words[end : end + 1]):
                return [[*pieces[:at], *pieces[end:]]]
        length, states = language.changes.at(words, at)
        if length and at and _is_lasting(words[at + length :], language):
            return [[*pieces[:at], *_written(state), *pieces[at + length :]] for state in states]
    return []


def _is_lasting(rest: Sequence[str], language: Language) -> bool:
    """ "Moved to Rome in 2010" may be history."""
    return (language.links - language.purpose_links | language.long_ago).isdisjoint(rest)


def _written(text: str) -> list[Piece]:
    return [Piece(word, word, "word", False) for word in text.split()]
