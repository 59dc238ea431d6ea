"""A database that still holds what was forgotten serves no agent and writes no INDEX.md."""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

from store.errors import SEE_DOCTOR, VaultBusyError
from store.transaction import Transaction
from store.vault import Vault

# In memory, as a failed replay may mean that nothing can be written. Each unlock finds them anew.
_AWAITED: WeakKeyDictionary[Vault, frozenset[str]] = WeakKeyDictionary()

WITHHELD = (
    "This vault was put back from an older copy, and what was forgotten since could not be erased "
    "from it yet. Agents get nothing until it is. Check that the disk has room. "
    f"{SEE_DOCTOR} Then lock the vault and unlock it again."
)


def withhold_until_recorded(vault: Vault, erasure_ids: Iterable[str]) -> None:
    _AWAITED[vault] = frozenset(erasure_ids)


def is_withheld(vault: Vault, tx: Transaction) -> bool:
    return bool((awaited := _AWAITED.get(vault)) and awaited - tx.eraser.recorded())


def withholds(vault: Vault) -> bool:
    """As a rule it needs no reading, so the window may ask."""
    if not _AWAITED.get(vault):
        return False
    with vault.read() as tx:
        return is_withheld(vault, tx)


def require_nothing_withheld(vault: Vault, tx: Transaction) -> None:
    if is_withheld(vault, tx):
        raise VaultBusyError(WITHHELD)
