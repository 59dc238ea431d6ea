"""Narrowing a list of people, projects, organisations or things as a name is typed."""

from collections.abc import Iterable

from app.beliefs.directory import EntityView
from store.words import fold


def named_like(entities: Iterable[EntityView], typed: str) -> list[EntityView]:
    """Each typed word is part of one of its names, whatever the case and the accents."""
    words = [(word, fold(word)) for word in typed.split()]

    def matches(entity: EntityView) -> bool:
        names = (entity.name, *entity.aliases)
        # Folding leaves nothing of a word that is all signs, such as "++".
        return all(
            any(folded in fold(name) if folded else word in name for name in names)
            for word, folded in words
        )

    return list(filter(matches, entities))
