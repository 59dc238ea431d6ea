"""Puts what a milestone, a closing or a reopening did to many memories under one entry."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from app.history.entries import Entry, Fold, Timeline


def folded(timeline: Timeline, open_keys: Collection[object] = ()) -> Timeline:
    """Only the entries with these keys are followed by their memories."""
    effects: dict[Entry, list[Entry]] = defaultdict(list)
    for entry in timeline.entries:
        if entry.cause:
            effects[entry.cause].append(entry)
    told = {entry for entry in timeline.entries if not entry.state}
    entries, placed = [], set()
    for entry in timeline.entries:
        head = entry.cause if entry.state else entry
        members = effects.get(head, []) if head else []
        # One memory alone needs no entry above it that the timeline would not have anyway.
        if not (head and members) or (len(members) == 1 and head not in told):
            entries.append(entry)
        elif head not in placed:
            placed.add(head)
            fold = Fold(len(members), head.key in open_keys)
            entries.append(head._replace(fold=fold))
            entries += [one._replace(nested=True) for one in members if fold.is_open]
    return replace(timeline, entries=entries)
