"""Finding one's place again in a list of ids that has changed."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from itertools import chain, groupby

from app.search.browse import Listing


def without(listing: Listing, gone: Set[str]) -> Listing:
    if not gone:
        return listing
    if not listing.groups:
        return replace(listing, ids=[id_ for id_ in listing.ids if id_ not in gone])
    ids = [id_ for id_ in listing.ids[: listing.groups[0].start] if id_ not in gone]
    groups = []
    for group in listing.groups:
        members = listing.ids[group.start : group.start + group.count]
        if kept := [id_ for id_ in members if id_ not in gone]:
            groups.append(replace(group, start=len(ids), count=len(kept)))
            ids += kept
    return replace(listing, ids=ids, groups=tuple(groups))


def surviving_row(old: Sequence[str], row: int, new: Sequence[str]) -> int | None:
    """Where that row's id is now; failing that the next one left, or else the one before."""
    try:
        return new.index(old[row])
    except ValueError:
        present = set(new)
    nearest = next((id_ for id_ in chain(old[row:], reversed(old[:row])) if id_ in present), None)
    return None if nearest is None else new.index(nearest)


def runs_of(ids: Iterable[str], wanted: Set[str]) -> list[range]:
    """The stretches of rows that hold the wanted ids."""
    runs, start = [], 0
    for is_wanted, members in groupby(map(wanted.__contains__, ids)):
        end = start + len(list(members))
        if is_wanted:
            runs.append(range(start, end))
        start = end
    return runs
