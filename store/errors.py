"""Failures that the owner can understand and act on. Their messages are shown as they are."""

from store.translation import tr

# Not translated: the window finds these two in a message, and puts its own words there.
SEE_DOCTOR = (
    "“memlens doctor”, or “Check for damage” in the window, repairs what it can and leads to a "
    "backup for the rest."
)
SEE_EXPORT = "Otherwise “memlens export” may still save what is readable."


class MemlensError(Exception):
    """Base of every expected failure. `code` names it in JSON output."""

    code = "refused"


class InvalidInputError(MemlensError):
    code = "invalid_input"


class NotFoundError(MemlensError):
    code = "not_found"


class NoVaultError(MemlensError):
    code = "no_vault"


class WrongPassphraseError(MemlensError):
    code = "wrong_passphrase"


class DamagedVaultError(MemlensError):
    code = "damaged"


class NewerFormatError(MemlensError):
    code = "newer_format"


class VaultBusyError(MemlensError):
    code = "busy"


class VaultLockedError(MemlensError):
    code = "locked"


class StorageError(MemlensError):
    """The disk is full, read-only or failing."""

    code = "storage"


class CancelledError(MemlensError):
    code = "cancelled"


def cause_of(error: MemlensError) -> str:
    """For a longer message, of which its closing words would no longer be true."""
    return str(error).removesuffix(tr("Nothing was changed.")).rstrip()
