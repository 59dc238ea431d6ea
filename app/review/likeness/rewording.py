"""Whether two statements that are close in meaning say the same. In doubt they do not.

To a sentence model a correction is as close as a rewording, so the words must agree as well.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations, pairwise

from app.review.likeness.certainty import stated_certainty
from app.review.likeness.claim import Claim
from app.review.likeness.glossary import Term, glossary_of
from app.review.likeness.language import evidence, likeliest
from app.review.likeness.outline import Outline
from app.review.likeness.pieces import cut
from app.review.likeness.reading import name_phrases, read
from app.review.likeness.tokens import SUBJECTS, Kind

# Closeness by the model: to be compared at all, and for one of the two to have a word more.
CLOSE, _VERY_CLOSE = 0.5, 0.8
# A longer text says too many things to be the same as another.
_MOST_PIECES = 60
_FEWEST_SHARED = 3


class Said:
    """`names` are those of the people and projects that the compared statements are filed under."""

    def __init__(self, text: str, names: Collection[str] = ()) -> None:
        pieces = cut(text)
        pieces = pieces if len(pieces) <= _MOST_PIECES else []
        self._text, self._names = text, names
        language = likeliest(evidence(pieces))
        self._glossary = glossary_of(language)
        tokens = read(pieces, name_phrases(names), language)
        self._terms = list(self._glossary.terms(tokens))
        self._content = {one.key for one in self._terms if not one.slight}
        self._anchors = {one.key for one in self._terms if one.anchor}
        self._pronouns = {one.key for one in self._terms[1:] if one.kind is Kind.PRONOUN}
        self._obliges = any(one.key in self._glossary.duties for one in self._terms)
        self._orders = any(one.key in self._glossary.orders for one in self._terms[:1])
        ongoing = tuple(ending for ending, _ in language.ongoing_endings)
        # What both must have alike. Hedges are read whole, as "may" is a month too.
        self.stance = (
            language,
            stated_certainty(text) if pieces else None,
            Outline(tokens, language).is_past,
            any(
                a.folded in language.be and b.folded.endswith(ongoing) for a, b in pairwise(pieces)
            ),
            frozenset(Counter(one.key for one in self._terms if one.firm).items()),
        )

    def is_reworded_by(self, other: "Said", closeness: float) -> bool:
        if closeness < CLOSE or not self._content or self.stance != other.stance:
            return False
        # "The tests should pass" is "Always pass the tests", but not "The tests pass".
        if self._obliges != other._obliges and not (self._orders or other._orders):
            return False
        return (
            self._has_the_words_of(other, closeness)
            and not _is_patched(self._terms, other._terms)
            and self._has_the_roles_of(other)
            and not Claim(self._text, self._names).clash_with(Claim(other._text, other._names))
        )

    def _has_the_words_of(self, other: "Said", closeness: float) -> bool:
        """If each has a word that the other lacks, those may be tea and coffee."""
        spare = self._content ^ other._content
        if not spare:
            return True
        return (
            len(spare) == 1
            and closeness >= _VERY_CLOSE
            and len(self._content & other._content) >= _FEWEST_SHARED
            and not any(_narrows(said._terms, *spare) for said in (self, other))
        )

    def _has_the_roles_of(self, other: "Said") -> bool:
        anchors = self._anchors | other._anchors
        mine, theirs = (
            [one.key for one in said._terms if one.key in anchors] for said in (self, other)
        )
        if mine != theirs or _has_swap(self._terms, other._terms):
            return False
        # "Tom owes 50" is not "Owes Tom 50".
        openings = {self._terms[0].key, other._terms[0].key}
        if len(openings) > 1 and not openings.isdisjoint(anchors):
            return False
        # Nor is chocolate milk milk chocolate.
        turned = _neighbours(self._terms) & {(b, a) for a, b in _neighbours(other._terms)}
        if any(self._glossary.describing.isdisjoint(pair) for pair in turned):
            return False
        if self._pronouns and other._pronouns and self._pronouns != other._pronouns:
            return False
        loose, turning = self._glossary.loose_links, self._glossary.turning_links
        my_links, their_links = _links(self._terms), _links(other._terms)
        for key in self._content & other._content:
            links = {my_links.get(key), their_links.get(key)}
            if len(links) > 1 and (links & turning or not (None in links or links <= loose)):
                return False
        return True


def _narrows(terms: Sequence[Term], key: str) -> bool:
    """As in "senior staff" and "for clients". An opening word may be a name."""
    return any(
        term.anchor
        or at == 0
        or terms[at - 1].kind is Kind.LINK
        or any(not after.slight for after in terms[at + 1 : at + 2])
        for at, term in enumerate(terms)
        if term.key == key
    )


def _neighbours(terms: Sequence[Term]) -> set[tuple[str, str]]:
    kept = (one for one in terms if one.kind is not Kind.PRONOUN)
    return {(a.key, b.key) for a, b in pairwise(kept) if not (a.slight or b.slight)}


def _links(terms: Sequence[Term]) -> dict[str, str]:
    """The link before each term that has one: "from" before Rome."""
    kept = [one for one in terms if one.kind is not Kind.PRONOUN]
    return {term.key: link.key for link, term in pairwise(kept) if link.kind is Kind.LINK}


def _is_patched(one: Sequence[Term], other: Sequence[Term]) -> bool:
    """Where a statement follows another but for one word, that word is what it has to say."""
    mine, theirs = (list(terms[terms[0].kind in SUBJECTS :]) for terms in (one, other))
    for end in (0, -1):
        while mine and theirs and mine[end].key == theirs[end].key:
            del mine[end], theirs[end]
    if mine and theirs:
        return len(mine) == len(theirs) == 1
    return not all(term.slight for term in (*mine, *theirs))


def _has_swap(one: Sequence[Term], other: Sequence[Term]) -> bool:
    """Whether two terms have changed places around a third. A phrase may move as a whole."""
    places = {term.key: at for at, term in reversed(list(enumerate(other)))}
    keys = dict.fromkeys(term.key for term in one if term.key in places)
    return any(a > b > c for a, b, c in combinations((places[key] for key in keys), 3))
