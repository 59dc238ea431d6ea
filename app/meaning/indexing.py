"""Makes the vectors that are due. No lock is held while the model works."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from app.conversations.gating import PassageGate
from app.meaning.errors import ModelError
from app.meaning.gist import gists
from app.meaning.loading import load_model
from app.meaning.parts import Passage, passages_of
from app.progress import Progress
from store.tables.vectors import Part, Vectors
from store.transaction import Transaction
from store.vault import Vault

if TYPE_CHECKING:
    from app.meaning.model import Model

STAGE = "Reading for search by meaning"
_BATCH = 200


@dataclass(slots=True)
class Indexed:
    made: int = 0
    # They stay due, and are tried again.
    failed: int = 0


def catch_up(vault: Vault, progress: Progress | None = None) -> Indexed:
    """Tries each due record once, newest first. Cancelling keeps the batches that are stored."""
    progress, indexed = progress or Progress(), Indexed()
    with vault.read() as tx:
        total = tx.memory_vectors.backlog().due + tx.message_vectors.backlog().due
    for of_messages in (False, True) if total else ():
        below = None
        while due := _next_batch(vault, below, of_messages=of_messages):
            model, texts = due
            made = {}
            for ticket, passages in texts.items():
                done = indexed.made + indexed.failed
                progress.report(STAGE, done, max(total, done + 1))
                try:
                    made[ticket] = _parts(model, passages)
                    indexed.made += 1
                except ModelError:
                    indexed.failed += 1
            with vault.write(quietly=True) as tx:
                _table(tx, of_messages).store(made)
                _table(tx, of_messages).note_failures(texts.keys() - made.keys())
            below = min(texts)
    return indexed


def _table(tx: Transaction, of_messages: bool) -> Vectors:
    return tx.message_vectors if of_messages else tx.memory_vectors


def _next_batch(
    vault: Vault, below: int | None, *, of_messages: bool
) -> "tuple[Model, dict[int, list[Passage]]] | None":
    with vault.read() as tx:
        chosen, due = tx.meaning_models.chosen(), _table(tx, of_messages).due(_BATCH, below=below)
        if not (chosen and due):
            return None
        if of_messages:
            gate = PassageGate(tx)
            texts = {one.ticket: passages_of(one.text, gate) for one in due}
        else:
            said = gists(tx, tx.memories.get(one.id for one in due).values())
            texts = {one.ticket: [Passage(said[one.id])] for one in due}
    return load_model(chosen), texts


def _parts(model: "Model", passages: Sequence[Passage]) -> list[Part]:
    from store.vector_matrix import pack

    return [Part(pack(model.vector(one.text)), one.sensitive) for one in passages]
