"""Notices when a crash has left a write-ahead log that has since lost commits.

SQLite drops whatever follows a cut or a bad frame, and says nothing. But the log's index, the
-shm file, outlives a crash too, and says how long the log was: until the next connection.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from store.database_files import index_of, log_of
from store.errors import MemlensError
from store.files import write_atomically
from store.folder import VaultFolder
from store.locks import file_lock

_LOG_HEADER, _FRAME_HEADER, _PAGE = 32, 24, 4096
_BIG_ENDIAN_MAGIC = b"\x37\x7f\x06\x83"
_INDEX_HEADER = 48
_NOTE = b"The write-ahead log had lost saved changes. Run: memlens doctor\n"


class _Index(NamedTuple):
    frames: int
    salt: bytes
    # How many of the frames are in the database file too.
    copied: int


class _Frame(NamedTuple):
    commits: bool
    intact: bool


def note_lost_writes(folder: VaultFolder) -> None:
    """Before the first connection. With the vault open anywhere, the log is in SQLite's hands."""
    log, index_file = log_of(folder.database), index_of(folder.database)
    with suppress(MemlensError, OSError):
        if not (index_file.exists() or log.exists()):
            return
        with file_lock(folder.open_lock, shared=False, wait_seconds=0, busy=""):
            index = _read_index(index_file)
            # A program that is not ours may be writing.
            if not _lacks_commits(log, index) or _read_index(index_file) != index:
                return
            if index and index.copied == index.frames:
                # Nothing is lost, unless the log's older pages are replayed over the newer.
                index_file.unlink()
                log.unlink(missing_ok=True)
            else:
                write_atomically(folder.lost_writes, _NOTE)


def _lacks_commits(log: Path, index: _Index | None) -> bool:
    if not log.exists():
        return bool(index and index.frames)
    with log.open("rb") as stream:
        header = stream.read(_LOG_HEADER)
        whole = len(header) == _LOG_HEADER and _sums(header, header[:24]) == _stored(header)
        if not whole:
            return bool(index and index.frames)
        frames = list(_frames(stream, header))
    intact = next((at for at, frame in enumerate(frames) if not frame.intact), len(frames))
    # After a power cut, the index on disk may be that of an earlier log.
    if index and index.salt == header[16:24]:
        return intact < index.frames
    # A crash can tear the last commit, which nobody was told of, but no earlier one.
    return sum(frame.commits for frame in frames[intact:]) > 1


def _read_index(path: Path) -> _Index | None:
    if not path.exists():
        return None
    with path.open("rb") as stream:
        first, second, rest = (stream.read(_INDEX_HEADER) for _ in range(3))
    if first != second or len(rest) < _INDEX_HEADER or not first[12]:
        return None
    (frames,), (copied,) = struct.unpack_from("=I", first, 16), struct.unpack_from("=I", rest)
    return _Index(frames, first[32:40], copied)


def _frames(stream: BinaryIO, header: bytes) -> Iterator[_Frame]:
    """Those of this log. Behind them may lie an earlier log's, with another salt."""
    sums = _stored(header)
    while len(frame := stream.read(_FRAME_HEADER + _PAGE)) == _FRAME_HEADER + _PAGE:
        if frame[8:16] != header[16:24]:
            yield _Frame(commits=False, intact=False)
            continue
        due = _sums(header, frame[:8] + frame[_FRAME_HEADER:], sums)
        sums = _stored(frame[:_FRAME_HEADER])
        yield _Frame(commits=any(frame[4:8]), intact=due == sums)


def _stored(header: bytes) -> tuple[int, int]:
    return struct.unpack(">II", header[-8:])


def _sums(header: bytes, content: bytes, start: tuple[int, int] = (0, 0)) -> tuple[int, int]:
    """SQLite's running checksum."""
    one, other = start
    order = ">II" if header.startswith(_BIG_ENDIAN_MAGIC) else "<II"
    for first, second in struct.iter_unpack(order, content):
        one = (one + first + other) & 0xFFFFFFFF
        other = (other + second + one) & 0xFFFFFFFF
    return one, other
