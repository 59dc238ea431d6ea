"""The files in a folder or a zip that may hold memories. Nothing is unpacked to disk."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path, PurePosixPath

from app.exchange.readers.conversations import limits
from app.exchange.readers.conversations.places import (
    DamagedError,
    Place,
    TooLargeError,
    files_in,
    places_in,
)
from app.exchange.readers.files import is_vault_database, load_bytes
from app.exchange.readers.found_file import FoundFile
from app.exchange.readers.limits import MAX_FILE_MEGABYTES
from app.exchange.readers.text import wide_encoding
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

HEAD_BYTES = 128 * 1024
GZIP = b"\x1f\x8b"

_MOST_BYTES = MAX_FILE_MEGABYTES * 1024**2
_NOTES = frozenset({".md", ".markdown"})
_PLAIN = frozenset({".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt"})
_OTHERS = frozenset({".af", ".db", ".sqlite", ".sqlite3", ".gz", ".zip"})
_SKIPPED_FOLDERS = frozenset(
    {
        *("tool-results", "__MACOSX", ".git", "node_modules", "site-packages", ".venv"),
        *("__pycache__", ".obsidian", ".trash"),
    }
)
# What was uploaded to ChatGPT, and the instructions that come with Claude Code's plug-ins.
_NOT_THE_OWNERS = re.compile(r"(?:^|/)(?:file[-_][A-Za-z0-9]{20,}[^/]*$|\.claude/plugins/)")
_DATABASE = re.compile(rb"\ASQLite format 3\x00")
# Only these files are worth reading whole. The readers decide what they are.
_SURE_SIGN = re.compile(
    rb"""\A(?:\xef\xbb\xbf)?\s*(?:"\{|\{\s*"agents"\s*:)"""
    rb'|"(?:core_memory|block_ids|in_context_message_i\w+|agent_type|export_meta'
    rb'|memory_categories|conversations_memory|project_memories|memory_files)"\s*:',
    re.IGNORECASE,
)
_SIGN = re.compile(
    rb'"(?:memory|fact|facts|edges|episodes|entityType|relationType|apps|state)"\s*:', re.IGNORECASE
)
_CONVERSATION_SIGN = re.compile(rb'"(?:mapping|chat_messages|sessionId)"\s*:|"session_meta"')


class Sort(Enum):
    NOTE = auto()
    # A program's store beyond doubt, so the owner is told if it cannot be read.
    STORE = auto()
    LIKELY = auto()
    PLAIN = auto()
    ZIP = auto()


def shows_a_store(head: bytes) -> bool:
    if wide := wide_encoding(head):
        head = head.decode(wide, "ignore").encode(errors="ignore")
    if _DATABASE.match(head) or _SURE_SIGN.search(head):
        return True
    return bool(_SIGN.search(head)) and not _CONVERSATION_SIGN.search(head)


def candidate_paths(folder: Path, progress: Progress) -> list[Path]:
    found = files_in(folder, progress, _is_candidate, _SKIPPED_FOLDERS)
    paths = (path for path, _ in found if not _NOT_THE_OWNERS.search(path.as_posix()))
    return sorted(path for path in paths if not (path.suffix == ".db" and is_vault_database(path)))


def in_folder(folder: Path, progress: Progress) -> Iterator[tuple[Sort, FoundFile]]:
    for path in progress.over(tr("Looking for memories"), candidate_paths(folder, progress)):
        way = PurePosixPath(path.relative_to(folder).as_posix())
        head = b""
        with suppress(OSError), path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        if sort := _sort_of(way, head):
            yield sort, FoundFile(way, path, partial(load_bytes, path))


def in_zip(path: Path, progress: Progress, *, plain: bool) -> Iterator[tuple[Sort, FoundFile]]:
    """Without `plain`, files with no sign of a program are not unpacked."""
    left = _MOST_BYTES

    def tick(_: int) -> None:
        progress.report(tr("Looking for memories"))

    with closing(places_in(path, tick, _is_candidate)) as places:
        for place in places:
            way = PurePosixPath("/".join(place.inside).replace("\\", "/").lstrip("/"))
            file = FoundFile(way, None, bytes)
            try:
                head = place.read(HEAD_BYTES)
                sort = _sort_of(way, head)
                if sort is None or (sort is Sort.PLAIN and not plain):
                    continue
                data = _rest_of(place, head, left)
            except TooLargeError:
                raise
            except InvalidInputError as error:
                yield Sort.PLAIN, replace(file, load=_failing(error))
                continue
            left -= len(data)
            yield sort, replace(file, load=partial(bytes, data))


def gunzipped(data: bytes) -> bytes:
    most = max(len(data) * limits.MAX_EXPANSION, limits.UNPACKED_FLOOR_MEGABYTES * 1024**2)
    left, parts = min(most, _MOST_BYTES), []
    while data.startswith(GZIP):
        unpacker = zlib.decompressobj(wbits=31)
        try:
            parts.append(unpacker.decompress(data, left + 1))
        except zlib.error:
            raise DamagedError from None
        if (left := left - len(parts[-1])) < 0:
            raise TooLargeError(
                tr(
                    "It unpacks to more than {max_expansion} times its size, or more than "
                    "{max_file_megabytes} MB. If you trust it, unpack it and import what comes "
                    "out.",
                    max_expansion=limits.MAX_EXPANSION,
                    max_file_megabytes=MAX_FILE_MEGABYTES,
                )
            )
        if not unpacker.eof or len(parts) > limits.MAX_ZIP_DEPTH:
            raise DamagedError
        data = unpacker.unused_data
    return b"".join(parts)


def _is_candidate(name: str) -> bool:
    way = PurePosixPath(name.replace("\\", "/"))
    if _SKIPPED_FOLDERS.intersection(way.parts[:-1]) or _NOT_THE_OWNERS.search(str(way)):
        return False
    return _is_note(way) or way.suffix.lower() in _PLAIN | _OTHERS


def _is_note(way: PurePosixPath) -> bool:
    """Also AGENTS.md.txt, as a browser saves it."""
    suffixes = [suffix.lower() for suffix in way.suffixes[-2:]]
    return not _NOTES.isdisjoint(suffixes) and suffixes[-1] not in {*_OTHERS, ".bak", ".part"}


def _sort_of(way: PurePosixPath, head: bytes) -> Sort | None:
    suffix = way.suffix.lower()
    if _is_note(way):
        return Sort.NOTE
    if suffix == ".zip":
        return Sort.ZIP
    if head.startswith(GZIP):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, HEAD_BYTES)
        except zlib.error:
            return None
    if suffix == ".af" or _SURE_SIGN.search(head):
        return Sort.STORE
    if shows_a_store(head):
        return Sort.LIKELY
    return Sort.PLAIN if suffix in _PLAIN and not _CONVERSATION_SIGN.search(head) else None


def _rest_of(place: Place, head: bytes, most: int) -> bytes:
    data = head + place.read(max(most - len(head), 0) + 1)
    if len(data) > most:
        raise TooLargeError(
            tr(
                "Its files of memories unpack to more than {max_file_megabytes} MB. Unpack it, and "
                "import them one at a time.",
                max_file_megabytes=MAX_FILE_MEGABYTES,
            )
        )
    return data


def _failing(error: InvalidInputError) -> Callable[[], bytes]:
    def load() -> bytes:
        raise error

    return load
