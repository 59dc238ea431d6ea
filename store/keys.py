"""keys.json: the passphrase and the recovery key each wrap a master key, which wraps the rest."""

import base64
import hashlib
import json
import os
import unicodedata
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from store.errors import (
    SEE_DOCTOR,
    DamagedVaultError,
    NewerFormatError,
    StorageError,
    WrongPassphraseError,
)
from store.files import explained, write_atomically
from store.folder import VaultFolder
from store.sealing import seal, unseal
from store.translation import tr

KEYS_FORMAT = 1
_KEY_BYTES = 32
_RECOVERY_BYTES = 20
_ARGON2 = {"memory_kib": 64 * 1024, "passes": 3, "lanes": 4}
_PURPOSES = ("database", "ledger", "signing", "drop")
_NEXT = "next_database"
# Base32 has no 0, 1 or 8, so these can only be misread letters.
_MISREAD = str.maketrans("018", "OIB", "- \t\r\n")


@dataclass(frozen=True, slots=True, repr=False)
class Keys:
    master: bytes
    database: bytes
    ledger: bytes
    signing: bytes
    drop: bytes
    # Only while the database key is being replaced: each file is then under one of the two.
    next_database: bytes | None = None


def generate_keys() -> Keys:
    return Keys(*(generate_key() for _ in range(1 + len(_PURPOSES))))


def generate_key() -> bytes:
    return os.urandom(_KEY_BYTES)


def derive_key(key: bytes, purpose: str) -> bytes:
    return HKDF(hashes.SHA256(), _KEY_BYTES, salt=None, info=purpose.encode()).derive(key)


class KeyFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._folder = VaultFolder(path.parent)

    def create(self, keys: Keys, passphrase: str) -> str:
        """Returns the recovery key, which is stored nowhere."""
        recovery_key, document = _document(keys, passphrase)
        with self._one_writer():
            self._write(document)
        return recovery_key

    def unlock(self, passphrase: str) -> Keys:
        document = self._read()
        slot = document["passphrase"]
        master = unseal(_stretch(passphrase, slot), bytes.fromhex(slot["master"]), "master")
        if master is None:
            raise WrongPassphraseError(tr("That passphrase is wrong. Nothing was changed."))
        return self._unwrap(document, master)

    def unlock_with_recovery_key(self, recovery_key: str) -> Keys:
        document = self._read()
        wrapped = bytes.fromhex(document["recovery"]["master"])
        master = unseal(_recovery_wrapping_key(recovery_key), wrapped, "master")
        if master is None:
            raise WrongPassphraseError(
                tr(
                    "That is not this vault's recovery key. It has eight groups of four "
                    "characters. Nothing was changed."
                )
            )
        return self._unwrap(document, master)

    def unlock_with_master_key(self, master: bytes) -> Keys:
        document = self._read()
        if unseal(master, bytes.fromhex(document["keys"]["database"]), "database") is None:
            raise WrongPassphraseError(tr("That is not this vault's key. Nothing was changed."))
        return self._unwrap(document, master)

    def install(self, content: bytes) -> None:
        """Puts a whole key file in place, such as the spare or the one in a backup."""
        document = self._parse(content)
        with self._one_writer():
            self._write(document)

    def set_passphrase(self, keys: Keys, passphrase: str) -> None:
        slot = _passphrase_slot(keys, passphrase)
        self._change(keys, lambda _: {"passphrase": slot})

    def replace_recovery_key(self, keys: Keys) -> str:
        recovery_key, slot = _recovery_slot(keys)
        self._change(keys, lambda _: {"recovery": slot})
        return recovery_key

    def replace_master_key(self, keys: Keys, passphrase: str) -> str:
        """Returns a new recovery key, as the old one wraps the old master key."""
        master = generate_key()
        recovery_key, document = _document(replace(keys, master=master), passphrase)
        self._change(keys, lambda now: {**document, "keys": _wrapped(replace(now, master=master))})
        return recovery_key

    def set_database_keys(self, keys: Keys, database: bytes, next_database: bytes | None) -> Keys:
        """For whoever has the vault alone."""
        changed = replace(keys, database=database, next_database=next_database)
        self._change(keys, lambda _: {"keys": _wrapped(changed)})
        return changed

    def refresh_spare(self) -> None:
        """Only once these keys have opened the database: else the spare may be the good copy."""
        with suppress(OSError):
            in_step = self._folder.spare_keys.read_bytes() == self.path.read_bytes()
            if in_step and not self._folder.key_parts():
                return
        with self._one_writer():
            self._write_spare(_content(self._read()))

    def _change(self, keys: Keys, changes: Callable[[Keys], dict[str, Any]]) -> None:
        """Read again under the lock, so that no writer puts back what another has replaced."""
        self._read()
        with self._one_writer():
            now = self.unlock_with_master_key(keys.master)
            self._write({**self._read(), **changes(now)})

    def _one_writer(self) -> AbstractContextManager[None]:
        # Not at the top: agents' clients read this file, and must start quickly.
        from store.locks import file_lock

        return file_lock(
            self._folder.keys_lock,
            shared=False,
            wait_seconds=10,
            busy=tr(
                "Another Memlens is changing this vault's keys. Nothing was changed; try again."
            ),
        )

    def _unwrap(self, document: dict[str, Any], master: bytes) -> Keys:
        unwrapped = {}
        for name in (*_PURPOSES, *document["keys"].keys() & {_NEXT}):
            key = unseal(master, bytes.fromhex(document["keys"][name]), name)
            if key is None:
                raise self._damaged(tr("is damaged"))
            unwrapped[name] = key
        return Keys(master=master, **unwrapped)

    def _read(self) -> dict[str, Any]:
        if not self.path.exists():
            raise self._damaged(tr("is missing"))
        with explained("read", self.path):
            return self._parse(self.path.read_bytes())

    def _parse(self, content: bytes) -> dict[str, Any]:
        try:
            document: dict[str, Any] = json.loads(content)
            newer = document["format"] > KEYS_FORMAT
            # The checksum tells a damaged file from a wrong passphrase.
            intact = document.pop("checksum", None) == checksum_of(document)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise self._damaged(tr("is damaged")) from None
        if newer:
            raise NewerFormatError(
                tr(
                    "This vault's keys were written by a newer Memlens. Update Memlens to open it. "
                    "Nothing was changed."
                )
            )
        if not intact:
            raise self._damaged(tr("is damaged"))
        return document

    def _write(self, document: dict[str, Any]) -> None:
        content = _content(document)
        write_atomically(self.path, content)
        if self.path == self._folder.keys:
            # The change has been made. The next unlock tries the spare again.
            with suppress(StorageError):
                self._write_spare(content)

    def _write_spare(self, content: bytes) -> None:
        """No spare is better than one that an old passphrase opens."""
        spare = self._folder.spare_keys
        with explained("remove", spare):
            for stale in (spare, *self._folder.key_parts()):
                stale.unlink(missing_ok=True)
        write_atomically(spare, content)

    def _damaged(self, how: str) -> DamagedVaultError:
        return DamagedVaultError(
            tr(
                "The vault's key file, {path}, {how}. The vault cannot be opened without it. "
                "{see_doctor} Nothing was changed.",
                path=self.path,
                how=how,
                see_doctor=SEE_DOCTOR,
            )
        )


def _document(keys: Keys, passphrase: str) -> tuple[str, dict[str, Any]]:
    recovery_key, recovery_slot = _recovery_slot(keys)
    drop_public = X25519PrivateKey.from_private_bytes(keys.drop).public_key()
    return recovery_key, {
        "format": KEYS_FORMAT,
        "passphrase": _passphrase_slot(keys, passphrase),
        "recovery": recovery_slot,
        "keys": _wrapped(keys),
        "drop_public_key": drop_public.public_bytes_raw().hex(),
    }


def _wrapped(keys: Keys) -> dict[str, str]:
    named = {name: getattr(keys, name) for name in (*_PURPOSES, _NEXT)}
    return {name: seal(keys.master, key, name).hex() for name, key in named.items() if key}


def _content(document: dict[str, Any]) -> bytes:
    return json.dumps({**document, "checksum": checksum_of(document)}, indent=2).encode()


def checksum_of(document: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()


def _stretch(passphrase: str, slot: dict[str, Any]) -> bytes:
    # Keyboards differ in how they compose accents.
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogatepass")
    return Argon2id(
        salt=bytes.fromhex(slot["salt"]),
        length=_KEY_BYTES,
        iterations=slot["passes"],
        lanes=slot["lanes"],
        memory_cost=slot["memory_kib"],
    ).derive(typed)


def _passphrase_slot(keys: Keys, passphrase: str) -> dict[str, Any]:
    slot = {"kdf": "argon2id", "salt": os.urandom(16).hex(), **_ARGON2}
    return {**slot, "master": seal(_stretch(passphrase, slot), keys.master, "master").hex()}


def _recovery_wrapping_key(recovery_key: str) -> bytes:
    return derive_key(recovery_key.upper().translate(_MISREAD).encode(errors="replace"), "recovery")


def _recovery_slot(keys: Keys) -> tuple[str, dict[str, str]]:
    letters = base64.b32encode(os.urandom(_RECOVERY_BYTES)).decode()
    recovery_key = "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))
    wrapped = seal(_recovery_wrapping_key(recovery_key), keys.master, "master")
    return recovery_key, {"master": wrapped.hex()}
