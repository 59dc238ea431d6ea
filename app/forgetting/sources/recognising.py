"""Tells which of a source's items an erasure forgot, and which only have the same words."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from functools import cache

from app.beliefs.names import OWNER_NAME, is_owner_name, references
from app.exchange.reading import Item
from app.forgetting.sources.likeness import Likeness
from app.forgetting.sources.marks import digest_of, rewording_mark, slot_of
from app.forgetting.sources.trail import Trail
from app.forgetting.target import all_names
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from app.translation import tr
from store.vault import Vault
from store.vocabulary import EntityKind
from store.words import identity, normal_form


class Match(Enum):
    NONE = auto()
    FORGOTTEN = auto()
    # One of its earlier wordings was forgotten.
    EARLIER = auto()
    # It has the words, and the vault keeps it as another memory about nobody else.
    KEPT = auto()
    # It is very like a forgotten one, or has its id, and is no memory that the vault keeps.
    REWORDED = auto()


_FIELDS = ("subject_id", "object_id", "project_id")


@dataclass(frozen=True, slots=True, eq=False)
class _Survivor:
    # Each name with the memory's field that it fills, and its entity's kind.
    roles: frozenset[tuple[str, EntityKind, str]]
    refs: frozenset[str]
    has_subject: bool

    def has_names_of(self, item: Item) -> bool:
        return {name for _, _, name in self.roles}.issuperset(map(identity, _names(item)))

    def has_roles_of(self, item: Item) -> bool:
        """The person Ida is not the project "ida"."""
        refs = references(item.proposal).items()
        return self.roles.issuperset((f, ref.kind, identity(ref.name)) for f, ref in refs if ref)


@dataclass(frozen=True, slots=True)
class Recogniser:
    vault: Vault
    tombstones: Tombstones
    erased_at: datetime
    # The erasure took people, projects or things too.
    took_names: bool

    def matches(self, items: Sequence[Item], progress: Progress) -> list[Match]:
        found = [self._match(item) for item in progress.over(tr("Looking in the source"), items)]
        alike = [item for item, one in zip(items, found, strict=True) if one is not Match.NONE]
        survivors = self._survivors(item.proposal.statement for item in alike)
        claimed = {
            other
            for item in alike
            for other in survivors.get(normal_form(item.proposal.statement), ())
            if other.has_roles_of(item)
        }
        return [
            one if one is Match.NONE else self._unless_surviving(item, one, survivors, claimed)
            for item, one in zip(items, found, strict=True)
        ]

    def reworded(
        self, items: Iterable[Item], trail: Trail, source_id: str, progress: Progress
    ) -> set[int]:
        """The `id` of each that was a forgotten memory before someone changed its words."""
        likeness = Likeness(trail.statements, cache(lambda word: self._is_name(word, trail)))
        alike = [
            item
            for item in progress.over(tr("Looking in the source"), list(items))
            if self.tombstones.buries(rewording_mark(self.vault, item))
            or (trail.slots and (source_id, slot_of(self.vault, item)) in trail.slots)
            or any(self.covers(item, one) for one in likeness.retold_by(item.proposal.statement))
        ]
        if not alike:
            return set()
        survivors = self._survivors(item.proposal.statement for item in alike)
        with self.vault.read() as tx:
            seen = tx.source_links.items_of(source_id)
        # The owner may have edited the memory that an item gave.
        kept = {row.digest for row in seen if row.memory_id not in self.tombstones.ids}
        return {
            id(item)
            for item in alike
            if normal_form(item.proposal.statement) not in survivors
            and digest_of(self.vault, item) not in kept
        }

    def names_in_use(self, words: Iterable[str]) -> set[str]:
        """Those that are a name that the vault keeps, or a part of one."""
        with self.vault.read() as tx:
            return {
                word
                for word in words
                for one in (*tx.entities.named(word), *tx.entities.named_in_part(word))
                if one.id not in self.tombstones.ids
            }

    def _is_name(self, word: str, trail: Trail) -> bool:
        return any(word in name.split() for name in trail.names) or bool(self.names_in_use([word]))

    def is_gone(self, name: str) -> bool:
        if not self.took_names or is_owner_name(name):
            return False
        with self.vault.read() as tx:
            return all(one.id in self.tombstones.ids for one in tx.entities.named(name))

    def covers(self, item: Item, statement: str) -> bool:
        """Whether the statement was forgotten, when said of whom the item is about."""
        if self.tombstones.covers(statement, _names(item)):
            return True
        # Whom free text is about was settled in the vault, so the file cannot say.
        return not item.proposal.subject and self.tombstones.was_imported(statement)

    def _match(self, item: Item) -> Match:
        if self.covers(item, item.proposal.statement) or self._gave_erased_memory(item):
            return Match.FORGOTTEN
        earlier = item.proposal.past.wordings if item.proposal.past else ()
        return Match.EARLIER if any(self.covers(item, w.statement) for w in earlier) else Match.NONE

    def _gave_erased_memory(self, item: Item) -> bool:
        return self.tombstones.buries(digest_of(self.vault, item))

    def _unless_surviving(
        self,
        item: Item,
        match: Match,
        survivors: Mapping[str, list[_Survivor]],
        claimed: set[_Survivor],
    ) -> Match:
        """Forgetting that Ida "keeps bees" leaves Bo's bees in the file too."""
        proposal, covers = item.proposal, self.tombstones.covers
        names = _names(item)
        by_name = covers(proposal.statement, names) and not covers(proposal.statement, ())
        for other in survivors.get(normal_form(proposal.statement), ()):
            if names and not item.free_text:
                if other.has_roles_of(item):
                    return Match.NONE
                # The owner may have made a thing a person since.
                is_free = other not in claimed and not self._gave_erased_memory(item)
                if is_free and other.has_names_of(item):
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
            entities = tx.entities.resolve(names)
            evidence = tx.provenance.evidence_for([one.id for one in memories])
        survivors = defaultdict(list)
        for one in memories:
            roles = (
                (field, entities[id_].kind, identity(name))
                for field in _FIELDS
                if (id_ := getattr(one, field))
                for name in names[id_]
            )
            refs = (cited.source_ref for cited in evidence.get(one.id, ()))
            survivors[normal_form(one.statement)].append(
                _Survivor(
                    frozenset(roles),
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
