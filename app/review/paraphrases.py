"""Finds the waiting proposals that say the same in other words. It only arranges them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from app.meaning.access import meaning_of
from app.meaning.gist import names_of
from app.progress import Progress
from app.review.likeness.rewording import CLOSE, Said
from app.search.browse import Listing
from app.translation import tr
from store.records import Memory
from store.tables.conditions import InScope, clause
from store.tables.filing import with_subject
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Flag, Status
from store.words import identity

if TYPE_CHECKING:
    from app.meaning.comparing import Comparing
    from app.meaning.finding import Vector

# From the top of the inbox. The others have their turn as these are decided.
MOST_COMPARED = 1_000
_WAITING_EACH, _CURRENT_EACH = 20, 5
# Each of these asks a question of its own, which another card cannot answer.
_APART = frozenset(
    {Flag.REPLACES, Flag.CONFLICT, Flag.CLASH, Flag.STALE, Flag.WHICH_PERSON, Flag.SECRET}
)


class Wording(NamedTuple):
    id: str
    statement: str
    revision: int


@dataclass(frozen=True, slots=True)
class Paraphrases:
    # Each proposal of a group, to the whole group in the inbox's order.
    groups: dict[str, tuple[Wording, ...]] = field(default_factory=dict)
    # Each proposal that restates a current memory, to that memory.
    restated: dict[str, Wording] = field(default_factory=dict)

    def others(self, memory_id: str) -> list[Wording]:
        return [one for one in self.groups.get(memory_id, ()) if one.id != memory_id]

    def repeats(self, ids: Sequence[str]) -> set[str]:
        """Those that restate a current memory, or an earlier one of these."""
        found, seen = set(), set[str]()
        for id_ in ids:
            if id_ in self.restated or any(one.id in seen for one in self.others(id_)):
                found.add(id_)
            seen.add(id_)
        return found

    def among(self, ids: Sequence[str]) -> "Paraphrases":
        """Without the proposals that no longer wait."""
        left = set(ids)
        groups = {
            id_: tuple(one for one in group if one.id in left)
            for id_, group in self.groups.items()
            if id_ in left
        }
        return Paraphrases(
            {id_: group for id_, group in groups.items() if len(group) > 1},
            {id_: one for id_, one in self.restated.items() if id_ in left},
        )

    def arranged(self, listing: Listing) -> Listing:
        """Each group stands where its first card stood. No card leaves its part of the inbox."""
        if not self.groups:
            return listing
        ids: list[str] = []
        for part in _parts(listing):
            here = set(part)
            gathered = ([id_, *(one.id for one in self.others(id_))] for id_ in part)
            ids += dict.fromkeys(id_ for some in gathered for id_ in some if id_ in here)
        return replace(listing, ids=ids)


def find_paraphrases(
    vault: Vault, listing: Listing, progress: Progress | None = None
) -> Paraphrases:
    """Among the cards of a listing of the inbox. None without the sentence model."""
    found = Paraphrases()
    with vault.read() as tx:
        if not (listing.ids and (meaning := meaning_of(tx))):
            return found
        from app.meaning.comparing import Comparing

        stored = tx.memories.get(listing.ids[:MOST_COMPARED])
        waiting = [stored[id_] for id_ in listing.ids[:MOST_COMPARED] if id_ in stored]
        # Only the later of two that clash is flagged.
        pairs = (one for one in tx.conflicts.involving(stored) if not one.settled_at)
        disputed = {id_ for one in pairs for id_ in (one.memory_id, one.other_memory_id)}
        waiting = [one for one in waiting if _may_be_grouped(one) and one.id not in disputed]
        comparing = Comparing(tx, meaning)
        vectors = comparing.vectors(waiting)
        part_of = {id_: at for at, part in enumerate(_parts(listing)) for id_ in part}
        shelves = _by_filing(tx, [one for one in waiting if one.id in vectors])
        for done, shelf in enumerate(shelves):
            # At each, as the window gives up on this whenever a card is decided.
            (progress or Progress()).report(tr("Comparing"), done, len(shelves))
            own = [vectors[one.id] for one in shelf.waiting]
            for group in shelf.groups(own, part_of):
                found.groups.update(dict.fromkeys((one.id for one in group), group))
            found.restated.update(shelf.restated(own, comparing))
    return found


def _parts(listing: Listing) -> list[list[str]]:
    parts = [listing.ids[one.start : one.start + one.count] for one in listing.groups]
    return parts or [listing.ids]


def _may_be_grouped(memory: Memory) -> bool:
    contested = memory.replaces_id or not _APART.isdisjoint(memory.flags)
    return memory.status is Status.PENDING and not contested


def _by_filing(tx: Transaction, waiting: Sequence[Memory]) -> list["_Shelf"]:
    resolved = tx.entities.resolve({id_ for one in waiting for id_ in one.entity_ids})
    merged: dict[str | None, str] = {id_: one.id for id_, one in resolved.items()}
    filed = defaultdict(list)
    for one in waiting:
        filed[merged.get(one.subject_id), merged.get(one.project_id)].append(one)
    return [_Shelf(tx, *filing, own) for filing, own in filed.items()]


class _Shelf:
    """The proposals about one person, in one project."""

    def __init__(
        self, tx: Transaction, subject_id: str | None, project_id: str | None, waiting: list[Memory]
    ) -> None:
        self._tx, self.waiting = tx, waiting
        subjects, projects = (
            tx.entities.family([id_]) if id_ else [] for id_ in (subject_id, project_id)
        )
        self._names = names_of((*subjects, *projects))
        self._subject_ids = {one.id for one in subjects}
        self._scope = InScope(frozenset(one.id for one in projects))
        self._said: dict[str, Said] = {}

    def groups(
        self, vectors: Sequence["Vector"], part_of: dict[str, int]
    ) -> Iterator[tuple[Wording, ...]]:
        """Every two in a group are alike, so that no chain leads from a claim to its opposite."""
        from app.meaning.comparing import each_with_each

        waiting, closeness, taken = self.waiting, each_with_each(vectors), set[int]()

        def fits(one: int, other: int) -> bool:
            first, second = waiting[one], waiting[other]
            return (
                part_of[first.id] == part_of[second.id]
                and first.sensitive == second.sensitive
                and self._alike(first, second, float(closeness[one, other]))
            )

        for first, scores in enumerate(closeness):
            if first in taken:
                continue
            group = [first]
            for other in (-scores).argsort(kind="stable")[: _WAITING_EACH + 1].tolist():
                if other > first and other not in taken and all(fits(at, other) for at in group):
                    group.append(other)
            if len(group) > 1:
                taken.update(group)
                yield tuple(_wording(waiting[at]) for at in sorted(group))

    def restated(
        self, vectors: Sequence["Vector"], comparing: "Comparing"
    ) -> Iterator[tuple[str, Wording]]:
        where = (with_subject(self._subject_ids), clause(self._scope), clause(Status.CURRENT))
        nearest = comparing.nearest(vectors, where, _CURRENT_EACH, CLOSE)
        current = self._tx.memories.get({one.id for own in nearest for one in own})
        for memory, own in zip(self.waiting, nearest, strict=True):
            alike = (one for one in own if self._alike(memory, current[one.id], one.closeness))
            if closest := next(alike, None):
                yield memory.id, _wording(current[closest.id])

    def _alike(self, one: Memory, other: Memory, closeness: float) -> bool:
        return (
            closeness >= CLOSE
            and _particulars(one) == _particulars(other)
            and self._read(one).is_reworded_by(self._read(other), closeness)
        )

    def _read(self, memory: Memory) -> Said:
        if memory.id not in self._said:
            self._said[memory.id] = Said(memory.statement, self._names)
        return self._said[memory.id]


def _particulars(memory: Memory) -> tuple[object, ...]:
    """What a memory says beside its statement."""
    return (
        identity(memory.value or ""),
        {identity(case.text) for case in memory.exceptions},
        (memory.certainty, memory.object_id, memory.link),
        (memory.valid_until, memory.expires, memory.milestone_id),
    )


def _wording(memory: Memory) -> Wording:
    return Wording(memory.id, memory.statement, memory.revision)
