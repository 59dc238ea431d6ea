"""Has a child process decrypt and search the vault's real files."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from store.folder import VaultFolder
from store.inspection.places import Place
from store.needles import Needles
from store.vault import Vault

_PACKAGES_FOLDER = Path(__file__).parents[2]


@dataclass(frozen=True, slots=True)
class FileFindings:
    # Pages that hold a needle; for other files, files.
    counts: Counter[Place] = field(default_factory=Counter)
    unwiped_free_pages: int = 0
    # Why the files could not all be read.
    problem: str | None = None


def inspect_files(
    vault: Vault, needles: Needles, own_values: Collection[str], report: Callable[[int, int], None]
) -> FileFindings:
    """The caller holds the write lock, so that the files stand still."""
    request = {
        "key": vault.keys.database.hex(),
        "database": str(vault.folder.database),
        "other_files": [str(path) for path in _other_files(vault.folder)],
        "phrases": list(needles.phrases),
        "words": list(needles.words),
        "kept": list(needles.kept),
        "signs": needles.signs,
        "own_values": list(own_values),
    }
    try:
        result = _ask_child(request, report)
    except OSError:
        result = None
    if result is None:
        return FileFindings(problem="The vault's files could not be read page by page.")
    problem = None
    if result["unreadable_pages"]:
        problem = f"{result['unreadable_pages']:,} of the database's pages could not be decrypted."
    counts = Counter({Place(place): count for place, count in result["counts"].items()})
    return FileFindings(counts, result["unwiped_free_pages"], problem)


def _other_files(folder: VaultFolder) -> list[Path]:
    """Whatever else lies in the folder, such as a copy of the database or an export."""
    known = {folder.keys, folder.ledger, folder.open_lock, folder.erasure_lock}
    known.update(Path(f"{folder.database}{ending}") for ending in ("", "-wal", "-shm"))
    return [
        path
        for path in folder.path.rglob("*")
        if path.is_file()
        and path not in known
        and path.parent != folder.erasures
        and not path.samefile(folder.database)
    ]


def _ask_child(request: dict[str, Any], report: Callable[[int, int], None]) -> Any:
    # -P keeps the working folder, which may have a "store" of its own, off the child's path.
    command = [sys.executable, "-P", "-m", "store.inspection.file_scan"]
    environment = {**os.environ, "PYTHONPATH": str(_PACKAGES_FOLDER)}
    environment.pop("MEMLENS_PASSPHRASE", None)
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # A traceback could quote the owner's text.
        stderr=subprocess.DEVNULL,
        env=environment,
    ) as child:
        assert child.stdin and child.stdout
        try:
            with suppress(BrokenPipeError), child.stdin:
                child.stdin.write(json.dumps(request).encode())
            for line in child.stdout:
                message = json.loads(line)
                if "counts" in message:
                    return message
                report(message["done"], message["total"])
        except BaseException:
            child.kill()
            raise
    return None
