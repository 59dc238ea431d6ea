"""What approving one card does to its rivals, to who may read it, and to the other cards."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from app.beliefs.change import Change
from app.beliefs.lifecycle import believe, supersede
from app.review.rivals import Comparer, standing_rivals
from store.ids import new_id
from store.records import Memory
from store.tables.conflicts import Conflict
from store.vocabulary import Action, Flag, Status


class Approval:
    def __init__(self, change: Change, *, keep_both: bool, replace_rivals: bool) -> None:
        self._change = change
        self._keep_both = keep_both
        self._replace_rivals = replace_rivals
        self._comparer = Comparer(change.tx)

    def approve(self, memory: Memory) -> None:
        change = self._change
        if self._keep_both:
            self._let_stand(memory, self._rivals(memory))
            memory = change.revise(memory, replaces_id=None)
        elif self._replace_rivals:
            rivals = self._rivals(memory)
            for rival in rivals:
                supersede(change, rival, memory)
            first = memory.replaces_id or next((rival.id for rival in rivals), None)
            memory = change.revise(memory, replaces_id=first)
        elif memory.flags:
            # In case an earlier "keep both" was undone.
            pairs = change.tx.conflicts.involving([memory.id])
            change.tx.conflicts.settle((pair.id for pair in pairs if pair.settled_at), None)
        believe(change, memory)

    def _rivals(self, memory: Memory) -> list[Memory]:
        rivals = map(
            self._change.memories.latest, standing_rivals(self._change.tx, memory, self._comparer)
        )
        return [rival for rival in rivals if rival.status is Status.CURRENT]

    def _let_stand(self, memory: Memory, rivals: Iterable[Memory]) -> None:
        change = self._change
        pairs = {
            one.opposite(memory.id): one.id for one in change.tx.conflicts.involving([memory.id])
        }
        for rival in rivals:
            if rival.id in pairs:
                change.tx.conflicts.settle([pairs[rival.id]], change.now)
            else:
                pair = Conflict(
                    id=new_id(), memory_id=memory.id, other_memory_id=rival.id, raised_at=change.now
                )
                change.conflicts.append(replace(pair, settled_at=change.now))


def new_people_in(memories: Iterable[Memory]) -> set[str]:
    new = (one for one in memories if Flag.NEW_PERSON in one.flags)
    return {id_ for one in new for id_ in (one.subject_id, one.object_id) if id_}


def stop_asking_about(change: Change, person_ids: Collection[str]) -> None:
    """The owner is asked once per person, so the cards that still wait lose that flag."""
    if not person_ids:
        return
    tx = change.tx
    family = tx.entities.family_ids(person_ids)
    for stored in tx.memories.get(tx.memories.ids_about(family, Status.PENDING)).values():
        memory = change.memories.latest(stored)
        people = {memory.subject_id, memory.object_id} - {None}
        if Flag.NEW_PERSON in memory.flags and people <= family:
            flags = tuple(flag for flag in memory.flags if flag is not Flag.NEW_PERSON)
            change.revise(memory, Action.ACCEPT_PERSON, flags=flags)
