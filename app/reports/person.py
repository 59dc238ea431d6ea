"""Gathers everything that the vault holds about one person."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from app import wording
from app.audit.copies import Sort
from app.beliefs.lookup import load_resolved_entity
from app.beliefs.views import MemoryView, describe
from app.forgetting.target import all_names
from app.progress import Progress
from app.reports.checklist import Outside, outside_files
from app.reports.mentions import Mentions, Passage, find_mentions
from app.reports.pages import render, save_page
from app.reports.readership import Access, Readership
from app.review.consent import CONSENT_WORDS
from app.translation import in_english, tr
from app.wording import Noun
from store.errors import InvalidInputError
from store.records import Entity, Memory
from store.tables.requests import ChangeRequest
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import EntityKind, Status

PLAIN_TEXT_WARNING = tr(
    "The file is not encrypted, and forgetting will not reach it. Memlens lists it among the "
    "copies outside the vault. It may name other people too, so read it before you pass it on."
)
_STATUS_ORDER = (Status.CURRENT, *(one for one in Status if one is not Status.CURRENT))


@dataclass(frozen=True, slots=True)
class Earlier:
    until: datetime
    state: Memory


@dataclass(frozen=True, slots=True)
class Held:
    memory: MemoryView
    # Oldest first.
    earlier: list[Earlier]
    requests: list[ChangeRequest]
    may_read: list[str]
    did_read: list[str]


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class PersonReport:
    made_at: datetime
    person: Entity
    other_names: list[str]
    consent: str
    # Earlier ones too, and those of pages that were merged into this one.
    notes: list[str]
    memories: list[Held]
    relations: list[Held]
    mentions: list[Passage]
    messages: list[Passage]
    checkpoints: list[Passage]
    other_records: list[Passage]
    agents: list[Access]
    files: list[Outside]

    @property
    def sensitive(self) -> int:
        return sum(held.memory.sensitive for held in (*self.memories, *self.relations))

    @property
    def counts(self) -> dict[str, int]:
        parts = ("memories", "relations", "mentions", "messages", "checkpoints", "other_records")
        return {part: len(getattr(self, part)) for part in parts}

    @property
    def extent(self) -> str:
        """Such as "4 memories, 1 relation and 9 mentions"."""
        own, relations, *elsewhere = self.counts.values()
        others = (
            (relations, Noun("relation", "relations")),
            (sum(elsewhere), Noun("mention", "mentions")),
        )
        rest = [wording.counted(count, *noun) for count, noun in others if count]
        return wording.listed([wording.memories(own), *rest])


def gather_person(vault: Vault, entity_id: str, progress: Progress | None = None) -> PersonReport:
    progress, now = progress or Progress(), vault.clock()
    with vault.read() as tx:
        person = load_resolved_entity(tx, entity_id)
        if person.kind is not EntityKind.PERSON:
            raise InvalidInputError(tr("This report can be made only about a person."))
        family = tx.entities.family([person.id])
        family_ids = {member.id for member in family}
        names = all_names(tx, [person.id])[person.id]
        ids = tx.memories.ids_about(family_ids)
        mentions = find_mentions(tx, names, family_ids, set(ids), progress)
        readership = Readership(tx, ids, mentions.memory_ids)
        held = [
            one
            for batch in progress.batches(tr("Reading the memories"), ids)
            for one in _held(tx, batch, readership, now)
        ]
        held.sort(key=lambda one: (_STATUS_ORDER.index(one.memory.status), one.memory.created_at))
        states = (person, *family, *tx.entities.earlier(family_ids))
        return PersonReport(
            made_at=now,
            person=person,
            other_names=sorted(names - {person.name}),
            consent=CONSENT_WORDS[person.consent],
            notes=list(dict.fromkeys(state.note for state in states if state.note)),
            memories=[one for one in held if not one.memory.relation],
            relations=[one for one in held if one.memory.relation],
            mentions=mentions.in_memories,
            messages=mentions.in_messages,
            checkpoints=mentions.in_checkpoints,
            other_records=mentions.elsewhere,
            agents=readership.agents,
            files=_files(tx, outside_files(vault), family, ids, mentions),
        )


def save_person_report(
    vault: Vault, entity_id: str, path: Path, progress: Progress | None = None
) -> PersonReport:
    progress = progress or Progress()
    with in_english():
        report = gather_person(vault, entity_id, progress)
    progress.report(tr("Writing the report"))
    page = render("person.html", report=report)
    progress.stop_if_cancelled()
    save_page(vault, path, page, has_contents=True)
    return report


def _held(
    tx: Transaction, ids: Sequence[str], readership: Readership, now: datetime
) -> Iterator[Held]:
    histories = tx.memories.histories(ids)
    for view in describe(tx, [states[-1] for states in histories.values()], now):
        states = histories[view.id]
        earlier = [
            Earlier(after.changed_at, before)
            for before, after in pairwise(states)
            if _wording(before) != _wording(after)
        ]
        requests = tx.requests.about(view.id)
        yield Held(
            view, earlier, requests, readership.may_read[view.id], readership.did_read[view.id]
        )


def _wording(state: Memory) -> tuple[object, ...]:
    return state.statement, state.attribute, state.value, state.exceptions, state.link


def _files(
    tx: Transaction,
    known: Sequence[Outside],
    family: Sequence[Entity],
    ids: Sequence[str],
    mentions: Mentions,
) -> list[Outside]:
    """Those that it came from, and those that were written since the first of it was stored."""
    memory_ids = [*ids, *mentions.memory_ids]
    cited = set[str | None]().union(*tx.provenance.sources_of(memory_ids).values())
    cited |= mentions.source_ids | {member.source_id for member in family}
    paths = {source.path for source in tx.provenance.sources().values() if source.id in cited}
    first = min((*(member.created_at for member in family), *mentions.stored_at))

    def concerns(file: Outside) -> bool:
        if file.kind is Sort.SOURCE:
            return file.path in paths
        return file.kind is Sort.INDEX_FILE or file.at >= first

    return list(filter(concerns, known))
