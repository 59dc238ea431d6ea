"""Having the vault alone, to restore it, replace its key or destroy it."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from app.progress import Progress
from app.translation import tr
from store.destruction import clear_remains
from store.errors import VaultBusyError
from store.folder import VaultFolder
from store.lock_mark import move_lock_mark
from store.locks import file_lock

_WAIT_SECONDS = 30
_ASK_AGAIN_SECONDS = 0.5
_BUSY = tr(
    "Another Memlens is still using this vault. Nothing was changed; try again when it has "
    "finished."
)


@contextmanager
def alone(folder: VaultFolder, progress: Progress | None = None) -> Iterator[None]:
    """Has windows and servers lock, and waits for commands. The caller's own vault is closed."""
    deadline = time.monotonic() + _WAIT_SECONDS
    with ExitStack() as held:
        while True:
            # Again and again: a window that is just unlocking does not see an earlier request.
            move_lock_mark(folder)
            lock = file_lock(
                folder.open_lock, shared=False, wait_seconds=_ASK_AGAIN_SECONDS, busy=_BUSY
            )
            try:
                held.enter_context(lock)
                break
            except VaultBusyError:
                if time.monotonic() > deadline:
                    raise
            if progress:
                progress.report(tr("Waiting for other windows and commands"))
        clear_remains(folder)
        yield
