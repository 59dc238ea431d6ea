"""A backup in one file, for keeping elsewhere. docs/reference/vault.md gives the format."""

import hashlib
import hmac
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, BinaryIO

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from store.errors import DamagedVaultError, InvalidInputError, NewerFormatError, NotFoundError
from store.files import atomic_writer, explained, is_there
from store.keys import KEYS_FORMAT, KeyFile, Keys, checksum_of, derive_key
from store.translation import tr

FORMAT = 1
MOST_BYTES = {"keys": 64 * 2**10, "ledger": 2**30, "database": 256 * 2**30}

_SIGN = b"Memlens backup "
_LONGEST_LINE = 1024
_DIGEST_BYTES = 32
_CHUNK_BYTES = 2**20
# Far above what Memlens writes. Without them, a file could ask for hours or all the memory.
_MOST_STRETCHING = {"memory_kib": 2**20, "passes": 16, "lanes": 16}

Report = Callable[[int, int], None]


@dataclass(frozen=True, slots=True, repr=False)
class SavedFile:
    """Its layout and its keys are well formed. The rest is unread."""

    path: Path
    saved_at: datetime
    key_file: bytes
    # The two lines before the parts.
    head: bytes
    ledger_size: int
    database_size: int

    @property
    def keys(self) -> KeyFile:
        return _KeysInside(self)

    def is_of(self, keys: Keys) -> bool:
        """Told by the drop key, which no change of passphrase or key replaces."""
        public = X25519PrivateKey.from_private_bytes(keys.drop).public_key().public_bytes_raw()
        return bool(json.loads(self.key_file)["drop_public_key"] == public.hex())


def write_saved(
    path: Path,
    keys: Keys,
    key_file: bytes,
    ledger: bytes,
    database: Path,
    now: datetime,
    report: Report,
) -> None:
    """It appears whole or not at all, and is then read back."""
    with explained("read", database), database.open("rb") as source, atomic_writer(path) as stream:
        size = database.stat().st_size
        sizes = {"keys": len(key_file), "ledger": len(ledger), "database": size}
        _check_sizes(path, sizes)
        header = json.dumps({"saved_at": now.astimezone(UTC).isoformat(), **sizes}).encode()
        start = b"%s%d\n%s\n" % (_SIGN, FORMAT, header) + key_file + ledger
        digest = hashlib.sha256(start)
        stream.write(start)
        for chunk in _chunks(source, size, report, database):
            digest.update(chunk)
            stream.write(chunk)
        stream.write(digest.digest() + _seal(keys, digest.digest()))
    unpack(read_saved(path), keys, None, lambda *_: None)


def is_saved(path: Path) -> bool:
    with _reading(path) as stream:
        return stream.read(len(_SIGN)) == _SIGN


def read_saved(path: Path) -> SavedFile:
    with _reading(path) as stream:
        first, second = stream.readline(_LONGEST_LINE), stream.readline(_LONGEST_LINE)
        if not first.startswith(_SIGN):
            raise InvalidInputError(
                tr("{path} is not a saved Memlens backup. Nothing was changed.", path=path)
            )
        number = re.fullmatch(rb"([1-9]\d{0,8})\n", first.removeprefix(_SIGN))
        if number and int(number[1]) > FORMAT:
            raise _newer(path)
        try:
            header = json.loads(second if number else b"")
            saved_at = datetime.fromisoformat(header["saved_at"]).astimezone(UTC)
            sizes = {name: header[name] for name in MOST_BYTES}
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            raise _damaged(path) from None
        if not all(type(size) is int and size >= 0 for size in sizes.values()):
            raise _damaged(path)
        _check_sizes(path, sizes)
        expected = stream.tell() + sum(sizes.values()) + 2 * _DIGEST_BYTES
        if (actual := path.stat().st_size) != expected:
            how = tr("is cut short") if actual < expected else tr("is damaged")
            raise _damaged(
                path,
                tr(
                    "{how}: it has {actual:,} bytes and should have {expected:,}",
                    how=how,
                    actual=actual,
                    expected=expected,
                ),
            )
        key_file = stream.read(sizes["keys"])
    _check_key_file(path, key_file)
    return SavedFile(path, saved_at, key_file, first + second, sizes["ledger"], sizes["database"])


def unpack(saved: SavedFile, keys: Keys, database: Path | None, report: Report) -> bytes:
    """Checks every byte, writes the database if given a place, and returns the ledger."""
    digest = hashlib.sha256(saved.head + saved.key_file)
    with _reading(saved.path) as stream, _writing(database) as write:
        with explained("read", saved.path):
            stream.seek(len(saved.head) + len(saved.key_file))
            ledger = stream.read(saved.ledger_size)
        digest.update(ledger)
        for chunk in _chunks(stream, saved.database_size, report, saved.path):
            digest.update(chunk)
            write(chunk)
        if stream.read(2 * _DIGEST_BYTES) != digest.digest() + _seal(keys, digest.digest()):
            raise _damaged(saved.path, tr("is damaged, or was altered"))
    return ledger


def ledger_in(saved: SavedFile) -> bytes:
    """Each of its lines is sealed, so it can be trusted without the rest of the file."""
    with _reading(saved.path) as stream:
        stream.seek(len(saved.head) + len(saved.key_file))
        return stream.read(saved.ledger_size)


def require_file(path: Path) -> None:
    with explained("read", path):
        if not is_there(path):
            raise NotFoundError(tr("There is no file {path}. Nothing was changed.", path=path))
        if not path.is_file():
            raise InvalidInputError(tr("{path} is a folder or a device. Name a file.", path=path))


class _KeysInside(KeyFile):
    def __init__(self, saved: SavedFile) -> None:
        super().__init__(saved.path)
        self._content = saved.key_file

    def _read(self) -> dict[str, Any]:
        document: dict[str, Any] = json.loads(self._content)
        return document

    def _damaged(self, how: str) -> DamagedVaultError:
        return _damaged(self.path)


def _check_key_file(path: Path, content: bytes) -> None:
    """Its own checksum tells damage from a wrong passphrase, before any passphrase is tried."""
    try:
        document = json.loads(content)
        if document["format"] > KEYS_FORMAT:
            raise _newer(path)
        stated = document.pop("checksum")
        slot, wrapped = document["passphrase"], document["keys"]
        for text in (slot["master"], document["recovery"]["master"], *wrapped.values()):
            bytes.fromhex(text)
        usable = (
            stated == checksum_of(document)
            and {"database", "ledger", "signing", "drop"} <= wrapped.keys()
            and len(bytes.fromhex(document["drop_public_key"])) == _DIGEST_BYTES
            and len(bytes.fromhex(slot["salt"])) >= 8
            and all(type(slot[n]) is int and 0 < slot[n] <= m for n, m in _MOST_STRETCHING.items())
            and slot["memory_kib"] >= 8 * slot["lanes"]
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        usable = False
    if not usable:
        raise _damaged(path, tr("is damaged where it holds its keys"))


def _check_sizes(path: Path, sizes: dict[str, int]) -> None:
    for name, most in MOST_BYTES.items():
        if sizes[name] > most:
            raise InvalidInputError(
                tr(
                    "The {name} part of {path} is over the limit of {most:,} bytes. Nothing was "
                    "changed.",
                    name=name,
                    path=path,
                    most=most,
                )
            )


def _chunks(stream: BinaryIO, size: int, report: Report, path: Path) -> Iterator[bytes]:
    for done in range(0, size, _CHUNK_BYTES):
        report(done, size)
        with explained("read", path):
            chunk = stream.read(min(_CHUNK_BYTES, size - done))
        yield chunk


@contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    require_file(path)
    with explained("read", path), path.open("rb") as stream:
        yield stream


@contextmanager
def _writing(path: Path | None) -> Iterator[Callable[[bytes], object]]:
    if path is None:
        yield len
        return
    with explained("write", path):
        path.touch(mode=0o600)
        with path.open("wb") as stream:
            yield stream.write


def _seal(keys: Keys, digest: bytes) -> bytes:
    return hmac.digest(derive_key(keys.master, "saved backup"), digest, "sha256")


def _damaged(path: Path, how: str = "") -> DamagedVaultError:
    return DamagedVaultError(
        tr(
            "The backup {path} {how}. Try another copy. Nothing was changed.",
            path=path,
            how=how or tr("is damaged"),
        )
    )


def _newer(path: Path) -> NewerFormatError:
    return NewerFormatError(
        tr(
            "{path} was saved by a newer Memlens. Update Memlens to use it. Nothing was changed.",
            path=path,
        )
    )
