"""The line under the name on the page of a person, project, organisation or thing."""

from datetime import date

from app.beliefs.directory import RELATIONS_SHOWN, EntityPage
from app.beliefs.then import Then
from app.translation import tr
from app.wording import counted, listed_in_part, memories
from ui.desktop import wording
from ui.desktop.browse.listing_words import in_words, of_day

_NAMES_SHOWN = 2
_LONGEST_NAME = 40
_CUT = tr("the first {count} relations; Beliefs has them all", count=RELATIONS_SHOWN)


def subtitle_of(
    page: EntityPage,
    found: int,
    then: Then | None,
    today: date,
    *,
    searching: bool,
    on_relations: bool,
    similar: str | None = None,
) -> str:
    """`found` counts the rows that are listed."""
    entity = page.entity
    related = [wording.in_sentence(one) for one in page.related]
    cut = on_relations and len(page.relations) == RELATIONS_SHOWN
    total = of_day(found, then, today) if then else memories(entity.current)
    return wording.dotted(
        wording.ENTITY_KINDS[entity.kind],
        entity.note and wording.shortened(entity.note, _LONGEST_NAME),
        counted(found, "match", "matches") if searching else total,
        similar,
        in_words(then, today) if then and searching else None,
        tr("also called {names}", names=_some(list(entity.aliases))) if entity.aliases else None,
        tr("with {names}", names=_some(related)) if related else None,
        _CUT if cut else None,
    )


def _some(names: list[str]) -> str:
    return listed_in_part([wording.shortened(name, _LONGEST_NAME) for name in names], _NAMES_SHOWN)
