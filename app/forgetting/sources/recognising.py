"""Tells which of a source's items an erasure forgot, and which only have the same words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from app.beliefs.names import OWNER_NAME, is_owner_name, references
from app.exchange.reading import Item
from app.forgetting.target import all_names
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from store.vault import Vault
from store.words import identity, normal_form


class Match(Enum):
    NONE = auto()
    FORGOTTEN = auto()
    # One of its earlier wordings was forgotten.
    EARLIER = auto()
    # It has the words, and the vault keeps it as another memory about nobody else.
    KEPT = auto()


@dataclass(frozen=True, slots=True)
class _Survivor:
    names: frozenset[str]
    refs: frozenset[str]
    has_subject: bool


@dataclass(frozen=True, slots=True)
class Recogniser:
    vault: Vault
    tombstones: Tombstones
    erased_at: datetime
    # The erasure took people, projects or things too.
    took_names: bool

    def matches(self, items: Sequence[Item], progress: Progress) -> list[Match]:
        found = [self._match(item) for item in progress.over("Looking in the source", items)]
        alike = [item for item, one in zip(items, found, strict=True) if one is not Match.NONE]
        survivors = self._survivors(item.proposal.statement for item in alike)
        return [
            match if match is Match.NONE else self._unless_surviving(item, match, survivors)
            for item, match in zip(items, found, strict=True)
        ]

    def is_gone(self, name: str) -> bool:
        if not self.took_names or is_owner_name(name):
            return False
        with self.vault.read() as tx:
            return all(one.id in self.tombstones.ids for one in tx.entities.named(name))

    def _match(self, item: Item) -> Match:
        if self._covers(item, item.proposal.statement):
            return Match.FORGOTTEN
        earlier = item.proposal.past.wordings if item.proposal.past else ()
        return (
            Match.EARLIER if any(self._covers(item, w.statement) for w in earlier) else Match.NONE
        )

    def _covers(self, item: Item, statement: str) -> bool:
        if self.tombstones.covers(statement, _names(item)):
            return True
        # Whom free text is about was settled in the vault, so the file cannot say.
        return not item.proposal.subject and self.tombstones.was_imported(statement)

    def _unless_surviving(
        self, item: Item, match: Match, survivors: dict[str, list[_Survivor]]
    ) -> Match:
        """Forgetting that Ida "keeps bees" leaves Bo's bees in the file too."""
        proposal, covers = item.proposal, self.tombstones.covers
        names = _names(item)
        by_name = covers(proposal.statement, names) and not covers(proposal.statement, ())
        for other in survivors.get(normal_form(proposal.statement), ()):
            if names and not item.free_text:
                if other.names.issuperset(map(identity, names)):
                    return Match.NONE
            elif proposal.source_ref in other.refs and not by_name:
                return Match.NONE if other.has_subject else Match.KEPT
        return match

    def _survivors(self, statements: Iterable[str]) -> dict[str, list[_Survivor]]:
        """What came after the erasure is the forgotten memory brought back, and no other."""
        with self.vault.read() as tx:
            memories = [
                one
                for one in tx.memories.worded_like(statements)
                if one.id not in self.tombstones.ids and one.created_at <= self.erased_at
            ]
            names = all_names(tx, {id_ for one in memories for id_ in one.entity_ids})
            evidence = tx.provenance.evidence_for([one.id for one in memories])
        survivors = defaultdict(list)
        for one in memories:
            own = (name for id_ in one.entity_ids for name in names[id_])
            refs = (cited.source_ref for cited in evidence.get(one.id, ()))
            survivors[normal_form(one.statement)].append(
                _Survivor(
                    frozenset(map(identity, own)),
                    frozenset(filter(None, refs)),
                    one.subject_id is not None,
                )
            )
        return survivors


def _names(item: Item) -> list[str]:
    names = [ref.name for ref in references(item.proposal).values() if ref]
    if clues := item.free_text:
        names += [*clues.headings, *(ref.name for ref in clues.likely)]
    return [OWNER_NAME if is_owner_name(name) else name for name in names]
