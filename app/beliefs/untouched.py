"""Changing an imported memory here changes nothing in the program that it came from."""

from collections.abc import Iterable, Sequence

from app.exchange.origins import Origin, origin_of
from app.translation import tr
from app.wording import listed_in_part
from store.records import Memory
from store.transaction import Transaction
from store.vocabulary import Action, SourceFormat, Status

_ENDED = (Status.RETIRED, Status.SUPERSEDED, Status.EXPIRED, Status.REJECTED)
# Where it is filed, and how it is marked, is no correction of the other program.
_SAID = ("statement", "relation", "attribute", "value", "exceptions", "certainty", "expires")
# These follow the other program, or take a change back.
_NO_CORRECTION = (Action.IMPORT, Action.UNDO)
_MOST_NAMED = 3


def origins_among(formats: Iterable[SourceFormat | None]) -> tuple[Origin, ...]:
    """Each program once."""
    found: dict[str, Origin] = {}
    for format in filter(None, formats):
        if origin := origin_of(format):
            found.setdefault(origin.program, origin)
    return tuple(found.values())


def left_untouched(
    tx: Transaction, action: Action, revised: Iterable[tuple[Memory, Memory]]
) -> tuple[Origin, ...]:
    """The programs that still have, as it was, something that was just corrected or ended."""
    changed = [new for old, new in revised if _differs(old, new)]
    if action in _NO_CORRECTION or not changed:
        return ()
    # What is approved in place of a memory from the same source is that program's own news.
    successors = {one.id: one.replaced_by_id for one in changed if action is Action.APPROVE}
    cited = tx.provenance.sources_of(
        [*(one.id for one in changed), *filter(None, successors.values())]
    )
    ids = {
        source_id
        for one in changed
        for source_id in cited[one.id] - cited[successors.get(one.id) or ""]
    }
    return origins_among(one.format for one in tx.provenance.sources().values() if one.id in ids)


def untouched_in_brief(origins: Sequence[Origin]) -> str:
    """One sentence, or nothing."""
    if len(origins) > 1:
        programs = listed_in_part([one.program for one in origins], _MOST_NAMED)
        return tr("Nothing was changed in {programs}.", programs=programs)
    return origins[0].untouched if origins else ""


def untouched_in_full(origins: Iterable[Origin]) -> list[str]:
    return [f"{one.untouched} {one.how_to_change}" for one in origins]


def program_name(formats: Iterable[SourceFormat | None]) -> str:
    """As the subject of a sentence about what happened before the import."""
    origins = origins_among(formats)
    if not origins:
        return tr("The program it came from")
    name = origins[0].program
    # A name keeps its own spelling, as mem0 does.
    return name[0].upper() + name[1:] if " " in name else name


def _differs(old: Memory, new: Memory) -> bool:
    ended = new.status is not old.status and new.status in _ENDED
    return ended or any(getattr(old, name) != getattr(new, name) for name in _SAID)
