"""Finds the short echoes of a forgotten passage: "Brightwater it is" has hardly a word of it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from app.forgetting.passages import Cuts, clauses_with, said_in
from app.search.meaningful import meaningful_stems, name_stems
from store.records import Evidence, Memory
from store.tables.eraser import Doomed
from store.tables.messages import StoredMessage
from store.transaction import Transaction

_WORDS_IN_A_REPLY = 2


def cut_short_echoes(
    cuts: Cuts,
    tx: Transaction,
    doomed: Doomed,
    wordings: Sequence[Memory],
    cited: Sequence[Evidence],
) -> None:
    """In its conversation, a name that no other memory has; in the reply, also any two words."""
    going = set(tx.eraser.conversation_ids(doomed))
    sources = tx.messages.get({one.message_id for one in cited if one.message_id})
    said: dict[str, list[str]] = defaultdict(list)
    for wording in wordings:
        said[wording.id] += said_in(wording)
    told: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for one in cited:
        if (source := sources.get(one.message_id or "")) and source.conversation_id not in going:
            told[source.conversation_id][source.id] += said[one.memory_id]
    if not told:
        return
    own = Counter(term for terms in tx.index.terms_of(doomed.memories) for term in terms)
    counts = tx.index.document_counts(own)
    shared = {term for term, count in counts.items() if count > own[term]}
    shared |= _names_that_stay(tx, doomed)
    for conversation_id, by_source in told.items():
        _cut_in(cuts, tx, doomed, tx.messages.of(conversation_id), by_source, shared)


def _cut_in(
    cuts: Cuts,
    tx: Transaction,
    doomed: Doomed,
    messages: list[StoredMessage],
    by_source: dict[str, list[str]],
    shared: set[str],
) -> None:
    cells = {one.id: one.cell for one in tx.passages.messages(one.id for one in messages)}
    kept = _stems_that_stay(tx, doomed, messages[0].conversation_id)
    names = {stem for texts in by_source.values() for one in texts for stem in name_stems(one)}
    names -= shared
    asked = ""
    for message in messages:
        text = message.content
        if names:
            cuts.add(cells[message.id], text, clauses_with(text, names, kept[message.id], 1))
        if asked in by_source and not message.by_person:
            stems = meaningful_stems(by_source[asked])
            cuts.add(
                cells[message.id], text, clauses_with(text, stems, kept[asked], _WORDS_IN_A_REPLY)
            )
        if message.by_person:
            asked = message.id


def _stems_that_stay(tx: Transaction, doomed: Doomed, conversation_id: str) -> dict[str, set[str]]:
    """By message, those of the memories that go on citing it."""
    staying = [
        one for one in tx.messages.citing([conversation_id]) if one.memory_id not in doomed.memories
    ]
    memories = tx.memories.get({one.memory_id for one in staying})
    stems: dict[str, set[str]] = defaultdict(set)
    for one in staying:
        stems[one.message_id or ""] |= meaningful_stems(said_in(memories[one.memory_id]))
    return stems


def _names_that_stay(tx: Transaction, doomed: Doomed) -> set[str]:
    """To forget one thing about Ida is not to forget Ida."""
    about = {
        id_ for memory in tx.memories.get(doomed.memories).values() for id_ in memory.entity_ids
    }
    staying = tx.entities.get(about - doomed.entities).values()
    return meaningful_stems(name for one in staying for name in (one.name, *one.aliases))
