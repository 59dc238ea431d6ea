"""Who and what a text names, whether or not it is filed under them."""

import regex

from app.meaning.gist import names_of
from app.review.detectors import leading_person
from store.records import Entity
from store.transaction import Transaction
from store.vocabulary import EntityKind

_CAPITALISED = regex.compile(r"\b\p{Lu}[\p{L}-]+")
_MOST_LOOKED_UP = 12


class Names:
    """Good for one transaction, in which it looks each word up once."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._known: dict[str, list[Entity]] = {}

    def of_people(self, text: str) -> set[str]:
        """Those that the vault knows, and the one that the text begins with."""
        leading = leading_person(text) or ""
        people = (one for one in self._entities(text) if one.kind is EntityKind.PERSON)
        return names_of(people) | {leading, *filter(str.istitle, leading.split())} - {""}

    def of_people_and_projects(self, text: str) -> set[str]:
        return self.of_people(text) | names_of(self._entities(text))

    def _entities(self, text: str) -> list[Entity]:
        words, entities = _CAPITALISED.findall(text)[:_MOST_LOOKED_UP], self._tx.entities
        for word in set(words) - self._known.keys():
            self._known[word] = entities.named(word) or entities.named_in_part(word)
        return [entity for word in words for entity in self._known[word]]
