"""drop/: what agents send while the vault is locked. Anyone can seal, only the vault can open.

Agents' clients import this, so it stays light.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.hpke import AEAD, KDF, KEM, Suite

from store.errors import StorageError
from store.files import explained, sync_folder, write_atomically
from store.folder import VaultFolder
from store.ids import new_id
from store.keys import KeyFile
from store.translation import tr

MOST_DROPPED = 1_000
MOST_DROPPED_BYTES = 16 * 2**20

_SUITE = Suite(KEM.X25519, KDF.HKDF_SHA256, AEAD.AES_256_GCM)
_PURPOSE = b"memlens drop 1"
_SUFFIX = ".sealed"
_ABANDONED_AFTER_SECONDS = 60


class DropFullError(StorageError):
    code = "drop_full"


@dataclass(frozen=True, slots=True, repr=False)
class Dropped:
    path: Path
    # None when the file is damaged, or was sealed for another vault.
    content: bytes | None
    left_at: datetime


class Drop:
    def __init__(self, folder: VaultFolder) -> None:
        self._folder = folder.drop
        self._key_file = _PublicKeyFile(folder.keys)

    def leave(self, content: bytes) -> None:
        """On disk when this returns. Writers that race can pass the limits by a file each."""
        sealed = _SUITE.encrypt(content, self._key_file.drop_key(), _PURPOSE)
        with explained("write to", self._folder):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            sizes = [_size(path) for path in self._folder.iterdir()]
        if len(sizes) >= MOST_DROPPED or sum(sizes) + len(sealed) > MOST_DROPPED_BYTES:
            raise DropFullError(
                tr(
                    "The vault is locked and its queue is full ({most_dropped:,} items or "
                    "{most_dropped_bytes} MiB), so this was not kept. Ask the owner to unlock "
                    "Memlens, then send it again.",
                    most_dropped=MOST_DROPPED,
                    most_dropped_bytes=MOST_DROPPED_BYTES // 2**20,
                )
            )
        write_atomically(self._folder / f"{self._next_number():020}-{new_id()}{_SUFFIX}", sealed)

    def paths(self) -> list[Path]:
        """Oldest first."""
        return sorted(self._folder.glob(f"*{_SUFFIX}"))

    def count(self) -> int:
        return len(self.paths())

    def waiting(self, private_key: bytes) -> Iterator[Dropped]:
        """Oldest first. Also clears away what writers left half done."""
        self._remove_abandoned()
        for path in self.paths():
            # Another process may be emptying the drop too.
            with explained("read", path):
                try:
                    left_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                    sealed = _read(path)
                except FileNotFoundError:
                    continue
            yield Dropped(path, open_sealed(sealed, private_key), left_at)

    def remove(self, dropped: Dropped) -> None:
        with explained("remove", dropped.path):
            dropped.path.unlink(missing_ok=True)
            sync_folder(self._folder)

    def _next_number(self) -> int:
        """Keeps the order of arrival, also where the clock is coarse or was set back."""
        numbers = [path.name.partition("-")[0] for path in self.paths()]
        return max([time.time_ns(), *(int(one) + 1 for one in numbers if one.isdecimal())])

    def _remove_abandoned(self) -> None:
        for part in self._folder.glob("*.part"):
            with suppress(OSError):
                if time.time() - part.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    part.unlink()


def open_sealed(sealed: bytes, private_key: bytes) -> bytes | None:
    try:
        return _SUITE.decrypt(sealed, X25519PrivateKey.from_private_bytes(private_key), _PURPOSE)
    except (InvalidTag, ValueError):
        return None


class _PublicKeyFile(KeyFile):
    def drop_key(self) -> X25519PublicKey:
        return X25519PublicKey.from_public_bytes(bytes.fromhex(self._read()["drop_public_key"]))


def _read(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(MOST_DROPPED_BYTES)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
