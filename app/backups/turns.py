"""Backups and erasures take turns, so that no erasure misses a copy."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from app.progress import Progress
from app.translation import tr
from store.backups import leftovers, remove_leftovers
from store.errors import StorageError, VaultBusyError
from store.locks import file_lock
from store.vault import Vault

_BUSY = tr(
    "An erasure or another backup is still running. Nothing was changed; try again when it has "
    "ended."
)


@contextmanager
def between_erasures(vault: Vault, progress: Progress, wait_seconds: int = 120) -> Iterator[None]:
    # The connection keeps the vault's shared lock, should it be closed meanwhile: a restore or a
    # new key then waits for this work.
    with vault.connect(), ExitStack() as held:
        for left in range(wait_seconds, -1, -1):
            lock = file_lock(
                vault.folder.erasure_lock, shared=False, wait_seconds=min(left, 1), busy=_BUSY
            )
            try:
                held.enter_context(lock)
                break
            except VaultBusyError:
                if not left:
                    raise
                progress.report(tr("Waiting for an erasure or another backup"))
        remove_leftovers(vault.folder)
        yield


def clear_leftovers(vault: Vault) -> None:
    """Those of a backup that is being written now are left alone."""
    if leftovers(vault.folder):
        with suppress(VaultBusyError, StorageError), between_erasures(vault, Progress(), 0):
            pass
