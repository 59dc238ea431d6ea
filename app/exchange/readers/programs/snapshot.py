"""A copy in memory of another program's SQLite database, as of its last commit.

Even a read-only connection makes or writes -shm and -wal files, and an immutable one misses
the log. So SQLite never gets the path: the files are read as bytes, and the log is applied as
sqlite.org/fileformat2.html describes.
"""

import struct
import time
from pathlib import Path

from app.exchange.readers.files import load_bytes
from app.exchange.readers.limits import MAX_FILE_MEGABYTES
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

_LOG_HEADER = struct.Struct(">4I8s2I")
_FRAME_HEADER = struct.Struct(">2I8s2I")
# The magic number gives the byte order of the checksums.
_BYTE_ORDERS = {0x377F0682: "<2I", 0x377F0683: ">2I"}
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_ATTEMPTS = 60
_PAUSE_SECONDS = 0.02
_STAGE = tr("Reading the database")


def uses_log(data: bytes) -> bool:
    return data[18:19] == b"\x02"


def snapshot(data: bytes, path: Path | None, progress: Progress) -> bytearray:
    """`data` is the file as it was read a moment ago."""
    image = _committed(data, path.resolve(), progress) if path else bytearray(data)
    # A database in memory cannot be in WAL mode.
    image[18:20] = b"\x01\x01"
    return image


def _committed(earlier: bytes, path: Path, progress: Progress) -> bytearray:
    log_path, journal_path = Path(f"{path}-wal"), Path(f"{path}-journal")
    for _ in range(_ATTEMPTS):
        progress.report(_STAGE)
        header = _start_of(log_path)
        half_written = _start_of(journal_path).startswith(_JOURNAL_MAGIC)
        data = load_bytes(path)
        if header and uses_log(data):
            # While the header stays, every page that changes in the file is in the log too.
            log = _read(log_path, MAX_FILE_MEGABYTES * 1024 * 1024 + 1)
            if log.startswith(header) and _start_of(log_path) == header:
                return _with_log(data, log, progress)
        elif data == earlier and not half_written:
            return bytearray(data)
        else:
            earlier = data
            if not half_written:
                continue
        time.sleep(_PAUSE_SECONDS)
    raise InvalidInputError(
        tr(
            "Its program is in the middle of changing it, or was stopped while it did. Let that "
            "program finish, or start and close it once, then try again."
        )
    )


def _start_of(path: Path) -> bytes:
    return _read(path, _LOG_HEADER.size)


def _read(path: Path, most: int) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(min(most, path.stat().st_size))
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise InvalidInputError(
            tr(
                "Its latest changes are in “{name}”, which could not be read: {strerror}.",
                name=path.name,
                strerror=error.strerror,
            )
        ) from None


def _with_log(data: bytes, log: bytes, progress: Progress) -> bytearray:
    if len(log) > MAX_FILE_MEGABYTES * 1024 * 1024:
        raise InvalidInputError(
            tr(
                "Its -wal file is larger than {max_file_megabytes} MB. Close the program that uses "
                "it, then try again.",
                max_file_megabytes=MAX_FILE_MEGABYTES,
            )
        )
    pages, page_count = _committed_pages(memoryview(log), progress)
    image = bytearray(data)
    if not pages:
        return image
    page_size = len(next(iter(pages.values())))
    size = page_count * page_size
    if size > MAX_FILE_MEGABYTES * 1024 * 1024:
        raise InvalidInputError(
            tr(
                "With its -wal file it is larger than {max_file_megabytes} MB.",
                max_file_megabytes=MAX_FILE_MEGABYTES,
            )
        )
    image[size:] = bytes(max(size - len(image), 0))
    for number, page in pages.items():
        if number <= page_count:
            image[(number - 1) * page_size : number * page_size] = page
    return image


def _committed_pages(log: memoryview, progress: Progress) -> tuple[dict[int, memoryview], int]:
    """The last committed form of each page in the log, and how many pages the database has."""
    if len(log) < _LOG_HEADER.size:
        return {}, 0
    magic, _, page_size, _, salt, *expected = _LOG_HEADER.unpack_from(log)
    order = _BYTE_ORDERS.get(magic)
    if order is None or page_size not in (2**power for power in range(9, 17)):
        return {}, 0
    sums = _checksum(order, log[:24], [0, 0])
    if sums != expected:
        return {}, 0
    committed: dict[int, memoryview] = {}
    pending: dict[int, memoryview] = {}
    page_count, frame_size = 0, _FRAME_HEADER.size + page_size
    starts = range(_LOG_HEADER.size, len(log) - frame_size + 1, frame_size)
    for start in progress.over(_STAGE, starts):
        number, count_at_commit, frame_salt, *expected = _FRAME_HEADER.unpack_from(log, start)
        page = log[start + _FRAME_HEADER.size : start + frame_size]
        sums = _checksum(order, page, _checksum(order, log[start : start + 8], sums))
        if not number or frame_salt != salt or sums != expected:
            break
        pending[number] = page
        if count_at_commit:
            committed |= pending
            pending, page_count = {}, count_at_commit
    return committed, page_count


def _checksum(order: str, data: memoryview, sums: list[int]) -> list[int]:
    first, second = sums
    for one, other in struct.iter_unpack(order, data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return [first, second]
