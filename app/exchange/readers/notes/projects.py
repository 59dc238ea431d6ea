"""The project that a file of notes belongs to, told by where it lies."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath

from app.agents.folder_names import holds_everything, slug_of
from app.agents.repositories import repository_root
from app.review.limits import LONGEST_NAME
from app.review.proposal import EntityRef
from store.vocabulary import EntityKind

_CWD = re.compile(rb'"cwd"\s*:\s*("(?:[^"\\]|\\.){1,4096}")')
_HOME = re.compile(r"/root|(?:[A-Za-z]:)?/(?:home|Users)/[^/]+")
_BELOW_HOME = re.compile(
    r"(?:[a-z]-)?-(?:home|users)-[^-]++"
    r"(?:-(?:work|src|source|code|dev|git|github|repos|projects|documents|desktop)\b)*+-(\w.*)",
    re.IGNORECASE,
)
_TRANSCRIPTS_TRIED = 20
_HEAD_BYTES = 256 * 1024
# Claude Code cuts a longer slug here and adds a hash.
_LONGEST_SLUG = 200


def of_repository(folder: Path) -> tuple[EntityRef, ...]:
    root = repository_root(folder)
    return _named(root) if os.path.exists(root / ".git") else ()  # noqa: PTH110


def of_memory_folder(folder: Path) -> tuple[EntityRef, ...]:
    """A slug cannot be turned back into a path, so a path that gives it is looked for."""
    if folder.name != "memory" or folder.parent.parent.name != "projects":
        return of_repository(folder) if folder.parent.parent.name == ".claude" else ()
    slug = folder.parent.name
    for worked_in in _worked_in(folder.parent):
        for place in (worked_in, *worked_in.parents):
            if _gives(place, slug):
                return _named(place)
    start = Path(f"{slug[0]}:/") if os.name == "nt" and slug[1:3] == "--" else Path("/")
    existing = list(islice(_folders_giving(start, slug), 2))
    return _named(existing[0]) if len(existing) == 1 else _guessed(slug)


def _guessed(slug: str) -> tuple[EntityRef, ...]:
    """The folder is gone, or on another computer. The owner sees this name and can correct it."""
    below_home = _BELOW_HOME.fullmatch(slug) if len(slug) <= _LONGEST_SLUG else None
    return _named(PurePath(below_home[1])) if below_home else ()


def _gives(place: PurePath, slug: str) -> bool:
    own = slug_of(place)
    return own == slug or (len(own) > _LONGEST_SLUG and slug.startswith(own[:_LONGEST_SLUG]))


def _worked_in(folder: Path) -> Iterator[PurePath]:
    for transcript in sorted(folder.glob("*.jsonl"))[:_TRANSCRIPTS_TRIED]:
        with suppress(OSError, ValueError):
            if not transcript.is_file():
                continue
            with transcript.open("rb") as file:
                found = _CWD.search(file.read(_HEAD_BYTES))
            if found:
                cwd = json.loads(found[1])
                yield PurePosixPath(cwd) if cwd.startswith("/") else PureWindowsPath(cwd)


def _folders_giving(folder: Path, slug: str) -> Iterator[Path]:
    with suppress(OSError):
        for child in sorted(folder.iterdir()):
            if f"{slug}-".startswith(f"{slug_of(child)}-") and child.is_dir():
                yield from [child] if slug_of(child) == slug else _folders_giving(child, slug)


def _named(place: PurePath) -> tuple[EntityRef, ...]:
    name = place.name
    usable = name.isprintable() and any(map(str.isalnum, name)) and len(name) <= LONGEST_NAME
    at_home = _HOME.fullmatch(place.as_posix()) or holds_everything(str(place))
    if not usable or at_home or name.startswith("."):
        return ()
    return (EntityRef(name, EntityKind.PROJECT),)
