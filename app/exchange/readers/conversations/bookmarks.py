"""Remembers how far a growing file was read, and goes back into it."""

import hashlib
import os
from collections.abc import Iterator
from typing import IO

from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.json_stream import JsonStream, Record
from app.exchange.transcript import Bookmark

_STRETCHES = 16
_STRETCH_BYTES = 4_096
_FIRST_LOOK_BACK = 64 * 1024
_BLOCK = 1024 * 1024


def bookmark_at(file: IO[bytes], offset: int) -> Bookmark:
    """Hashes evenly spread stretches, the first and the last among them."""
    digest = hashlib.sha256(str(offset).encode())
    length = min(offset, _STRETCH_BYTES)
    for index in range(_STRETCHES):
        file.seek((offset - length) * index // (_STRETCHES - 1))
        digest.update(file.read(length))
    return Bookmark(offset, digest.digest())


def fits(file: IO[bytes], bookmark: Bookmark) -> bool:
    size = os.fstat(file.fileno()).st_size
    return 0 < bookmark.offset <= size and bookmark_at(file, bookmark.offset) == bookmark


def records_between(file: IO[bytes], start: int, end: int) -> Iterator[Record]:
    """Says nothing of bad lines: they were reported when they were first read."""
    file.seek(start)
    if start:
        file.readline()
        start = file.tell()

    def read(size: int) -> bytes:
        return file.read(max(0, min(size, end - file.tell())))

    return filter(None, JsonStream(read, Findings(), start))


def ever_more_before(file: IO[bytes], offset: int) -> Iterator[Iterator[Record]]:
    start, reach = offset, _FIRST_LOOK_BACK
    while start:
        start, reach = max(0, offset - reach), reach * 4
        yield records_between(file, start, offset)


def lines_before(file: IO[bytes], offset: int) -> int:
    file.seek(0)
    sizes = (min(_BLOCK, offset - start) for start in range(0, offset, _BLOCK))
    return sum(file.read(size).count(b"\n") for size in sizes)
