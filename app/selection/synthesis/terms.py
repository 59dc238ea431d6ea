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
        parts = (part for start, end in sentences(text) for part in _BREAK.split(text[start:end]))
        return [
            term
            for part in parts
            for term in self._terms_in(self.tokens(self.words.pattern("denials").sub(denial, part)))
        ]

    def keys(self, text: str) -> set[str]:
        return {term.key for term in self.terms(text)}

    def _terms_in(self, tokens: list[Token]) -> Iterator[Term]:
        denied, clause = False, next(self._clauses)
        for at, token in enumerate(tokens):
            if at and self._opens_clause(tokens[at - 1], token):
                denied, clause = False, next(self._clauses)
            if token.kind is Kind.NEGATION:
                denied = True
            elif token.kind in _SAYING and self._says_something(token):
                key = stem(token.key) if token.kind is Kind.WORD else token.key
                yield Term(key, token, denied, clause)

    def _opens_clause(self, last: Token, token: Token) -> bool:
        """In doubt a denial reaches on: "no nuts, eggs or milk"."""
        is_subject = token.kind is Kind.PRONOUN
        if last.kind is Kind.GRAMMAR and is_subject and last.key not in self.language.relatives:
            return True
        if token.kind is Kind.GRAMMAR and self.words.covers("reservations", token.key):
            return True
        is_verb = not token.forms.isdisjoint(self.language.verbs)
        joins = token.kind in _JOINTS and not (token.kind is Kind.GRAMMAR and len(token.key) < 4)
        return token.after_comma and (joins or is_verb or last.kind is Kind.NEGATION)

    def _says_something(self, token: Token) -> bool:
        if token.kind is Kind.LITERAL:
            return token.key != "?"
        is_slight = token.key in self.language.minor or self.words.covers("modals", token.key)
        return token.kind in VALUES or token.is_proper or not is_slight
