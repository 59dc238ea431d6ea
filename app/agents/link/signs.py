"""What hosts and clients tell each other through the vault's folder."""

import json
from contextlib import suppress

from app.agents.link.endpoint import remove_socket
from store.files import explained, write_atomically
from store.folder import VaultFolder
from store.lock_mark import lock_mark as lock_mark
from store.lock_mark import move_lock_mark as move_lock_mark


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


def _identity(folder: VaultFolder) -> list[int]:
    status = folder.path.stat()
    return [status.st_dev, status.st_ino]
