"""What hosts and clients tell each other through the vault's folder."""

import json
import os
import time
from contextlib import suppress

from app.agents.link.endpoint import remove_socket
from store.files import explained, write_atomically
from store.folder import VaultFolder

# The coarsest step in which a file system keeps times.
_TIME_STEP_NANOSECONDS = 2 * 10**9


def publish_address(folder: VaultFolder, address: str) -> None:
    """Clients often start with a bare environment, and could not work the address out."""
    with explained("read", folder.path):
        document = {"address": address, "folder": _identity(folder)}
    write_atomically(folder.host_address, json.dumps(document).encode())


def published_address(folder: VaultFolder) -> str | None:
    try:
        document = json.loads(folder.host_address.read_bytes())
        # In a copy of the folder, the address is that of the original's host.
        address = document["address"] if document["folder"] == _identity(folder) else None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
    return address if isinstance(address, str) and "\0" not in address else None


def withdraw_address(folder: VaultFolder) -> None:
    """For the holder of the host's lock. Also clears what a killed host left."""
    if address := published_address(folder):
        remove_socket(address)
    with suppress(OSError):
        folder.host_address.unlink()


def lock_mark(folder: VaultFolder) -> int | None:
    """Changes when everything that has the vault open is asked to lock it."""
    try:
        return folder.host_lock.stat().st_mtime_ns
    except OSError:
        return None


def move_lock_mark(folder: VaultFolder) -> None:
    """The mark is a file's time, which can be set on a full disk too."""
    if (mark := lock_mark(folder)) is not None:
        moved = max(time.time_ns(), mark + _TIME_STEP_NANOSECONDS)
        with explained("write", folder.host_lock):
            os.utime(folder.host_lock, ns=(moved, moved))


def _identity(folder: VaultFolder) -> list[int]:
    status = folder.path.stat()
    return [status.st_dev, status.st_ino]
