"""Destroying a vault: first the keys, after which the rest is noise. The caller has it alone."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from store.backups import Occasion
from store.files import explained, remove_file, sync_file, sync_folder
from store.folder import DESTROYED_SIGN, VaultFolder

# What SQLite and our own writers add to a name while they work.
_ENDINGS = r"(\.next|(\.\w{8})?\.part|-wal|-shm|-journal)*"
_BACKUP = rf"\d{{8}}T\d{{6}}Z-({'|'.join(Occasion)})-[a-z]+\.(db|damaged)"
_SCRATCH = r"[a-z]{16}\.part"


def destroy_keys(folder: VaultFolder) -> None:
    """keys.json goes last, and in one write: until then the vault is whole."""
    for path in (*folder.restoring.glob("keys*"), *folder.key_parts(), folder.spare_keys):
        if path.is_file():
            _overwrite(path, b"")
            _remove(path)
    _overwrite(folder.keys, DESTROYED_SIGN)


def clear_remains(folder: VaultFolder) -> None:
    """Does nothing unless the keys were destroyed. The lock files stay, as one of them is held."""
    if not folder.is_half_destroyed():
        return
    for path in _our_files(folder):
        _remove(path)
    with explained("remove", folder.restoring), suppress(FileNotFoundError):
        shutil.rmtree(folder.restoring)
    for subfolder in folder.subfolders:
        with suppress(OSError):
            subfolder.rmdir()
    with explained("write", folder.path):
        sync_folder(folder.path)
    # Last, as it is what says that the other files are remains.
    _remove(folder.keys)


def remove_folder(folder: VaultFolder) -> list[Path]:
    """Returns what kept the folder from being removed."""
    for lock in folder.locks:
        with suppress(OSError):
            lock.unlink()
    with suppress(OSError):
        folder.path.rmdir()
    return sorted(
        path
        for entry in folder.path.glob("*")
        for path in (entry.glob("*") if entry in folder.subfolders else [entry])
    )


def _our_files(folder: VaultFolder) -> list[Path]:
    named = [folder.database, folder.repaired_database, folder.ledger, folder.spare_keys]
    named += [folder.host_address, folder.lost_writes]
    patterns = {
        folder.path: "|".join(re.escape(path.name) for path in named),
        folder.backups: f"{_BACKUP}|{_SCRATCH}",
        folder.drop: r"\d{20}-[a-z]+\.(sealed|se)",
        folder.erasures: r"[a-z]+\.job",
    }
    return [
        path
        for place, names in patterns.items()
        for path in place.glob("*")
        if re.fullmatch(f"({names}){_ENDINGS}", path.name) and not path.is_dir()
    ]


def _overwrite(path: Path, sign: bytes) -> None:
    with explained("overwrite", path):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(sign.ljust(os.fstat(descriptor).st_size))
            stream.flush()
            sync_file(descriptor)


def _remove(path: Path) -> None:
    with explained("remove", path):
        remove_file(path)
