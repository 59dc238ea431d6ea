"""Opens the vault that a command was pointed at."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from app.backups.making import back_up_in_passing
from app.doctor.lost_writes import LOST_WRITES, has_lost_writes
from app.errors import MemlensError, cause_of
from app.forgetting.receipts import Receipt, receipts
from app.forgetting.retention import retention
from app.forgetting.withholding import WITHHELD, withholds
from app.meaning.indexing import Shelf
from app.vault import Vault, require_vault, unlock_vault
from ui.cli import console
from ui.cli.invocation import Invocation
from ui.cli.meaning import make_ready
from ui.cli.passphrases import PASSPHRASE
from ui.cli.progress import progress_bar


def passphrase_for(call: Invocation) -> str:
    """Nobody is asked for the passphrase of a vault that is not there."""
    require_vault(call.folder)
    return PASSPHRASE.obtain(call.passphrase_file)


def unlocked(
    call: Invocation,
    passphrase: str | None = None,
    *,
    erase_overdue: bool = True,
    read_links: bool = True,
    back_up: bool = True,
    by_meaning: Shelf | None = None,
) -> Vault:
    """Unlocking erases what was kept past the owner's limits, and says so.

    `by_meaning` is what the command will compare by meaning, if that is on.
    """
    passphrase = passphrase or passphrase_for(call)
    erased: list[Receipt] = []
    with progress_bar() as progress:
        vault = unlock_vault(
            call.folder,
            passphrase,
            progress,
            erase_overdue=erase_overdue,
            read_links=read_links,
            on_erased=erased.append,
        )
    mention_upgrade(vault)
    mention_erasure(next(iter(erased), None))
    if has_lost_writes(vault):
        console.tell(f"Warning: {LOST_WRITES} See “memlens doctor”.")
    if withholds(vault):
        console.tell(f"Warning: {WITHHELD}")
    if back_up:
        _back_up(vault)
    if by_meaning:
        make_ready(vault, by_meaning)
    return vault


def _back_up(vault: Vault) -> None:
    try:
        with progress_bar() as progress:
            back_up_in_passing(vault, progress)
    except MemlensError as error:
        console.tell(f"The automatic backup failed. {cause_of(error)}")


def mention_upgrade(vault: Vault) -> None:
    if vault.was_upgraded:
        console.tell(
            "The vault was updated to this version’s format. That locked any window or server "
            "that had it open: unlock the window, or start “memlens serve” again."
        )


def mention_erasure(receipt: Receipt | None) -> None:
    if receipt:
        doubt = "" if receipt.verified else " It is not verified."
        console.tell(f"Erased {receipt.what}: see “memlens receipt {receipt.number}”.{doubt}")


# Kept for programs written against an earlier release.
def watch_retention() -> Callable[[Vault], Receipt | None]:
    """Call it before unlocking, and its result afterwards for the receipt of what went."""
    began = time.monotonic()

    def erased_in(vault: Vault) -> Receipt | None:
        since = vault.clock() - timedelta(seconds=time.monotonic() - began)
        # Trouble with the ledger must not keep the owner out.
        with suppress(MemlensError):
            for receipt in receipts(vault) if any(retention(vault).values()) else ():
                if receipt.by_retention and since <= receipt.erased_at <= vault.clock():
                    return receipt
        return None

    return erased_in
