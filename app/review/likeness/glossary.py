"""Brings a statement's words to their meanings, by the lists in rewordings.toml."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from app.review.likeness.language import Language, Phrases
from app.review.likeness.pieces import phrase
from app.review.likeness.tokens import VALUES, Kind, Token
from resources.words import word_lists

NOT = "not"
_FIRM, _SLIGHT = "!", "-"
_GRAMMAR = (Kind.PRONOUN, Kind.BE, Kind.LINK, Kind.GRAMMAR, Kind.NAME)


class Term(NamedTuple):
    key: str
    kind: Kind
    # A rewording may leave it out.
    slight: bool = False
    # A rewording must have it: a hedge, a limit, a unit or a denial.
    firm: bool = False
    # A name, a number, a date or a piece of code.
    anchor: bool = False


class Glossary:
    """A language that has no such lists has no words that stand for each other."""

    def __init__(self, language: Language) -> None:
        self._language = language
        lists = word_lists("rewordings")[0] if language.is_default else {}

        def words(name: str) -> set[str]:
            return {word for row in lists.get(name, ()) for word in phrase(row)}

        self.loose_links, self.turning_links = words("loose_links"), words("turning_links")
        self.describing = set(map(self._root, words("describing")))
        self.orders = set(map(self._root, words("orders")))
        self.duties = {" ".join(map(self._root, phrase(one))) for one in lists.get("duties", ())}
        self._slight = set(map(self._root, words("slight")))
        self._firm = {NOT, *language.bounds, *map(self._root, language.units)}
        meanings = {}
        for row in lists.get("meanings", ()):
            wordings = [tuple(map(self._root, phrase(one))) for one in row.lstrip("!-").split("|")]
            first = wordings[0]
            meaning = first if first[0] == NOT else (" ".join(first),)
            meanings.update(dict.fromkeys(wordings, meaning))
            if row.startswith(_FIRM):
                self._firm.update(meaning)
            elif row.startswith(_SLIGHT):
                self._slight.update(meaning)
        self._meanings = Phrases(meanings)

    def terms(self, tokens: Sequence[Token]) -> Iterator[Term]:
        roots = [NOT if one.kind is Kind.NEGATION else self._key(one) for one in tokens]
        at = 0
        while at < len(tokens):
            token = tokens[at]
            anchor = token.kind in (*VALUES, Kind.LITERAL) or (
                token.is_proper and token.kind is Kind.WORD
            )
            named = anchor or token.kind is Kind.NAME
            length, meaning = (0, ()) if named else self._meanings.at(roots, at)
            kind = Kind.WORD if length else token.kind
            # A word after a number is its unit, or what is counted.
            counted = token.follows_number and token.kind is Kind.WORD
            for key in meaning or (roots[at],):
                firm = key in self._firm or counted
                slight = not (firm or anchor) and (kind in _GRAMMAR or key in self._slight)
                yield Term(key, kind, slight, firm, anchor)
            at += length or 1

    def _key(self, token: Token) -> str:
        exact = token.kind in (*VALUES, Kind.LITERAL, Kind.NAME)
        return token.key if exact else self._root(token.key)

    def _root(self, word: str) -> str:
        language = self._language
        if word in language.grammar or word in language.exact:
            return word
        for ending in language.loose_endings:
            if word.endswith(ending) and len(word) - len(ending) > 2:
                word = word.removesuffix(ending)
        return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


@cache
def glossary_of(language: Language) -> Glossary:
    return Glossary(language)
