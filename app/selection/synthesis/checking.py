"""Holds one sentence of a language model against the highlights that it cites.

It goes by words alone, and in doubt it discards: that costs a suggestion, never a highlight.
"""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import permutations, takewhile

from app.review.likeness.tokens import VALUES, Kind, Token
from app.selection.synthesis.qualifiers import hedges_in, limits_in
from app.selection.synthesis.terms import Reader, Term
from app.translation import tr
from store.words import normal_form

LONGEST_SENTENCE = 600
# The share of its telling words that must come from the highlights.
LEAST_SHARE = 0.75
# Below this share it is about something else, and what it adds is beside the point.
_UNRELATED = 0.4
_FEWEST_WORDS = 2


class Fault(StrEnum):
    UNCITED = "uncited"
    UNFOUNDED = "unfounded"
    NEW_NAME = "new_name"
    NEW_NUMBER = "new_number"
    REVERSED = "reversed"
    LOST_EXCEPTION = "lost_exception"
    LOST_HEDGE = "lost_hedge"
    NO_STATEMENT = "no_statement"


# Each follows a number of sentences.
FAULT_WORDS = {
    Fault.UNCITED: tr("cited no highlight"),
    Fault.UNFOUNDED: tr("had too few words from the highlights"),
    Fault.NEW_NAME: tr("added a name"),
    Fault.NEW_NUMBER: tr("added or moved a number or date"),
    Fault.REVERSED: tr("turned the meaning around"),
    Fault.LOST_EXCEPTION: tr("dropped an exception or condition"),
    Fault.LOST_HEDGE: tr("dropped a hedge"),
    Fault.NO_STATEMENT: tr("made no statement that stands alone"),
}


def fault_in(sentence: str, cited: Sequence[str], names: Collection[str] = ()) -> Fault | None:
    """`names` are those that the vault knows, which count as names in lower case too."""
    if not cited:
        return Fault.UNCITED
    if len(sentence) > LONGEST_SENTENCE:
        return Fault.UNFOUNDED
    return _Comparison(sentence, cited).fault(names)


class _Comparison:
    def __init__(self, sentence: str, cited: Sequence[str]) -> None:
        self._sentence, self._cited = sentence, cited
        self._reader = Reader(" ".join(cited))
        self._own = self._reader.terms(sentence)
        self._theirs = [term for text in cited for term in self._reader.terms(text)]
        self._keys, self._their_keys = _keys(self._own), _keys(self._theirs)
        self._new = [term for term in self._own if term.key not in self._their_keys]

    def fault(self, names: Collection[str]) -> Fault | None:
        shared = len(self._keys & self._their_keys)
        share = shared / max(len(self._keys), 1)
        if share < _UNRELATED:
            return Fault.UNFOUNDED
        if self._sentence.rstrip().endswith(("?", ":")):
            return Fault.NO_STATEMENT
        if any(self._is_value(term.token) for term in self._new):
            return Fault.NEW_NUMBER
        if self._adds_name(names):
            return Fault.NEW_NAME
        if self._loses_limit():
            return Fault.LOST_EXCEPTION
        if self._loses_hedge():
            return Fault.LOST_HEDGE
        if self._flips_denial() or self._says_opposite() or self._swaps_roles():
            return Fault.REVERSED
        if self._moves_value():
            return Fault.NEW_NUMBER
        return Fault.UNFOUNDED if share < LEAST_SHARE or shared < _FEWEST_WORDS else None

    def _is_value(self, token: Token) -> bool:
        is_time = self._reader.words.covers("times", token.written)
        return token.kind in VALUES or token.follows_number or is_time

    def _adds_name(self, names: Collection[str]) -> bool:
        language, words = self._reader.language, self._reader.words
        known = {word for name in names for word in normal_form(name).split()}
        written = {term.token.key for term in self._theirs}
        for term in self._own:
            token = term.token
            # By stems, "Roberts" would pass for "Robert".
            is_new = token.key not in written if token.is_proper else term in self._new
            if not is_new:
                continue
            if token.kind is Kind.LITERAL or token.is_proper or token.key in known:
                return True
            is_common = token.key in language.known or words.covers("<verbs>|<slight>", token.key)
            if token.capital and not is_common:
                return True
        return False

    def _loses_limit(self) -> bool:
        reader = self._reader
        kept = [(sort, reader.keys(text)) for sort, text in limits_in(self._sentence, reader.words)]
        for excepts, governed in (one for t in self._cited for one in limits_in(t, reader.words)):
            keys = reader.keys(governed)
            if not any(sort == excepts and keys <= own for sort, own in kept):
                return True
        return False

    def _loses_hedge(self) -> bool:
        words = self._reader.words
        kept = hedges_in(self._sentence, words)
        return any(not hedges_in(text, words) <= kept for text in self._cited)

    def _flips_denial(self) -> bool:
        senses = {(term.key, term.denied) for term in self._theirs}
        for term in self._own:
            if term.key in self._their_keys and (term.key, term.denied) not in senses:
                return True
        # The denied word itself may be the one that was added or left out.
        nearest = self._nearest_clause
        if any(term.denied for term in self._own):
            return not any(term.denied for term in self._theirs)
        return any(term.denied for term in nearest)

    @cached_property
    def _nearest_clause(self) -> list[Term]:
        """Of two that are equally near, the one that denies nothing."""
        return max(
            _clauses(self._theirs),
            key=lambda one: (len(_keys(one) & self._keys), not any(term.denied for term in one)),
        )

    def _says_opposite(self) -> bool:
        language, words = self._reader.language, self._reader.words
        source = " ".join(self._cited)
        for one, other in words.rows("contraries"):
            for said, meant in permutations((one, words.pattern(f"(?:{other})"))):
                if said.search(self._sentence) and not said.search(source) and meant.search(source):
                    return True
        own, theirs = (
            {form for token in self._reader.tokens(text) for form in (token.key, *token.forms)}
            for text in (self._sentence, source)
        )
        sides = {language.opposites[word] for word in theirs if word in language.opposites}
        for word in own - theirs:
            side = language.opposites.get(word)
            if side and side not in sides and (side[0], not side[1]) in sides:
                return True
            for prefix in language.opposite_prefixes:
                bare = word.removeprefix(prefix)
                if prefix + word in theirs or (len(bare) > 3 and bare in theirs):
                    return True
        return False

    def _swaps_roles(self) -> bool:
        """ "Ida manages Tom" for "Tom manages Ida", or "tea over coffee" the other way round."""
        theirs = {run for text in self._cited for run in self._runs(text)}
        return any(run not in theirs and run[::-1] in theirs for run in self._runs(self._sentence))

    def _runs(self, text: str) -> list[tuple[str, ...]]:
        tokens = self._reader.tokens(text)
        runs = zip(tokens, tokens[1:], tokens[2:], strict=False)
        return [
            tuple(token.key for token in run)
            for run in runs
            if run[1].kind in (Kind.WORD, Kind.LINK)
        ]

    def _moves_value(self) -> bool:
        """Whether the words around a number or date fit another of the highlights' better."""
        theirs = _around_values(self._theirs)
        for value, around in _around_values(self._own):
            fits = [
                (len(around & beside), other.key == value.key)
                for other, beside in theirs
                if other.token.kind is value.token.kind
            ]
            if fits and not max(fits)[1]:
                return True
        return False


def _keys(terms: Iterable[Term]) -> set[str]:
    return {term.key for term in terms}


def _clauses(terms: Iterable[Term]) -> list[list[Term]]:
    found: dict[int, list[Term]] = {}
    for term in terms:
        found.setdefault(term.clause, []).append(term)
    return list(found.values())


def _around_values(terms: Sequence[Term]) -> list[tuple[Term, set[str]]]:
    """Each with the words since the value before it, and the next one, which may be its unit."""
    found = []
    for clause in _clauses(terms):
        for at, term in enumerate(clause):
            if term.token.kind in VALUES:
                before = takewhile(lambda one: one.token.kind not in VALUES, reversed(clause[:at]))
                found.append((term, _keys((*before, *clause[at + 1 : at + 2]))))
    return found
