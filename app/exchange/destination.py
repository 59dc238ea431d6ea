"""Where a plain-text file may be saved."""

from pathlib import Path

from app.translation import tr
from store.errors import InvalidInputError
from store.vault import Vault


def check_destination(vault: Vault, path: Path) -> Path:
    """Returns the absolute path."""
    path = path.expanduser().resolve()
    if path.is_relative_to(vault.folder.path):
        raise InvalidInputError(
            tr("Choose a place outside the vault’s own folder: this file is not encrypted.")
        )
    if path.exists() and not path.is_file():
        raise InvalidInputError(
            tr("{path} is a folder or a device. Name a file to write.", path=path)
        )
    return path
