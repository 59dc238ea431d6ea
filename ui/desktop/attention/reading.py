"""All that the card shows of the selection, worked out away from the GUI thread."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, TypeAlias

from app.attention.items import OLD, Reason
from app.attention.settling import Sides, side_by_side
from app.beliefs.directory import EntityView, entity_page
from app.beliefs.views import MemoryView, memory_views
from app.errors import NotFoundError
from app.search.browse import Selection, browse
from app.search.marks import changed_spans
from app.translation import tr
from app.vault import Vault
from ui.desktop.attention.keys import item_of
from ui.desktop.widgets import Span

_MEMORIES_OF_A_NAME = 3
_MOST_EXAMINED = 200


@dataclass(frozen=True, slots=True)
class TwoMemories:
    reason: Reason
    sides: Sides
    # The words that only the first has, and those that only the second has.
    difference: tuple[list[Span], list[Span]]
    now: datetime = field(compare=False)


class Named(NamedTuple):
    entity: EntityView
    memories: list[MemoryView]


@dataclass(frozen=True, slots=True)
class TwoNames:
    sides: tuple[Named, ...]


@dataclass(frozen=True, slots=True)
class Old:
    """One or several memories that are due, fading or untouched."""

    reason: Reason
    ids: list[str]
    # Empty when they are too many to read.
    memories: list[MemoryView]
    # Pairs that were selected with them, and can only be settled one at a time.
    pairs: int
    now: datetime = field(compare=False)


Reading: TypeAlias = TwoMemories | TwoNames | Old


def read_selection(vault: Vault, keys: list[str]) -> Reading:
    items, now = [item_of(key) for key in keys], vault.clock()
    reason, ids = items[0].reason, items[0].ids
    if len(items) == 1 and reason is Reason.NAMESAKE:
        return TwoNames(tuple(_named(vault, id_) for id_ in ids))
    if len(items) == 1 and reason not in OLD:
        sides = side_by_side(vault, *ids)
        difference = changed_spans(sides.one.statement, sides.other.statement)
        return TwoMemories(reason, sides, difference, now)
    old = [item.ids[0] for item in items if item.reason in OLD]
    memories = memory_views(vault, old) if len(old) <= _MOST_EXAMINED else []
    if len(items) == 1 and not memories:
        raise NotFoundError(tr("This memory is no longer in the vault."))
    return Old(reason, old, memories, len(items) - len(old), now)


def _named(vault: Vault, entity_id: str) -> Named:
    ids = browse(vault, Selection(entity_ids=(entity_id,), limit=_MEMORIES_OF_A_NAME)).ids
    return Named(entity_page(vault, entity_id).entity, memory_views(vault, ids))
