"""What the ids in the log stand for today. The log itself holds no text."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from app.exchange.sources import source_name
from app.forgetting.receipts import Receipt, receipts
from app.forgetting.tombstones import erased_ids_by_erasure
from app.translation import tr
from store.errors import DamagedVaultError, StorageError
from store.records import Entity
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Actor

_ACTORS: dict[str, str] = {Actor.OWNER: tr("You"), Actor.MEMLENS: "Memlens"}


@dataclass(frozen=True, slots=True)
class Named:
    """The records behind one entry's ids."""

    memory_ids: list[str]
    entities: list[Entity]
    milestones: list[str]
    files: list[str]
    agent_ids: list[str]
    conversations: int
    # For each id that was forgotten: whether it is known to have been a memory's.
    forgotten: list[bool]


class Names:
    """Looks up the ids of many entries at once."""

    def __init__(self, vault: Vault, tx: Transaction, ids: Collection[str]) -> None:
        self._vault, self._tx = vault, tx
        self._memory_ids = tx.memories.existing(ids)
        rest = set(ids) - self._memory_ids
        self._stands_for = defaultdict(list)
        for id_, other in tx.activity.search.stood_for(rest):
            self._stands_for[id_].append(other)
        others = {other for found in self._stands_for.values() for other in found}
        self._memory_ids |= tx.memories.existing(others)
        self._entities = tx.entities.get(rest | others)
        self._conversations = tx.activity.search.conversations_among(rest)
        self._milestones = tx.provenance.milestones()
        self._sources = tx.provenance.sources()
        self._agents = tx.provenance.agents()
        known = (self._stands_for, self._entities, self._conversations)
        self._gone = rest.difference(*known, self._milestones, self._sources, self._agents)

    def of(self, ids: Collection[str]) -> Named:
        meant = dict.fromkeys(other for id_ in ids for other in self._stands_for.get(id_, (id_,)))
        gone = [id_ for id_ in meant if id_ in self._gone]
        return Named(
            [id_ for id_ in meant if id_ in self._memory_ids],
            [self._entities[id_] for id_ in meant if id_ in self._entities],
            [self._milestones[id_].name for id_ in meant if id_ in self._milestones],
            [source_name(self._sources[id_]) for id_ in meant if id_ in self._sources],
            [id_ for id_ in meant if id_ in self._agents],
            len(self._conversations.intersection(meant)),
            [self._forgotten[id_] for id_ in gone if id_ in self._forgotten],
        )

    def actor(self, actor: str) -> str:
        agent = self._agents.get(actor)
        return agent.name if agent else _ACTORS.get(actor, tr("Someone unknown"))

    def statement(self, memory_id: str) -> str:
        return self._tx.memories.get([memory_id])[memory_id].statement

    def merged_into(self, entity: Entity) -> Entity | None:
        return self._tx.entities.get([entity.merged_into or ""]).get(entity.merged_into or "")

    def receipt_at(self, erased_at: datetime | None) -> Receipt | None:
        """None also when a clock that stood still leaves several to choose from."""
        found = [one for one in self._receipts if one.erased_at == erased_at]
        return found[0] if len(found) == 1 else None

    @cached_property
    def _receipts(self) -> list[Receipt]:
        # Trouble with the ledger is the doctor's to report: the log can be read without it.
        with suppress(DamagedVaultError, StorageError):
            return receipts(self._vault)
        return []

    @cached_property
    def _forgotten(self) -> dict[str, bool]:
        mixed = {
            one.id for one in self._receipts if one.entities or one.sources or one.conversations
        }
        with suppress(DamagedVaultError, StorageError):
            erased = erased_ids_by_erasure(self._vault).items()
            return {
                id_: erasure not in mixed for erasure, ids in erased for id_ in ids & self._gone
            }
        return {}
