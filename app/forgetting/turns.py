"""Whoever erases, or writes to the ledger, waits for their turn."""

from contextlib import AbstractContextManager

from app.translation import tr
from store.locks import file_lock
from store.vault import Vault


def one_erasure_at_a_time(vault: Vault, wait_seconds: float) -> AbstractContextManager[None]:
    return file_lock(
        vault.folder.erasure_lock,
        shared=False,
        wait_seconds=wait_seconds,
        busy=tr(
            "Another erasure is still running. Nothing was changed; try again when it has ended."
        ),
    )
