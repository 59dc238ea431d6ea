"""A text as the checker compares it: the words that say something, each affirmed or denied."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from app.review.detectors import sentences
from app.review.likeness.language import Language, Phrases, evidence, likeliest
from app.review.likeness.pieces import cut
from app.review.likeness.reading import read
from app.review.likeness.tokens import VALUES, Kind, Token
from app.selection.synthesis.qualifiers import qualifiers_for
from store.words import stem

_NO_NAMES = Phrases({})
_SAYING = (Kind.WORD, Kind.LITERAL, *VALUES)
_JOINTS = (Kind.PRONOUN, Kind.GRAMMAR, Kind.NEGATION)
_BREAK = re.compile(r";|\s[-–—]\s|—|[()]")


@dataclass(frozen=True, slots=True)
class Term:
    key: str
    token: Token
    denied: bool
    clause: int


class Reader:
    """Reads everything in the language of `sample`, as a short text may not show its own."""

    def __init__(self, sample: str) -> None:
        self.language: Language = likeliest(evidence(cut(sample)))
        self.words = qualifiers_for(sample)
        self._clauses = count()

    def tokens(self, text: str) -> list[Token]:
        return read(cut(text), _NO_NAMES, self.language)

    def terms(self, text: str) -> list[Term]:
        denial = f" {min(self.language.negations)} "
        found: list[Term] = []
        for start, end in sentences(text):
            sentence = self.words.pattern("limits").sub(r";\g<0>", text[start:end])
            for part in _BREAK.split(self.words.pattern("denials").sub(denial, sentence)):
                for clause in self._clauses_of(self.tokens(part)):
                    found += self._terms_in(clause)
        return found

    def keys(self, text: str) -> set[str]:
        return {term.key for term in self.terms(text)}

    def _clauses_of(self, tokens: list[Token]) -> list[list[Token]]:
        clauses: list[list[Token]] = []
        for token in tokens:
            if not clauses or self._opens_clause(clauses[-1][-1], token):
                clauses.append([])
            clauses[-1].append(token)
        return clauses

    def _terms_in(self, clause: list[Token]) -> Iterator[Term]:
        """A denial holds for what follows it, or for all if nothing does."""
        saying = [at for at, one in enumerate(clause) if self._says_something(one)]
        denial = next((at for at, one in enumerate(clause) if one.kind is Kind.NEGATION), None)
        number = next(self._clauses)
        for at in saying:
            token = clause[at]
            key = stem(token.key) if token.kind is Kind.WORD else token.key
            yield Term(key, token, denial is not None and not at < denial < saying[-1], number)

    def _opens_clause(self, last: Token, token: Token) -> bool:
        """In doubt a denial reaches on: "no nuts, eggs or milk"."""
        is_subject = token.kind is Kind.PRONOUN
        if last.kind is Kind.GRAMMAR and is_subject and last.key not in self.language.relatives:
            return True
        is_verb = not token.forms.isdisjoint(self.language.verbs)
        joins = token.kind in _JOINTS and not self.words.covers("listing", token.key)
        return token.after_comma and (joins or is_verb or last.kind is Kind.NEGATION)

    def _says_something(self, token: Token) -> bool:
        if token.kind not in _SAYING or token.key == "?":
            return False
        is_slight = token.key in self.language.minor or self.words.covers("modals", token.key)
        return token.kind in VALUES or token.is_proper or not is_slight
