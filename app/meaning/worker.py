"""Keeps a vault's vectors up to date in the background, for the window and for `serve`."""

import atexit
import logging
import threading
import time
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass, replace
from weakref import WeakSet

from app.meaning.access import let_go_of_dropped_vectors
from app.meaning.errors import ModelError
from app.meaning.indexing import Round, Shelf, backlog
from app.meaning.loading import forget_failures, load_model
from app.progress import Progress
from app.translation import tr
from store.errors import CancelledError, MemlensError, VaultBusyError, VaultLockedError
from store.locks import file_lock
from store.tables.vectors import Backlog, ChosenModel, Counters
from store.vault import Vault

_LOOK_SECONDS = 0.5
# Between batches, for whoever else wants the processor or the turn.
_BREATH_SECONDS = 0.03
_MOST_WAIT_SECONDS = 30
_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 2, 3600
# After fewer, a window's lists are not worth reading again.
_WORTH_TELLING = 100

_log = logging.getLogger(__name__)
_started: "WeakSet[Worker]" = WeakSet()


@atexit.register
def _wait_for_all() -> None:
    """Python crashes if it ends while another thread is inside the model."""
    for worker in list(_started):
        worker.wait()


@dataclass(frozen=True, slots=True)
class Reading:
    """In memories and messages. `total` counts from when nothing was last waiting."""

    on: bool = False
    waiting: int = 0
    total: int = 0
    # Tried already, so not among the waiting.
    failed: int = 0
    trouble: str | None = None
    # The vault's other records, which `total` leaves out.
    earlier: int = 0

    @property
    def done_of_all(self) -> tuple[int, int]:
        return self.earlier + self.total - self.waiting, self.earlier + self.total


class Worker:
    """Good for one unlocking. Those of several processes take turns, a batch each."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._progress = Progress()
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._run, name="memlens-meaning", daemon=True)
        self._retrying: Round | None = None
        self._retry_at = self._resume_at = 0.0
        self._patience = _FIRST_RETRY_SECONDS
        self._warm: list[Counters] = []
        # None until it has looked. Any thread may read these two.
        self.reading: Reading | None = None
        self.paused = False

    def start(self) -> None:
        _started.add(self)
        self._thread.start()

    def stop(self) -> None:
        """Returns at once. The work ends within one text, and the batch in hand is dropped."""
        self._progress.cancel()
        self._woken.set()

    def wait(self) -> None:
        """Stops it, and returns when it has let go of the vault."""
        self.stop()
        if self._thread.is_alive():
            self._thread.join(_MOST_WAIT_SECONDS)

    def pause(self, paused: bool) -> None:
        """Also holds back the workers of other processes."""
        self.paused = paused
        self._woken.set()

    def try_again(self) -> None:
        forget_failures()
        self._retry_at = self._resume_at = 0
        self._patience = _FIRST_RETRY_SECONDS
        self._woken.set()

    def _run(self) -> None:
        while True:
            self._woken.clear()
            rest: float = _LOOK_SECONDS
            try:
                self._progress.stop_if_cancelled()
                rest = _BREATH_SECONDS if self._work() else rest
            except (CancelledError, VaultLockedError):
                return
            except VaultBusyError:
                pass
            except ModelError as error:
                # Looking again is cheap, and notices when the model is back.
                self._note_trouble(str(error), 0)
            except MemlensError as error:
                self._note_trouble(str(error), self._back_off())
            except Exception as fault:
                # By its type only: its own text may quote a memory.
                _log.error("Search by meaning met a fault: %s.", type(fault).__name__)
                self._note_trouble(
                    tr("Something went wrong: {name}.", name=type(fault).__name__), self._back_off()
                )
            self._woken.wait(rest)

    def _work(self) -> bool:
        """True if there may be more to do at once."""
        with self._vault.read() as tx:
            let_go_of_dropped_vectors(tx)
            if not (chosen := tx.meaning_models.chosen()):
                self.reading = Reading()
                return False
            due = backlog(tx)
        if time.monotonic() < self._resume_at:
            return False
        self._count(due)
        load_model(chosen)
        if self.paused and due.due:
            self._hold_the_turn()
        elif due.due > due.failed:
            self._step(Round(self._vault, retry=False))
        elif due.failed and (self._retrying or time.monotonic() >= self._retry_at):
            self._retry()
        else:
            self._rest(chosen, due)
        self.reading = replace(self.reading or Reading(), trouble=None)
        return due.due > due.failed or self._retrying is not None

    def _count(self, due: Backlog) -> None:
        before, waiting = self.reading or Reading(), due.due - due.failed
        total = before.total + max(0, waiting - before.waiting) if waiting else 0
        earlier = before.earlier if waiting else 0
        if waiting and not before.waiting:
            with self._vault.read() as tx:
                earlier = max(0, sum(one.table(tx).count_records() for one in Shelf) - total)
        self.reading = Reading(True, waiting, total, due.failed, before.trouble, earlier)
        if not waiting and before.total >= _WORTH_TELLING:
            with self._vault.write(quietly=True) as tx:
                tx.activity.note_change()

    def _step(self, round_: Round) -> bool:
        self._give_way_to_erasures()
        with self._turn(0):
            more = round_.step(self._progress.stop_if_cancelled)
        if round_.indexed.failed:
            self._retry_at = max(self._retry_at, time.monotonic() + _FIRST_RETRY_SECONDS)
        return more

    def _retry(self) -> None:
        self._retrying = self._retrying or Round(self._vault, retry=True)
        if not self._step(self._retrying):
            self._retrying, self._retry_at = None, time.monotonic() + self._back_off()

    def _rest(self, chosen: ChosenModel, due: Backlog) -> None:
        """Reads the vectors into memory, so that the next search need not."""
        from store.vector_matrix import matrix_of

        self._retrying = None
        with self._vault.read() as tx:
            tables = [shelf.table(tx) for shelf in Shelf]
            if (stored := [table.counters() for table in tables]) == self._warm:
                self._patience = self._patience if due.failed else _FIRST_RETRY_SECONDS
                return
            self._give_way_to_erasures()
            sample = load_model(chosen).vector(tr("Ready"))
            for table in tables:
                matrix_of(tx, table).closeness(table, sample, "", sensitive=False)
        self._warm = stored

    def _hold_the_turn(self) -> None:
        with ExitStack() as held:
            with suppress(VaultBusyError):
                held.enter_context(self._turn(_LOOK_SECONDS))
            self._woken.wait(_LOOK_SECONDS * 4)

    def _turn(self, wait_seconds: float) -> AbstractContextManager[None]:
        lock = self._vault.folder.meaning_lock
        return file_lock(lock, shared=False, wait_seconds=wait_seconds, busy="")

    def _give_way_to_erasures(self) -> None:
        """A transaction of ours could keep one from emptying the write-ahead log."""
        with file_lock(self._vault.folder.erasure_lock, shared=True, wait_seconds=0, busy=""):
            pass

    def _back_off(self) -> int:
        seconds, self._patience = self._patience, min(self._patience * 2, _LAST_RETRY_SECONDS)
        return seconds

    def _note_trouble(self, trouble: str, seconds: int) -> None:
        self._resume_at = time.monotonic() + seconds
        self.reading = replace(self.reading or Reading(), trouble=trouble)
