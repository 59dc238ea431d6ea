"""The line under the name on the page of a person, project, organisation or thing."""

from app.beliefs.directory import RELATIONS_SHOWN, EntityPage
from app.translation import tr
from app.wording import counted, listed_in_part, memories
from ui.desktop import wording

_NAMES_SHOWN = 2
_LONGEST_NAME = 40


def subtitle_of(
    page: EntityPage,
    found: int,
    then_words: str | None,
    *,
    searching: bool,
    on_relations: bool,
    similar: str | None = None,
) -> str:
    """`found` counts the rows that are listed."""
    entity = page.entity
    related = [wording.in_sentence(one) for one in page.related]
    cut = on_relations and len(page.relations) == RELATIONS_SHOWN
    total = f"{memories(found)} {then_words}" if then_words else memories(entity.current)
    return wording.dotted(
        entity.kind.capitalize(),
        entity.note and wording.shortened(entity.note, _LONGEST_NAME),
        counted(found, "match", "matches") if searching else total,
        similar,
        then_words if searching else None,
        tr("also called {some}", some=_some(list(entity.aliases))) if entity.aliases else None,
        tr("with {some}", some=_some(related)) if related else None,
        tr(
            "the first {relations_shown} relations; Beliefs has them all",
            relations_shown=RELATIONS_SHOWN,
        )
        if cut
        else None,
    )


def _some(names: list[str]) -> str:
    return listed_in_part([wording.shortened(name, _LONGEST_NAME) for name in names], _NAMES_SHOWN)
