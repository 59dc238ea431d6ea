"""Whether two statements are one claim. In doubt they are not: a false yes loses one of them."""

from rapidfuzz.distance import OSA

from app.review.likeness.language import Language
from app.review.likeness.orders import Order, orders, without_subject
from app.review.likeness.tokens import OWNER, SUBJECTS, Kind, Token

_SHORTEST_WITH_TYPO = 8
_VOWELS = "aeiou"


class Wording:
    """A statement's tokens in each order that means the same."""

    def __init__(self, tokens: Order, language: Language) -> None:
        self.language = language
        self.orders = orders(tokens, language)
        self.shortened = [
            found for order in self.orders for found in without_subject(order, language)
        ]
        self.subjects = {token.key for token in tokens if token.kind in SUBJECTS}
        self.values = sorted(t.key for t in tokens if t.kind in (Kind.NUMBER, Kind.DATE))


def say_the_same(one: Wording, other: Wording) -> bool:
    return one.values == other.values and (_covers(one, other) or _covers(other, one))


def _covers(one: Wording, other: Wording) -> bool:
    plain = other.orders[0]
    if any(_Match(one, other).holds(order, plain) for order in one.orders):
        return True
    return any(
        _Match(one, other).holds(rest, order)
        for subject, rest in one.shortened
        if subject.key not in other.subjects
        for order in other.orders
    )


class _Match:
    """One walk along two rows of tokens."""

    def __init__(self, one: Wording, other: Wording) -> None:
        self.one, self.other, self.language = one, other, one.language
        self.stands_for: dict[str, str] = {}
        self.typos = self.inflections = 0
        self.opening_inflected = False

    def holds(self, left: Order, right: Order) -> bool:
        here = there = 0
        while here < len(left) and there < len(right):
            denied = here > 0 and left[here - 1].kind is Kind.NEGATION
            if denied and left[here].after_comma != right[there].after_comma:
                return False  # "No, dogs are allowed."
            if self._alike(left[here], right[there], opening=here == 0):
                here, there = here + 1, there + 1
            elif _joined(left, here, right[there]):
                here, there = here + 2, there + 1
            elif _joined(right, there, left[here]):
                here, there = here + 1, there + 2
            else:
                return False
        # "Backups run" is "Backup runs", but "Roberts runs" is not "Robert runs".
        if self.opening_inflected and self.inflections < 2:
            return False
        return here == len(left) and there == len(right) and self.typos <= 1 + here // 12

    def _alike(self, one: Token, other: Token, *, opening: bool) -> bool:
        if one.key == other.key:
            return not _accents_differ(one, other) and not _units_differ(one, other)
        if OWNER in (one.key, other.key) and not opening:
            return False
        if one.kind is Kind.PRONOUN and other.kind is Kind.NAME:
            return self._refers(one, other, self.one, self.other)
        if one.kind is Kind.NAME and other.kind is Kind.PRONOUN:
            return self._refers(other, one, self.other, self.one)
        if one.kind is not Kind.WORD or other.kind is not Kind.WORD:
            return False
        if one.is_proper or other.is_proper:
            return not self.language.verbs.isdisjoint(one.forms & other.forms)
        if not one.forms.isdisjoint(other.forms):
            self.inflections += 1
            if one.capital and other.capital and one.forms.isdisjoint(self.language.verbs):
                self.opening_inflected = True
            return True
        self.typos += 1
        return (
            not (one.capital and other.capital)
            and not {one.key, other.key} <= self.language.exact
            and _is_typo(one.key, other.key)
        )

    def _refers(self, pronoun: Token, name: Token, beside: Wording, named: Wording) -> bool:
        """In "I manage Mira" and "Mira manages me", each text shows that they are two people."""
        if name.key in beside.subjects or (pronoun.key == OWNER and OWNER in named.subjects):
            return False
        return self.stands_for.setdefault(pronoun.key, name.key) == name.key


def _joined(tokens: Order, at: int, whole: Token) -> bool:
    """Whether "data base" stands here for "database"."""
    if at + 1 >= len(tokens) or tokens[at].key + tokens[at + 1].key != whole.key:
        return False
    return tokens[at].kind is tokens[at + 1].kind is whole.kind is Kind.WORD


def _accents_differ(one: Token, other: Token) -> bool:
    """Accents may be left out of Latin letters, but other accents make another word."""
    if one.written.isascii() or other.written.isascii():
        return False
    return one.written.casefold() != other.written.casefold()


def _units_differ(one: Token, other: Token) -> bool:
    """5 MB is not 5 Mb, though either may be typed as 5 mb."""
    if not one.follows_number or len(one.key) != 2 or one.kind is not Kind.WORD:
        return False
    return one.written != other.written and not (one.written.islower() or other.written.islower())


def _is_typo(one: str, other: str) -> bool:
    """Two letters swapped, a letter doubled or a vowel missed, inside a long word.

    A changed letter never counts: without a dictionary, "vocation" could be "vacation".
    """
    short, long = sorted((one, other), key=len)
    root = long.removesuffix("s").removesuffix("ing").removesuffix("ed")
    if len(long) < _SHORTEST_WITH_TYPO or len(root) < _SHORTEST_WITH_TYPO - 2:
        return False
    if not long.isascii() or short[:2] != long[:2] or short[-1] != long[-1]:
        return False
    if OSA.distance(short, long, score_cutoff=1) > 1:
        return False
    if len(short) == len(long):
        return sorted(short) == sorted(long)
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    return long[at] == long[at - 1] or (long[at] in _VOWELS and at < len(long) - 2)
