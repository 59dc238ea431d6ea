"""The way in for whatever can use meaning, and must work without it."""

from typing import TYPE_CHECKING

from app.meaning.errors import ModelError
from app.meaning.loading import load_model
from store.transaction import Transaction

if TYPE_CHECKING:
    from app.meaning.finding import Meaning


def meaning_of(tx: Transaction) -> "Meaning | None":
    """None while search by meaning is off, or its model cannot be loaded."""
    if not (chosen := tx.meaning_models.chosen()):
        return None
    try:
        model = load_model(chosen)
    except ModelError:
        return None
    from app.meaning.finding import Meaning

    return Meaning(tx, model)


def let_go_of_dropped_vectors(tx: Transaction) -> None:
    """A search does so anyway; this is for a process in which nobody is searching."""
    for table in (tx.memory_vectors, tx.message_vectors):
        if matrix := tx.held.get(table.table.name):
            matrix.let_go_if_outdated(table)
