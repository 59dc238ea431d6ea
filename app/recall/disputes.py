"""Whether other memories that the caller may read say otherwise, and which side leads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.recall.doubts import certainty_of
from app.review.rivals import Comparer, outranks, same_attribute, same_value, standing_rivals
from app.search.meaningful import meaningful_stems
from store.records import Memory
from store.tables.pools import Pool
from store.transaction import Transaction
from store.vocabulary import Certainty, Status

MOST_SIDES = 6

_MOST_COMPARED = 10


@dataclass(frozen=True, slots=True, repr=False)
class Dispute:
    leader: Memory
    # Those that weigh as much as the leader, and those that give way to it.
    equals: tuple[Memory, ...] = ()
    outranked: tuple[Memory, ...] = ()


class Disputes:
    def __init__(self, tx: Transaction, pool: Pool) -> None:
        self._tx, self._pool = tx, pool
        self._comparer = Comparer(tx)
        self._replaced: dict[str, Memory | None] = {}

    def around(self, best: Memory, answers: Sequence[Memory] = ()) -> Dispute:
        """`answers` fit the question too. An import records no clash, so they are compared now."""
        leader, beaten = best, {}
        # One look-up for all, where the comparer would make one for each.
        self._comparer.names(best.entity_ids.union(*(one.entity_ids for one in answers)))
        while True:
            rivals = [one for one in self._rivals(leader, answers) if one.id not in beaten]
            stronger = next((one for one in rivals if self.beats(one, leader)), None)
            if stronger is None:
                break
            beaten[leader.id], leader = leader, stronger
        beaten |= {one.id: one for one in rivals if self.beats(leader, one)}
        beaten |= {one.id: one for one in self._retelling_the_old(leader, answers)}
        equals = [one for one in rivals if one.id not in beaten]
        return Dispute(leader, _distinct_first(equals)[: MOST_SIDES - 1], tuple(beaten.values()))

    def _rivals(self, memory: Memory, answers: Sequence[Memory]) -> list[Memory]:
        tx, comparer = self._tx, self._comparer
        pairs = tx.conflicts.involving([memory.id])
        then = self._pool.worded_at
        settled = {
            pair.opposite(memory.id)
            for pair in pairs
            if pair.settled_at and not (then and pair.settled_at > then)
        }
        others = [one for one in answers if one.id != memory.id and one.id not in settled]
        found = [
            *standing_rivals(tx, memory, comparer),
            *(one for one in others if comparer.has_other_value(memory, one)),
            *comparer.that_clash(memory, others[:_MOST_COMPARED]),
        ]
        readable = tx.recall.inside(self._pool, [one.id for one in found])
        rivals = {one.id: one for one in found if one.id in readable}
        if then:
            states = tx.memories.as_they_stood(rivals, then).values()
            return [one for one in states if comparer.disagree(memory, one)]
        return list(rivals.values())

    def beats(self, one: Memory, other: Memory) -> bool:
        one, other = (replace(side, certainty=certainty_of(side)) for side in (one, other))
        if (one.certainty is Certainty.FIRM) != (other.certainty is Certainty.FIRM):
            return one.certainty is Certainty.FIRM
        return outranks(one, other) or (not outranks(other, one) and self._overrides(one, other))

    def _overrides(self, one: Memory, other: Memory) -> bool:
        """Replacing a memory also answers the older mentions of what that memory said."""
        replaced = self._replaced_by(one)
        if replaced is None or other.created_at > one.created_at:
            return False
        if same_attribute(replaced, other):
            return same_value(replaced, other)
        return not self._comparer.that_clash(replaced, [other])

    def _replaced_by(self, memory: Memory) -> Memory | None:
        id_ = memory.replaces_id
        if id_ and id_ not in self._replaced:
            readable = self._tx.recall.inside(Pool(self._pool.within), [id_])
            self._replaced[id_] = self._tx.memories.get([id_])[id_] if readable else None
        replaced = self._replaced[id_] if id_ else None
        # One that the owner has reinstated stands on its own again.
        return None if replaced and replaced.status is Status.CURRENT else replaced

    def _retelling_the_old(self, memory: Memory, others: Sequence[Memory]) -> list[Memory]:
        """Those that say, in longer words, what this memory has replaced."""
        replaced = self._replaced_by(memory)
        old = meaningful_stems([replaced.value or replaced.statement]) if replaced else set()
        if old <= meaningful_stems([memory.statement, memory.value or ""]):
            return []
        return [
            one
            for one in others
            if one.created_at < memory.created_at and old <= meaningful_stems([one.statement])
        ]


def _distinct_first(rivals: Sequence[Memory]) -> tuple[Memory, ...]:
    """So that many mentions of one value do not crowd out another."""
    firsts = {one.value or one.statement: one for one in reversed(rivals)}
    return tuple(sorted(rivals, key=lambda one: firsts[one.value or one.statement] is not one))
