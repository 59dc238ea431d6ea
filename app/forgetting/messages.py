"""What an erasure does to conversations: the messages that go or are cut, and their index."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from app.forgetting.passages import BLANK
from app.review.detectors import sentences
from store.tables.eraser import Cell, Doomed
from store.tables.message_index import stems_of
from store.tables.messages import StoredMessage
from store.transaction import Transaction
from store.words import normal_form

Rewrites = Mapping[Cell, tuple[str, ...] | None]


@dataclass(frozen=True, slots=True)
class Toll:
    conversation_ids: list[str]
    erased_ids: list[str]
    # Each message that stays but loses words, as it is now, with its new text.
    cut: list[tuple[StoredMessage, str]]

    @property
    def cut_ids(self) -> list[str]:
        return [message.id for message, _ in self.cut]

    def cut_sentences(self) -> Iterator[str]:
        for message, text in self.cut:
            left = {normal_form(text[start:end]) for start, end in sentences(text)}
            before = (message.content[start:end] for start, end in sentences(message.content))
            yield from (one for one in before if normal_form(one) not in left)


def words_of_forgotten_speakers(rewrites: Rewrites) -> dict[Cell, tuple[str, ...]]:
    """What a forgotten person wrote is about them, whether or not it has their name."""
    named = (cell for cell in rewrites if (cell.table, cell.column) == ("messages", "speaker"))
    return {replace(cell, column="content"): (BLANK,) for cell in named}


def toll_of(tx: Transaction, doomed: Doomed, rewrites: Rewrites) -> Toll:
    conversation_ids = tx.eraser.conversation_ids(doomed)
    erased = tx.messages.ids_in(conversation_ids)
    texts = {cell: new[0] for cell, new in rewrites.items() if new and cell.column == "content"}
    going = set(conversation_ids)
    cut = [
        (message, texts[cell])
        for cell, message in tx.messages.at(texts).items()
        if message.conversation_id not in going
    ]
    return Toll(conversation_ids, erased, cut)


def terms_that_stay(tx: Transaction, toll: Toll, terms: Collection[str]) -> set[str]:
    """Those that other messages are indexed by: a forgotten "hoped" leaves their "hoping"."""
    leaving = tx.message_index.terms_of([*toll.erased_ids, *toll.cut_ids])
    own = Counter(term for entry in leaving for term in entry)
    overall = tx.message_index.document_counts(terms)
    staying = {term for term, count in overall.items() if count > own[term]}
    return staying.union(*(stems_of(text) for _, text in toll.cut))
