"""Has this arrived before? It may be stored already, or have been forgotten."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from store.records import Memory
from store.tables.memories import wording_key
from store.transaction import Transaction
from store.vocabulary import Status
from store.words import identity


class KnownMemories:
    """Loads at once whatever could be a duplicate of these statements."""

    def __init__(self, tx: Transaction, statements: Iterable[str], *, live_only: bool) -> None:
        """With `live_only`, earlier wordings and ended or rejected memories do not count."""
        states = tx.memories.worded_like(statements, ever=not live_only)
        if live_only:
            states = [one for one in states if one.status in (Status.CURRENT, Status.PENDING)]
        entity_ids = set().union(*(state.entity_ids for state in states))
        self._targets = {id_: one.id for id_, one in tx.entities.resolve(entity_ids).items()}
        self.stored_ids = {state.id for state in states}
        self._by_meaning: dict[tuple[object, ...], list[Memory]] = defaultdict(list)
        for state in states:
            self.note(state)

    def note(self, memory: Memory) -> None:
        self._by_meaning[_meaning(memory, self._targets)].append(memory)

    def duplicate_of(
        self, candidate: Memory, unless: Callable[[Memory], bool] = lambda _: False
    ) -> str | None:
        """The same words about the same entities, as firmly and with the same value."""
        alike: Sequence[Memory] = self._by_meaning.get(_meaning(candidate, self._targets), ())
        return next((one.id for one in alike if not unless(one)), None)


def _meaning(memory: Memory, targets: Mapping[str, str]) -> tuple[object, ...]:
    ids = (memory.subject_id, memory.object_id, memory.project_id)
    return (
        wording_key(memory.statement),
        *[id_ and targets.get(id_, id_) for id_ in ids],
        identity(memory.attribute) if memory.attribute else "",
        identity(memory.value) if memory.value else "",
        memory.certainty,
    )
