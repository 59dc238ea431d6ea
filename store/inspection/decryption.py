"""Decrypts SQLCipher 4 files with `cryptography` alone, so that SQLCipher cannot hide a page."""

import hashlib
import hmac
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.hmac import HMAC

from store.inspection.file_format import USABLE_BYTES, number_at

PAGE_BYTES = 4096
_SALT_BYTES = 16
_IV_BYTES = 16
_IV_END = USABLE_BYTES + _IV_BYTES
_WAL_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24

Pages: TypeAlias = Mapping[int, bytes | memoryview]


class PageCipher:
    def __init__(self, key: bytes, database: bytes) -> None:
        self._decryptor = Cipher(algorithms.AES(key), modes.CBC(bytes(_IV_BYTES))).decryptor()
        salt = bytes(byte ^ 0x3A for byte in database[:_SALT_BYTES])
        self._signer = HMAC(hashlib.pbkdf2_hmac("sha512", key, salt, 2, len(key)), SHA512())

    def decrypt(self, number: int, page: bytes) -> bytes:
        """The usable part of the page. The first page's salt stays where it is."""
        start = _SALT_BYTES if number == 1 else 0
        # In CBC each block is the IV of the next, so one decryptor serves for all pages.
        self._decryptor.update(page[USABLE_BYTES:_IV_END])
        return page[:start] + self._decryptor.update(page[start:USABLE_BYTES])

    def is_authentic(self, number: int, page: bytes) -> bool:
        signer = self._signer.copy()
        signer.update(
            page[_SALT_BYTES if number == 1 else 0 : _IV_END] + number.to_bytes(4, "little")
        )
        return hmac.compare_digest(signer.finalize(), page[_IV_END:])

    def authenticity(self, pages: Pages) -> Counter[bool]:
        """How many pages are authentic, and how many are not. One never written is neither."""
        written = ((number, bytes(page)) for number, page in pages.items() if any(page))
        return Counter(self.is_authentic(number, page) for number, page in written)


class PageFile(Mapping[int, bytes]):
    """A database's pages by number. They are read when asked for, as it may not fit in memory."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.size = stream.seek(0, os.SEEK_END)
        self._numbers = range(1, self.size // PAGE_BYTES + 1)

    def start(self) -> bytes:
        self._stream.seek(0)
        return self._stream.read(PAGE_BYTES)

    def __getitem__(self, number: int) -> bytes:
        if number not in self._numbers:
            raise KeyError(number)
        self._stream.seek((number - 1) * PAGE_BYTES)
        # Another program's checkpoint may have shortened the file since.
        return self._stream.read(PAGE_BYTES).ljust(PAGE_BYTES, b"\0")

    def __iter__(self) -> Iterator[int]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


@contextmanager
def page_file(path: Path) -> Iterator[PageFile]:
    with path.open("rb", buffering=16 * PAGE_BYTES) as stream:
        yield PageFile(stream)


def log_transactions(content: bytes) -> Iterator[dict[int, memoryview]]:
    """Every frame of a write-ahead log, also those that SQLite no longer counts as valid."""
    view = memoryview(content)
    frame_bytes = _FRAME_HEADER_BYTES + PAGE_BYTES
    pages: dict[int, memoryview] = {}
    for start in range(_WAL_HEADER_BYTES, len(content) - frame_bytes + 1, frame_bytes):
        number, commits = number_at(content, start), number_at(content, start + 4)
        if number in pages:
            yield pages
            pages = {}
        pages[number] = view[start + _FRAME_HEADER_BYTES : start + frame_bytes]
        if commits:
            yield pages
            pages = {}
    yield pages


# Kept for programs written against an earlier release.
def database_pages(content: bytes) -> dict[int, memoryview]:
    view = memoryview(content)
    starts = range(0, len(content) - PAGE_BYTES + 1, PAGE_BYTES)
    return {number: view[start : start + PAGE_BYTES] for number, start in enumerate(starts, 1)}
