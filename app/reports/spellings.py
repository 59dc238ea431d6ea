"""The forms in which a name may have been written."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.forgetting.passages import blanked
from app.forgetting.sought import everyday_names
from app.review.detectors.text import common_words
from store.needles import Matcher, Needles
from store.words import locate_words, normal_form

_BETWEEN_PIECES = re.compile(r"[\s,]+")
# In bytes: three Latin letters, or one Chinese character.
_SHORTEST_PART = 3
# Fewer letters stand inside other words by chance.
_SHORTEST_FRAGMENT = 5
_NOT_NAMES = frozenset(("van", "von", "der", "den", "del", "dos", "bin", "ibn", "mrs", "prof"))


@dataclass(frozen=True, slots=True)
class Spelling:
    """All in normal form, in which case, accents and punctuation make no difference."""

    typed: str
    # As typed, surname first, and without middle names.
    wholes: frozenset[str]
    # A first name or a surname, which may be someone else's.
    parts: frozenset[str]
    # What gives it away inside a longer word: an address, or the name with an ending.
    fragments: frozenset[str]

    def is_whole_in(self, form: str) -> bool:
        return any(f" {whole} " in f" {form} " for whole in self.wholes)

    def parts_in(self, form: str) -> set[str]:
        return {part for part in self.parts if f" {part} " in f" {form} "}

    def is_inside(self, form: str) -> bool:
        return any(fragment in f" {form} " for fragment in self.fragments)


def spelling_of(name: str) -> Spelling:
    pieces = list(filter(None, map(normal_form, _BETWEEN_PIECES.split(name))))
    telling = [piece for piece in pieces if _is_telling(piece)]
    orders = [pieces, [*pieces[-1:], *pieces[:-1]], [*pieces[1:], *pieces[:1]]]
    if len(pieces) > 2 and pieces[0] in telling and pieces[-1] in telling:
        orders += [[pieces[0], pieces[-1]], [pieces[-1], pieces[0]]]
    wholes = frozenset(" ".join(order) for order in orders)
    joined = {whole.replace(" ", "") for whole in wholes if " " in whole}
    return Spelling(
        name,
        wholes,
        frozenset(telling) - wholes,
        frozenset(map(_fragment, {*telling, *joined})),
    )


def hider(spellings: Sequence[Spelling]) -> Callable[[str], str]:
    """Blanks the names, their parts, and any word that has one inside it."""
    matcher = Matcher(Needles(frozenset().union(*(one.wholes | one.parts for one in spellings))))

    def hide(text: str) -> str:
        inside = (
            (word.start, word.end)
            for word in locate_words(text)
            if any(one.is_inside(word.folded) for one in spellings)
        )
        return blanked(text, [*matcher.phrase_spans(text), *inside])

    return hide


def _is_telling(piece: str) -> bool:
    ordinary = piece in everyday_names() or piece in common_words() or piece in _NOT_NAMES
    return len(piece.encode()) >= _SHORTEST_PART and not ordinary


def _fragment(piece: str) -> str:
    """A long name may lose its last letter to an ending. A short one takes only an s."""
    if len(piece) < _SHORTEST_FRAGMENT:
        return f" {piece}s "
    return piece[:-1] if len(piece) > _SHORTEST_FRAGMENT + 1 else piece
