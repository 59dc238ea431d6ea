"""Decrypts SQLCipher 4 files with `cryptography` alone, so that SQLCipher cannot hide a page."""

import hashlib
import hmac
from collections.abc import Iterator

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from store.inspection.file_format import USABLE_BYTES, number_at

PAGE_BYTES = 4096
_SALT_BYTES = 16
_IV_END = USABLE_BYTES + 16
_WAL_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24


class PageCipher:
    def __init__(self, key: bytes, database: bytes) -> None:
        self._algorithm = algorithms.AES(key)
        salt = bytes(byte ^ 0x3A for byte in database[:_SALT_BYTES])
        self._hmac_key = hashlib.pbkdf2_hmac("sha512", key, salt, 2, len(key))

    def decrypt(self, number: int, page: bytes) -> bytes:
        """The usable part of the page. The first page's salt stays where it is."""
        start = _SALT_BYTES if number == 1 else 0
        decryptor = Cipher(self._algorithm, modes.CBC(page[USABLE_BYTES:_IV_END])).decryptor()
        return page[:start] + decryptor.update(page[start:USABLE_BYTES])

    def is_authentic(self, number: int, page: bytes) -> bool:
        signed = page[_SALT_BYTES if number == 1 else 0 : _IV_END] + number.to_bytes(4, "little")
        return hmac.compare_digest(hmac.digest(self._hmac_key, signed, "sha512"), page[_IV_END:])


def database_pages(content: bytes) -> dict[int, memoryview]:
    view = memoryview(content)
    starts = range(0, len(content) - PAGE_BYTES + 1, PAGE_BYTES)
    return {number: view[start : start + PAGE_BYTES] for number, start in enumerate(starts, 1)}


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
