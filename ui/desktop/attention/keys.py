"""Items as short strings, which the GUI thread compares by the ten thousand without a pause."""

from bisect import bisect_left
from collections.abc import Sequence, Set

from app.attention.items import OLD, Item, Reason

_REASONS = list(Reason)
_MARKS = {reason: str(position) for position, reason in enumerate(_REASONS)}


def key_of(item: Item) -> str:
    return f"{_MARKS[item.reason]} {' '.join(item.ids)}"


def item_of(key: str) -> Item:
    mark, *ids = key.split()
    return Item(_REASONS[int(mark)], tuple(ids))


def rows_of(keys: Sequence[str], reason: Reason) -> range:
    """A list is in the order of its reasons."""
    mark = _MARKS[reason]
    start, stop = (
        bisect_left(keys, sought, key=lambda key: key[0]) for sought in (mark, f"{mark}~")
    )
    return range(start, stop)


def pairs_with(keys: Sequence[str], ids: Set[str]) -> set[str]:
    pairs = keys[: rows_of(keys, OLD[0]).start]
    return {key for key in pairs if not ids.isdisjoint(key.split())}


def old_keys(ids: Sequence[str] | Set[str]) -> set[str]:
    """For whichever reason these memories may be listed by themselves."""
    return {f"{_MARKS[reason]} {id_}" for reason in OLD for id_ in ids}
