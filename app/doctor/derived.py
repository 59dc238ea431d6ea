"""Does everything that is derived come from a living record, match it, and is any missing?"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.briefs.summaries import SUMMARY_LENGTH, rebuild_summaries, summary_texts
from app.conversations.gating import PassageGate
from app.conversations.repeats import KnownSecrets
from app.doctor.vectors import count_vectors, mend_vectors
from app.forgetting.turns import one_erasure_at_a_time
from app.progress import Progress
from app.search.indexing import index_entries, index_memories
from app.translation import marked, tr, translated
from store.compaction import compact
from store.errors import VaultBusyError
from store.tables.derived import Derived
from store.tables.message_index import MessageEntry, message_search
from store.tables.search_index import index_text, memory_search
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, Status
from store.words import clear_word_cache, identity, stems

MEMORY_INDEX = marked("Search index of memories")
MESSAGE_INDEX = marked("Search index of messages")
VECTORS = marked("Index for search by meaning")
SUMMARIES = marked("Summary lines")
NAMES = marked("Index of names")

_CHECKING = tr("Checking indexes and summaries")
_REBUILDING = tr("Rebuilding indexes and summaries")


@dataclass(frozen=True, slots=True)
class DerivedCheck:
    label: str
    # The entries that there are.
    checked: int
    # Those whose record is gone, or says something else.
    stray: int
    # Records that should have an entry, and have none.
    missing: int

    @property
    def ok(self) -> bool:
        return not (self.stray or self.missing)


class _Compared(NamedTuple):
    checked: int
    # Ids of records.
    differing: list[str]
    missing: list[str]


def check_derived(vault: Vault, progress: Progress | None = None) -> list[DerivedCheck]:
    """In short reads, so that an erasure need not wait. It changes nothing."""
    progress = progress or Progress()
    with vault.read() as tx:
        memory_ids, message_ids = tx.memories.all_ids(), tx.messages.all_ids()
        entity_ids = [entity.id for entity in tx.entities.all()]
    memories = _in_batches(vault, memory_ids, _compare_memories, progress)
    messages = _in_batches(vault, message_ids, _compare_messages, progress)
    lines = _in_batches(vault, entity_ids, _compare_summaries, progress)
    with vault.read() as tx:
        derived = Derived(tx.connection)
        checks = []
        for label, index, compared in (
            (MEMORY_INDEX, memory_search, memories),
            (MESSAGE_INDEX, message_search, messages),
        ):
            progress.report(_CHECKING)
            orphans, intact = derived.orphan_entries(index), derived.postings_agree(index)
            checks.append(_check(label, compared, orphans or int(not intact)))
        stored, due = Counter(derived.name_keys()), Counter(_name_keys(tx))
        return [
            *checks,
            DerivedCheck(translated(VECTORS), *count_vectors(tx)),
            _check(SUMMARIES, lines, derived.summary_lines_without_entity()),
            DerivedCheck(
                translated(NAMES), stored.total(), (stored - due).total(), (due - stored).total()
            ),
        ]


def rebuild_derived(vault: Vault, progress: Progress | None = None) -> None:
    """It loses nothing, and clears the old entries' pages from the files."""
    progress = progress or Progress()
    try:
        with one_erasure_at_a_time(vault, wait_seconds=120):
            with vault.write() as tx:
                rebuild_in(tx, progress)
                mend_vectors(tx)
                tx.activity.log(vault.clock(), Actor.OWNER, Action.REPAIR)
                tx.activity.next_generation()
            cleared = compact(vault)
    finally:
        clear_word_cache()
    if not cleared:
        raise VaultBusyError(
            tr(
                "The indexes and summaries were rebuilt, but another program is reading the vault, "
                "so their old pages are still in its log. Rebuild again when it has finished."
            )
        )


def rebuild_in(tx: Transaction, progress: Progress) -> None:
    """Entries that are right stay: a message's says what the rules hid when it came in."""
    derived = Derived(tx.connection)
    memory_ids = _wrong(tx, tx.memories.all_ids(), _compare_memories, progress)
    derived.drop_entries(memory_search, memory_ids)
    tx.index.rebuild()
    for ids in progress.batches(_REBUILDING, memory_ids):
        index_memories(tx, list(tx.memories.get(ids).values()))
    message_ids = _wrong(tx, tx.messages.all_ids(), _compare_messages, progress)
    derived.drop_entries(message_search, message_ids)
    tx.message_index.rebuild()
    for ids in progress.batches(_REBUILDING, message_ids):
        tx.message_index.add(_message_entries(tx, ids))
    derived.drop_stale_vectors()
    derived.set_name_keys(_name_keys(tx))
    derived.clear_summaries()
    for ids in progress.batches(_REBUILDING, [entity.id for entity in tx.entities.all()]):
        rebuild_summaries(tx, ids)


_Compare = Callable[[Transaction, Sequence[str]], _Compared]


def _in_batches(
    vault: Vault, all_ids: list[str], compare: _Compare, progress: Progress
) -> list[_Compared]:
    compared = []
    for ids in progress.batches(_CHECKING, all_ids):
        with vault.read() as tx:
            compared.append(compare(tx, ids))
    return compared


def _wrong(tx: Transaction, all_ids: list[str], compare: _Compare, progress: Progress) -> list[str]:
    batches = (compare(tx, ids) for ids in progress.batches(_REBUILDING, all_ids))
    return [id_ for batch in batches for id_ in batch.differing + batch.missing]


def _check(label: str, batches: list[_Compared], orphans: int) -> DerivedCheck:
    return DerivedCheck(
        translated(label),
        checked=orphans + sum(batch.checked for batch in batches),
        stray=orphans + sum(len(batch.differing) for batch in batches),
        missing=sum(len(batch.missing) for batch in batches),
    )


def _compare_memories(tx: Transaction, ids: Sequence[str]) -> _Compared:
    due = index_entries(tx, list(tx.memories.get(ids).values()))
    stored = Derived(tx.connection).entries(memory_search, ids)
    differing = [
        id_
        for id_, (statement, context) in stored.items()
        if statement != index_text(due[id_].statement)
        or set(context.split()) != set(" ".join(map(index_text, due[id_].context)).split())
    ]
    return _Compared(len(stored), differing, [id_ for id_ in due if id_ not in stored])


def _compare_messages(tx: Transaction, ids: Sequence[str]) -> _Compared:
    """Which column a word is in depends on the rules of its day, so only the words count."""
    messages = tx.messages.get(ids)
    entries = Derived(tx.connection).entries(message_search, ids)
    stored = {id_: set(" ".join(entry).split()) for id_, entry in entries.items()}
    doubtful = [id_ for id_, terms in stored.items() if terms != set(stems(messages[id_].content))]
    # Masking a secret in the middle of a word leaves pieces that the message does not have.
    differing = [
        id_
        for id_, entry in _message_entries(tx, doubtful).items()
        if stored[id_] != set(stems(" ".join(entry)))
    ]
    return _Compared(len(stored), differing, [id_ for id_ in messages if id_ not in stored])


def _message_entries(tx: Transaction, ids: Sequence[str]) -> dict[str, MessageEntry]:
    """A secret that the owner kept stays hidden also where another message repeats it."""
    gate, wanted, entries = PassageGate(tx), set(ids), {}
    for conversation_id in tx.messages.conversations_of(ids):
        messages = tx.messages.of(conversation_id)
        secrets = KnownSecrets([message.content for message in messages])
        for message in (one for one in messages if one.id in wanted):
            masked = secrets.masked(message.content)
            entry = gate.entry(masked)
            hidden = entry.sensitive if masked == message.content else message.content
            entries[message.id] = MessageEntry(entry.ordinary, hidden)
    return entries


def _compare_summaries(tx: Transaction, entity_ids: Sequence[str]) -> _Compared:
    compared, checked = _Compared(0, [], []), 0
    for entity in tx.entities.get(entity_ids).values():
        lines = tx.summaries.lines(entity.id)
        family = frozenset(() if entity.merged_into else tx.entities.family_ids([entity.id]))
        due = {
            memory.id: summary_texts(memory)
            for memory in tx.memories.get(id_ for id_, _ in lines).values()
            if memory.status is Status.CURRENT
            and not memory.sensitive
            and not family.isdisjoint(memory.entity_ids)
        }
        checked += len(lines)
        compared.differing.extend(id_ for id_, texts in lines if due.get(id_) != texts)
        if family and len(lines) < SUMMARY_LENGTH:
            compared.missing.extend(tx.listing.weightiest(family, SUMMARY_LENGTH)[len(lines) :])
    return compared._replace(checked=checked)


def _name_keys(tx: Transaction) -> set[tuple[str, str]]:
    entities = tx.entities.all()
    return {(one.id, identity(name)) for one in entities for name in (one.name, *one.aliases)}
