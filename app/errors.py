"""The failures that the ways in must be ready to show."""

from store.errors import (
    SEE_DOCTOR,
    SEE_EXPORT,
    CancelledError,
    DamagedVaultError,
    InvalidInputError,
    MemlensError,
    NewerFormatError,
    NotFoundError,
    NoVaultError,
    StorageError,
    VaultBusyError,
    VaultLockedError,
    WrongPassphraseError,
    cause_of,
)

__all__ = [
    "SEE_DOCTOR",
    "SEE_EXPORT",
    "CancelledError",
    "DamagedVaultError",
    "InvalidInputError",
    "MemlensError",
    "NewerFormatError",
    "NoVaultError",
    "NotFoundError",
    "StorageError",
    "VaultBusyError",
    "VaultLockedError",
    "WrongPassphraseError",
    "cause_of",
]
