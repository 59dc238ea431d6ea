"""Fetches a file's bytes, or says plainly why it cannot."""

import stat
from contextlib import suppress
from pathlib import Path

from app.exchange.readers.foreign import seems_to_be
from app.exchange.readers.limits import MAX_FILE_MEGABYTES
from app.translation import tr
from store.errors import InvalidInputError
from store.folder import VaultFolder


def is_vault_database(path: Path) -> bool:
    """It must not even be opened: closing it again would drop this process's locks on it."""
    with suppress(OSError, ValueError, RuntimeError):
        real = path.resolve()
        folder = VaultFolder(real.parent)
        return real.name.startswith(folder.database.name) and folder.keys.exists()
    return False


def load_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise seems_to_be(tr("a folder"))
        if not stat.S_ISREG(status.st_mode):
            raise seems_to_be(tr("a pipe or a device"), tr("Save its content to a file first."))
        if status.st_size > MAX_FILE_MEGABYTES * 1024 * 1024:
            raise InvalidInputError(
                tr(
                    "It is larger than {max_file_megabytes} MB. Split it into smaller files.",
                    max_file_megabytes=MAX_FILE_MEGABYTES,
                )
            )
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise InvalidInputError(tr("There is no such file. Check its name and folder.")) from None
    except PermissionError:
        raise InvalidInputError(
            tr("You have no permission to read it, or another program has it locked.")
        ) from None
    except OSError as error:
        raise InvalidInputError(
            tr("It could not be read: {strerror}.", strerror=error.strerror)
        ) from None
