"""Replacing the passphrase, the recovery key and the database key in one go."""

from dataclasses import dataclass
from pathlib import Path

from app.errors import InvalidInputError, MemlensError
from app.keys.replacing import (
    KeyReplaced,
    MasterKeyReplaced,
    replace_database_key,
    replace_master_key,
)
from app.progress import Progress
from app.translation import tr


@dataclass(frozen=True, slots=True, repr=False)
class EveryKeyReplaced:
    master: MasterKeyReplaced
    # A failure is not raised, as the new recovery key must be shown all the same.
    database: KeyReplaced | MemlensError


def check_passphrase_differs(passphrase: str, new_passphrase: str) -> None:
    if new_passphrase == passphrase:
        raise InvalidInputError(tr("Choose a passphrase that differs from the one you have now."))


def replace_every_key(
    path: Path, passphrase: str, new_passphrase: str, progress: Progress | None = None
) -> EveryKeyReplaced:
    """The master key first, as the old one would unwrap the new database key."""
    check_passphrase_differs(passphrase, new_passphrase)
    master = replace_master_key(path, passphrase, new_passphrase, progress)
    try:
        return EveryKeyReplaced(master, replace_database_key(path, new_passphrase, progress))
    except MemlensError as error:
        return EveryKeyReplaced(master, error)
