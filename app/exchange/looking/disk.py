"""Lists folders and reads settings. What cannot be read counts as not there."""

import os
import stat
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path
from typing import Any

from app.agents.clients.settings import parsed
from app.agents.clients.settings_file import SettingsError, SettingsFile
from app.agents.clients.syntax import JSON_WITH_COMMENTS, TOML
from app.exchange.looking.found import Candidate
from app.exchange.readers.text import decode
from app.progress import Progress
from store.errors import InvalidInputError

# In one place. A setting may name a folder that holds everything.
MAX_ENTRIES = 50_000
# A path with a zero character, or one that cannot be encoded, raises ValueError.
_UNREADABLE = (OSError, ValueError)


def path_from(value: object, base: Path | None = None) -> Path | None:
    """A setting as a path. A relative one needs a base."""
    if not isinstance(value, str) or not value.strip():
        return None
    # On Windows, merely asking after \\host\share connects to that host.
    if value.replace("\\", "/").startswith("//"):
        return None
    try:
        path = Path(os.path.expanduser(value))  # noqa: PTH111
    except ValueError:
        return None
    if path.is_absolute():
        return path
    return base / path if base else None


def folder_in(variable: str, otherwise: Path) -> Path:
    return path_from(os.environ.get(variable)) or otherwise


def entries_in(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            return sorted(Path(entry.path) for entry in islice(entries, MAX_ENTRIES))
    except _UNREADABLE:
        return []


def real(path: Path) -> Path:
    """The same for every way to one file."""
    with suppress(*_UNREADABLE):
        path = Path(os.path.realpath(path))
    return path


def settings_text(path: Path) -> str:
    try:
        return decode(SettingsFile.read(path).content or b"")[0]
    except (SettingsError, InvalidInputError, ValueError):
        return ""


def settings_in(path: Path) -> dict[str, Any]:
    try:
        file = SettingsFile(path, settings_text(path).encode())
        return parsed(file, TOML if path.suffix == ".toml" else JSON_WITH_COMMENTS)
    except (SettingsError, ValueError):
        return {}


def table_in(settings: object, key: str) -> dict[str, Any]:
    value = settings.get(key) if isinstance(settings, dict) else None
    return value if isinstance(value, dict) else {}


def last_change(candidate: Candidate, ours: Collection[Path], progress: Progress) -> float | None:
    """None if there is nothing but empty files and those in `ours`."""
    files = _files_under(candidate, progress) if candidate.holding else [real(candidate.path)]
    times = []
    for path in files:
        with suppress(*_UNREADABLE):
            status = path.stat()
            if stat.S_ISREG(status.st_mode) and status.st_size and path not in ours:
                times.append(status.st_mtime)
    return max(times, default=None)


def _files_under(candidate: Candidate, progress: Progress) -> Iterator[Path]:
    """Level by level, so that the limit cuts off what lies deepest. Linked folders are left."""
    waiting, left = deque([real(candidate.path)]), MAX_ENTRIES
    while waiting and left:
        progress.stop_if_cancelled()
        with suppress(*_UNREADABLE), os.scandir(waiting.popleft()) as entries:
            for entry in islice(entries, left):
                left -= 1
                if entry.name.startswith(".") or entry.name == "node_modules":
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(Path(entry.path))
                elif any(fnmatchcase(entry.name.lower(), one) for one in candidate.holding):
                    yield Path(entry.path)
