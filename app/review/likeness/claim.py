"""A statement read once, to be compared with many."""

from collections.abc import Collection
from functools import cached_property
from itertools import starmap

from app.review.likeness.changes import states_after
from app.review.likeness.clashes import Clash, find_clash
from app.review.likeness.language import Language, Phrases, evidence, likeliest
from app.review.likeness.orders import usual_order
from app.review.likeness.outline import Outline
from app.review.likeness.pieces import Piece, cut
from app.review.likeness.reading import name_phrases, read
from app.review.likeness.sameness import Wording, say_the_same
from app.review.likeness.sketch import Sketch
from app.review.likeness.terms import index_terms
from app.review.likeness.tokens import Token
from store.words import identity, stem

# Words, numbers and signs past this many must match one for one.
MOST_PIECES = 500
# A duplicate may spell two words otherwise, which leaves one group whole.
_TWIN_TERMS, _TWIN_GROUPS = 9, 3


class _Reading:
    def __init__(self, pieces: list[Piece], names: Phrases, language: Language) -> None:
        self._pieces, self._names, self.language = pieces, names, language
        self.tokens = self._tokens(pieces)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.tokens, self.language)

    @cached_property
    def outline(self) -> Outline:
        adds = any(piece.folded in self.language.adding for piece in self._pieces)
        return Outline(self.tokens, self.language, adds=adds)

    @cached_property
    def after_change(self) -> list[Outline]:
        return [
            Outline(self._tokens(state), self.language, adds=self.outline.adds, replaces=True)
            for state in states_after(self._pieces, self.language)
        ]

    def _tokens(self, pieces: list[Piece]) -> list[Token]:
        return usual_order(read(pieces, self._names, self.language), self.language)


class Claim:
    """`names` are those of the people and projects that the compared statements are filed under."""

    def __init__(self, text: str, names: Collection[str] = ()) -> None:
        self._text, self._given_names = text, tuple(names)
        self._sketch = Sketch(text, names)
        self._readings: dict[Language, _Reading] = {}

    def same_as(self, other: "Claim") -> bool:
        if not self._sketch.may_be_same(other._sketch) or self._unread != other._unread:
            return False
        mine, theirs = self._read_with(other)
        if not mine.tokens or not theirs.tokens:
            return identity(self._text) == identity(other._text)
        return say_the_same(mine.wording, theirs.wording)

    def clash_with(self, other: "Claim") -> Clash | None:
        if not self._sketch.may_clash(other._sketch) or self._unread != other._unread:
            return None
        mine, theirs = self._read_with(other)
        if self._text > other._text:  # So that it cannot matter which is asked.
            mine, theirs = theirs, mine
        # Two changes may have followed each other, so only one is read as what holds now.
        pairs = [(one, theirs.outline) for one in (mine.outline, *mine.after_change)]
        pairs += [(mine.outline, one) for one in theirs.after_change]
        found = next(filter(None, starmap(find_clash, pairs)), None)
        return None if found is None or self.same_as(other) else found

    def search_terms(self) -> list[str]:
        reading = self._reading(likeliest(self._evidence))
        return index_terms(self._text, reading.tokens, reading.language)

    def twin_terms(self) -> list[list[str]]:
        """Groups of index terms. A statement that says the same has all of at least one."""
        plain = list(dict.fromkeys(stem(word.lower()) for word in self._sketch.plain))
        if len(plain) < _TWIN_GROUPS:
            return [[term] for term in self.search_terms()]
        longest = sorted(plain, key=len, reverse=True)[:_TWIN_TERMS]
        return [longest[at::_TWIN_GROUPS] for at in range(_TWIN_GROUPS)]

    @cached_property
    def _all_pieces(self) -> list[Piece]:
        return cut(self._text)

    @cached_property
    def _pieces(self) -> list[Piece]:
        return self._all_pieces[:MOST_PIECES]

    @cached_property
    def _unread(self) -> list[str]:
        return [
            piece.written if piece.kind == "code" else piece.written.casefold()
            for piece in self._all_pieces[MOST_PIECES:]
        ]

    @cached_property
    def _evidence(self) -> list[int]:
        return evidence(self._pieces)

    def _read_with(self, other: "Claim") -> tuple[_Reading, _Reading]:
        """Both in one language: a short statement may not show its own."""
        language = likeliest(self._evidence, other._evidence)
        return self._reading(language), other._reading(language)

    def _reading(self, language: Language) -> _Reading:
        if language not in self._readings:
            names = name_phrases(self._given_names)
            self._readings[language] = _Reading(self._pieces, names, language)
        return self._readings[language]


def same_claim(one: str, other: str, names: Collection[str] = ()) -> bool:
    """Whether the two differ only in spelling, filler or a harmless change of order."""
    return Claim(one, names).same_as(Claim(other, names))


def clash(one: str, other: str, names: Collection[str] = ()) -> Clash | None:
    """How the two disagree, if they are about one matter and are unlikely both to hold."""
    return Claim(one, names).clash_with(Claim(other, names))


def search_terms(text: str, names: Collection[str] = ()) -> list[str]:
    """Index terms of which a duplicate or a clashing statement is likely to have one."""
    return Claim(text, names).search_terms()
