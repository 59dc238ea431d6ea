"""Compares a source's items with what it held when it was last read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from rapidfuzz import fuzz, process

from app.beliefs.ageing import has_passed
from app.beliefs.change import Change
from app.exchange.fingerprints import slot_print, wording_print
from app.exchange.reading import Item
from store.records import Memory
from store.tables.source_links import SeenItem
from store.vocabulary import LIVE_STATUSES
from store.words import identity, normal_form

# Of 100. Under the same heading a small likeness is enough, as the owner sees both side by side.
_ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 60, 85


class Seen:
    """Items are known by their position in `items`."""

    def __init__(self, change: Change, source_id: str, items: Sequence[Item]) -> None:
        self._change, self._source_id, self._items = change, source_id, items
        self._ledger = change.vault.ledger
        self._before = change.tx.source_links.items_of(source_id)
        self.digests = [wording_print(self._ledger, item) for item in items]
        self._now = Counter(self.digests)
        self._memory_ids: dict[bytes, list[str]] = defaultdict(list)
        for row in self._before:
            self._memory_ids[row.digest].append(row.memory_id)
        self._vanished = [row for row in self._before if row.digest not in self._now]
        self._by_slot = {row.slot: row.memory_id for row in self._vanished if row.slot}
        self._succeeded: set[str] = set()
        self._arrived: dict[int, str] = {}

    def knows(self, position: int) -> bool:
        """The same words can stand twice, under two headings."""
        digest = self.digests[position]
        return len(self._memory_ids.get(digest, ())) >= self._now[digest]

    def forerunner(self, position: int, *, by_likeness: bool) -> Memory | None:
        """The memory that this item was before the source reworded it."""
        item = self._items[position]
        id_ = self._by_slot.get(slot_print(self._ledger, item) or b"")
        if id_ is None and by_likeness and not item.key:
            id_ = self._most_alike(item)
        if id_ is None or id_ in self._succeeded or id_ not in self._orphans:
            return None
        self._succeeded.add(id_)
        return self._orphans[id_]

    def note_arrival(self, position: int, memory_id: str) -> None:
        self._arrived[position] = memory_id

    def uncited(self) -> list[str]:
        """Memories that it repeats, whose evidence does not name it yet."""
        change, source_id = self._change, self._source_id
        cited = {one.memory_id for one in change.evidence if one.source_id == source_id}
        repeated = set(self._arrived.values()) - cited
        sources = change.tx.provenance.sources_of(repeated)
        return sorted(id_ for id_ in repeated if source_id not in sources[id_])

    def rows(self) -> list[SeenItem]:
        rows, used = [], Counter[bytes]()
        for position, (item, digest) in enumerate(zip(self._items, self.digests, strict=True)):
            earlier = self._memory_ids.get(digest, [])[used[digest] :]
            used[digest] += 1
            if memory_id := self._arrived.get(position) or next(iter(earlier), None):
                rows.append(
                    SeenItem(
                        source_id=self._source_id,
                        memory_id=memory_id,
                        digest=digest,
                        slot=slot_print(self._ledger, item),
                        gone=not holds_now(item, self._change),
                    )
                )
        left = (row for row in self._vanished if row.memory_id not in self._succeeded)
        return rows + [replace(row, gone=True) for row in left]

    @cached_property
    def _orphans(self) -> dict[str, Memory]:
        """Memories that are in use, and of which the source has no item left."""
        held = {row.memory_id for row in self._before if row.digest in self._now}
        found = self._change.tx.memories.get({row.memory_id for row in self._vanished} - held)
        return {id_: memory for id_, memory in found.items() if memory.status in LIVE_STATUSES}

    @cached_property
    def _orphans_by_place(self) -> dict[str | None, dict[str, str]]:
        evidence = self._change.tx.provenance.evidence_for(self._orphans)
        places: dict[str | None, dict[str, str]] = defaultdict(dict)
        for id_, memory in self._orphans.items():
            for cited in evidence[id_]:
                if cited.source_id == self._source_id:
                    places[cited.source_ref][id_] = normal_form(memory.statement)
        return places

    @cached_property
    def _all_orphans(self) -> dict[str, str]:
        return {id_: normal_form(memory.statement) for id_, memory in self._orphans.items()}

    def _most_alike(self, item: Item) -> str | None:
        wording = normal_form(item.proposal.statement)
        for choices, cutoff in (
            (self._orphans_by_place.get(item.proposal.source_ref, {}), _ALIKE_IN_PLACE),
            (self._all_orphans, _ALIKE_ELSEWHERE),
        ):
            ranked = process.extract(wording, choices, scorer=fuzz.ratio, score_cutoff=cutoff)
            for _, _, id_ in ranked:
                if id_ not in self._succeeded and self._about_the_same(item, self._orphans[id_]):
                    return id_
        return None

    def _about_the_same(self, item: Item, memory: Memory) -> bool:
        entities = self._change.tx.entities.family(memory.entity_ids)
        names = {identity(name) for one in entities for name in (one.name, *one.aliases)}
        subject, project = item.proposal.subject, item.proposal.project
        return all(identity(name) in names for name in (subject and subject.name, project) if name)


def holds_now(item: Item, change: Change) -> bool:
    end = item.proposal.expires
    return item.proposal.in_use and not (end and has_passed(end, change.now))
