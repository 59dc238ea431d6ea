"""Has a child process decrypt and search the vault's real files."""

import json
import subprocess
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeAlias

from store.backups import damaged_copies, leftovers, managed_backups
from store.children import start_child
from store.folder import VaultFolder
from store.inspection.dropped import count_dropped, is_dropped
from store.inspection.places import Place
from store.needles import Needles
from store.vault import Vault

_WORTH_STARTING_EARLY_BYTES = 2**23

Reader: TypeAlias = subprocess.Popen[bytes]
# Pages done, and pages in all.
Report: TypeAlias = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class FileFindings:
    # Pages that hold a needle; for other files, files.
    counts: Counter[Place] = field(default_factory=Counter)
    unwiped_free_pages: int = 0
    # Why the files could not all be read.
    problem: str | None = None


_UNREAD = FileFindings(problem="The vault's files could not be read page by page.")


@contextmanager
def early_reader(vault: Vault) -> Iterator[Reader | None]:
    """A child for one later scan. It starts up meanwhile, and opens no file until it is asked."""
    child = None
    with suppress(OSError):
        # In a small vault nothing would overlap, and there may be nothing to scan for.
        if vault.folder.database.stat().st_size > _WORTH_STARTING_EARLY_BYTES:
            child = _start_child("--early")
    if child is None:
        yield None
        return
    with child:
        try:
            yield child
        finally:
            child.kill()


@contextmanager
def scanning_files(
    vault: Vault,
    needles: Needles,
    own_values: Collection[str],
    *,
    authenticate: bool = True,
    reader: Reader | None = None,
) -> Iterator[Callable[[Report], FileFindings]]:
    """Starts the scan and gives a function that waits for it, so that other work can overlap.

    The caller holds the write lock, so that the files stand still.
    """
    request = {
        "key": vault.keys.database.hex(),
        "database": str(vault.folder.database),
        "other_files": [str(path) for path in _other_files(vault.folder)],
        "phrases": list(needles.phrases),
        "words": list(needles.words),
        "kept": list(needles.kept),
        "vectors": list(needles.vectors),
        "signs": needles.signs,
        "own_values": list(own_values),
        "authenticate": authenticate,
    }
    try:
        in_drop = count_dropped(vault, needles, own_values)
        child = reader if reader and reader.poll() is None else _start_child()
    except OSError:
        yield lambda _: _UNREAD
        return
    with child:
        assert child.stdin and child.stdout
        try:
            with suppress(OSError), child.stdin:
                child.stdin.write(json.dumps(request).encode())
            yield partial(_findings, child.stdout, in_drop)
        finally:
            child.kill()


def _findings(output: Iterable[bytes], in_drop: int, report: Report) -> FileFindings:
    for message in map(json.loads, output):
        if "counts" not in message:
            report(message["done"], message["total"])
            continue
        counts = Counter({Place(place): count for place, count in message["counts"].items()})
        counts += Counter({Place.OTHER_FILES: in_drop})
        unreadable = message["unreadable_pages"]
        problem = f"{unreadable:,} of the database's pages could not be decrypted."
        return FileFindings(counts, message["unwiped_free_pages"], problem if unreadable else None)
    return _UNREAD


def _other_files(folder: VaultFolder) -> list[Path]:
    """Whatever else lies in the folder, such as a copy of the database or an export."""
    known = {folder.keys, folder.spare_keys, folder.ledger, folder.host_address}
    known.update(folder.locks, folder.key_parts(), leftovers(folder))
    # Backups are a place of their own.
    for backup in (*managed_backups(folder), *damaged_copies(folder)):
        known.update(Path(f"{backup.path}{ending}") for ending in ("", "-wal"))
    known.update(Path(f"{folder.database}{ending}") for ending in ("", "-wal", "-shm"))
    return [
        path
        for path in sorted({*folder.path.rglob("*"), *folder.backups.rglob("*")})
        if path.is_file()
        and path not in known
        and path.parent != folder.erasures
        and not path.match(f"{folder.host_address.name}.*.part")
        and not is_dropped(folder, path)
        and not path.samefile(folder.database)
    ]


def _start_child(*options: str) -> Reader:
    # numpy would start threads that only compete for the cores.
    variables = {"OPENBLAS_NUM_THREADS": "1"}
    return start_child("store.inspection.file_scan", *options, variables=variables)
