"""Makes the vectors that are due. No lock is held while the model works."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING

from app.conversations.gating import PassageGate
from app.meaning.errors import ModelError
from app.meaning.gist import gists
from app.meaning.loading import load_model
from app.meaning.parts import Passage, passages_of
from app.progress import Progress
from app.translation import tr
from store.errors import StorageError, VaultBusyError
from store.tables.vectors import Backlog, ChosenModel, Due, Part, Vectors
from store.transaction import Transaction
from store.vault import Vault

if TYPE_CHECKING:
    from app.meaning.model import Model

STAGE = tr("Reading for search by meaning")


class Shelf(Enum):
    """With the size of a batch: a message has up to twelve parts."""

    MEMORIES = 200
    MESSAGES = 40

    @property
    def few(self) -> int:
        """As many as an answer to an agent can wait for."""
        return self.value // 5

    def table(self, tx: Transaction) -> Vectors:
        return tx.message_vectors if self is Shelf.MESSAGES else tx.memory_vectors


@dataclass(slots=True)
class Indexed:
    made: int = 0
    # They stay due, and are tried again.
    failed: int = 0


class Round:
    """Goes through what is due, newest first, a batch at a time. It keeps no text in between."""

    def __init__(
        self, vault: Vault, *, retry: bool, shelves: Sequence[Shelf] = tuple(Shelf)
    ) -> None:
        self._vault, self._retry, self._shelves = vault, retry, shelves
        self._below: dict[Shelf, int] = {}
        self.indexed = Indexed()

    def step(self, before_each: Callable[[], None] = lambda: None, most: int | None = None) -> bool:
        """False when nothing was left."""
        return any(self._batch(one, most or one.value, before_each) for one in self._shelves)

    def _batch(self, shelf: Shelf, most: int, before_each: Callable[[], None]) -> bool:
        with self._vault.read() as tx:
            chosen = tx.meaning_models.chosen()
            due = shelf.table(tx).due(most, below=self._below.get(shelf), retry=self._retry)
            if not (chosen and due):
                return False
            texts = _passages(tx, shelf, due)
        model, made = load_model(chosen), {}
        for ticket, passages in texts.items():
            before_each()
            try:
                made[ticket] = _parts(model, passages)
                self.indexed.made += 1
            except ModelError:
                self.indexed.failed += 1
        with self._vault.write(quietly=True) as tx:
            shelf.table(tx).store(made)
            shelf.table(tx).note_failures(texts.keys() - made.keys())
        # Otherwise what fails drops out by itself, and what has just been written goes first.
        if self._retry:
            self._below[shelf] = min(texts)
        return True


def backlog(tx: Transaction, shelves: Sequence[Shelf] = tuple(Shelf)) -> Backlog:
    each = [shelf.table(tx).backlog() for shelf in shelves]
    return Backlog(sum(one.due for one in each), sum(one.failed for one in each))


def catch_up(
    vault: Vault, progress: Progress | None = None, shelves: Sequence[Shelf] = tuple(Shelf)
) -> Indexed:
    """Tries each due record once. Cancelling keeps the batches that are stored."""
    progress, round_ = progress or Progress(), Round(vault, retry=True, shelves=shelves)
    with vault.read() as tx:
        total = backlog(tx, shelves).due

    def report() -> None:
        done = round_.indexed.made + round_.indexed.failed
        progress.report(STAGE, done, max(total, done + 1))

    while total and round_.step(report):
        pass
    return round_.indexed


def prepare(vault: Vault, shelves: Sequence[Shelf] = tuple(Shelf)) -> dict[Shelf, int]:
    """Loads the model, so that no transaction waits for it, and counts what is due.

    Empty while search by meaning is off.
    """
    with vault.read() as tx:
        if not (chosen := tx.meaning_models.chosen()):
            return {}
        due = {shelf: shelf.table(tx).backlog().due for shelf in shelves}
    load_model(chosen)
    return due


def count_newest(tx: Transaction, shelf: Shelf) -> int:
    """For `read_newest`, which needs to know no more than whether they are few."""
    return shelf.table(tx).untried(shelf.few + 1)


def read_newest(vault: Vault, chosen: ChosenModel, shelf: Shelf | None, waiting: int) -> None:
    """Before an agent is answered: loads the model, and makes what was just written findable."""
    with suppress(ModelError, StorageError, VaultBusyError):
        load_model(chosen)
        if shelf and waiting:
            # Behind a large import, every answer would otherwise pay for a full helping.
            most = shelf.few if waiting <= shelf.few else shelf.few // 5
            Round(vault, retry=False, shelves=[shelf]).step(most=most)


def _passages(tx: Transaction, shelf: Shelf, due: Sequence[Due]) -> dict[int, list[Passage]]:
    if shelf is Shelf.MESSAGES:
        gate = PassageGate(tx)
        return {one.ticket: passages_of(one.text, gate) for one in due}
    said = gists(tx, tx.memories.get(one.id for one in due).values())
    return {one.ticket: [Passage(said[one.id])] for one in due}


def _parts(model: "Model", passages: Sequence[Passage]) -> list[Part]:
    from store.vector_matrix import pack

    return [Part(pack(model.vector(one.text)), one.sensitive) for one in passages]
