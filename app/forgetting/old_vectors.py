"""The vectors that an erasure drops, and the surviving records that rightly have the same."""

from collections.abc import Collection
from dataclasses import replace

from app.forgetting.plan import Plan
from app.forgetting.rows import restated
from app.meaning.remaking import vectors_made_of
from store.needles import Needles
from store.tables.stored_vectors import stored_vectors
from store.transaction import Transaction
from store.vector_marks import MarkFinder, marks_of


def losing_vectors(tx: Transaction, plan: Plan) -> frozenset[str]:
    """The memories and messages that go, or get other words."""
    toll = plan.messages
    return plan.doomed.memories.union(restated(tx, plan), toll.erased_ids, toll.cut_ids)


def with_vectors(tx: Transaction, plan: Plan, elsewhere: Collection[str] = ()) -> Plan:
    """Adds them to the needles. `elsewhere` are the marks from another copy of the database."""
    losing = losing_vectors(tx, plan)
    going = (one for shelf in (tx.memory_vectors, tx.message_vectors) for one in shelf.of(losing))
    marks = frozenset(elsewhere).union(*(marks_of(vector) for _, vector in going))
    needles = allow_for_twins(tx, replace(plan.needles, vectors=marks), losing)
    return replace(plan, needles=needles)


def allow_for_twins(tx: Transaction, needles: Needles, ignoring: Collection[str] = ()) -> Needles:
    """Bo's "keeps bees" has the bytes of Ida's. Only the model can tell that from a stray copy."""
    marks, finder = set(needles.vectors), MarkFinder(needles.vectors)
    for table in stored_vectors(tx):
        for id_, held in table.holding(finder).items():
            if id_ not in ignoring and held & marks:
                for vector in vectors_made_of(tx, id_):
                    marks -= finder.found(vector)
    return replace(needles, vectors=frozenset(marks))


def drop_stray_copies(tx: Transaction, needles: Needles) -> None:
    """A record that had one gets a vector of its own words."""
    finder = MarkFinder(needles.vectors)
    for table in stored_vectors(tx):
        table.shelf.outdate(table.holding(finder))
