"""Having the vault alone, to restore it, replace its key or destroy it."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.agents.link.signs import move_lock_mark
from store.folder import VaultFolder
from store.locks import file_lock

_WAIT_SECONDS = 30


@contextmanager
def alone(folder: VaultFolder) -> Iterator[None]:
    """Has windows and servers lock, and waits for commands. The caller's own vault is closed."""
    move_lock_mark(folder)
    with file_lock(
        folder.open_lock,
        shared=False,
        wait_seconds=_WAIT_SECONDS,
        busy="Another Memlens is still using this vault. Nothing was changed; "
        "try again when it has finished.",
    ):
        yield
