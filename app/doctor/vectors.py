"""Is there a sound vector, or a place in the queue, for each record and for nothing else?"""

from collections.abc import Iterator
from typing import NamedTuple

from app.conversations.gating import PassageGate
from app.meaning.parts import passages_of
from app.meaning.remaking import vector_width
from store.tables.stored_vectors import has_counters, reset_counters, stored_vectors
from store.tables.vectors import Vectors
from store.transaction import Transaction


class _Wrong(NamedTuple):
    shelf: Vectors
    # Ids of records.
    stray: set[str]
    missing: set[str]


def count_vectors(tx: Transaction) -> tuple[int, int, int]:
    """All, the stray and the missing."""
    wrong = list(_wrong(tx))
    return (
        sum(one.shelf.count() for one in wrong),
        sum(len(one.stray) for one in wrong),
        sum(len(one.missing) for one in wrong) + (not has_counters(tx)),
    )


def mend_vectors(tx: Transaction) -> None:
    """What was wrong is made again in the background, and found by its words until then."""
    for shelf, stray, missing in list(_wrong(tx)):
        shelf.outdate(stray | missing)
    reset_counters(tx)


def _wrong(tx: Transaction) -> Iterator[_Wrong]:
    width = vector_width(tx)
    for table in stored_vectors(tx):
        missing = set(table.overlooked())
        if missing and table.shelf is tx.message_vectors:
            gate, messages = PassageGate(tx), tx.messages.get(missing)
            missing = {id_ for id_, one in messages.items() if passages_of(one.content, gate)}
        yield _Wrong(table.shelf, table.stray(width), missing)
