"""keys.json: the passphrase and the recovery key each wrap a master key, which wraps the rest."""

import base64
import hashlib
import json
import os
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from store.errors import DamagedVaultError, NewerFormatError, WrongPassphraseError
from store.files import explained, write_atomically
from store.sealing import seal, unseal

KEYS_FORMAT = 1
_KEY_BYTES = 32
_RECOVERY_BYTES = 20
_ARGON2 = {"memory_kib": 64 * 1024, "passes": 3, "lanes": 4}
_PURPOSES = ("database", "ledger", "signing", "drop")
# Base32 has no 0, 1 or 8, so these can only be misread letters.
_MISREAD = str.maketrans("018", "OIB", "- \t\r\n")


@dataclass(frozen=True, slots=True, repr=False)
class Keys:
    master: bytes
    database: bytes
    ledger: bytes
    signing: bytes
    drop: bytes


def generate_keys() -> Keys:
    return Keys(*(os.urandom(_KEY_BYTES) for _ in range(1 + len(_PURPOSES))))


def derive_key(key: bytes, purpose: str) -> bytes:
    return HKDF(hashes.SHA256(), _KEY_BYTES, salt=None, info=purpose.encode()).derive(key)


class KeyFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def create(self, keys: Keys, passphrase: str) -> str:
        """Returns the recovery key, which is stored nowhere."""
        recovery_key, recovery_slot = _recovery_slot(keys)
        drop_public = X25519PrivateKey.from_private_bytes(keys.drop).public_key()
        wrapped = {name: seal(keys.master, getattr(keys, name), name).hex() for name in _PURPOSES}
        self._write(
            {
                "format": KEYS_FORMAT,
                "passphrase": _passphrase_slot(keys, passphrase),
                "recovery": recovery_slot,
                "keys": wrapped,
                "drop_public_key": drop_public.public_bytes_raw().hex(),
            }
        )
        return recovery_key

    def unlock(self, passphrase: str) -> Keys:
        document = self._read()
        slot = document["passphrase"]
        master = unseal(_stretch(passphrase, slot), bytes.fromhex(slot["master"]), "master")
        if master is None:
            raise WrongPassphraseError("That passphrase is wrong. Nothing was changed.")
        return self._unwrap(document, master)

    def unlock_with_recovery_key(self, recovery_key: str) -> Keys:
        document = self._read()
        wrapped = bytes.fromhex(document["recovery"]["master"])
        master = unseal(_recovery_wrapping_key(recovery_key), wrapped, "master")
        if master is None:
            raise WrongPassphraseError(
                "That is not this vault's recovery key. It has eight groups of four characters. "
                "Nothing was changed."
            )
        return self._unwrap(document, master)

    def unlock_with_master_key(self, master: bytes) -> Keys:
        document = self._read()
        if unseal(master, bytes.fromhex(document["keys"]["database"]), "database") is None:
            raise WrongPassphraseError("That is not this vault's key. Nothing was changed.")
        return self._unwrap(document, master)

    def set_passphrase(self, keys: Keys, passphrase: str) -> None:
        self._write({**self._read(), "passphrase": _passphrase_slot(keys, passphrase)})

    def replace_recovery_key(self, keys: Keys) -> str:
        recovery_key, slot = _recovery_slot(keys)
        self._write({**self._read(), "recovery": slot})
        return recovery_key

    def _unwrap(self, document: dict[str, Any], master: bytes) -> Keys:
        unwrapped = {}
        for name in _PURPOSES:
            key = unseal(master, bytes.fromhex(document["keys"][name]), name)
            if key is None:
                raise self._damaged("is damaged")
            unwrapped[name] = key
        return Keys(master=master, **unwrapped)

    def _read(self) -> dict[str, Any]:
        if not self.path.exists():
            raise self._damaged("is missing")
        with explained("read", self.path):
            content = self.path.read_bytes()
        try:
            document: dict[str, Any] = json.loads(content)
            newer = document["format"] > KEYS_FORMAT
            # The checksum tells a damaged file from a wrong passphrase.
            intact = document.pop("checksum", None) == _checksum(document)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise self._damaged("is damaged") from None
        if newer:
            raise NewerFormatError(
                "This vault's keys were written by a newer Memlens. "
                "Update Memlens to open it. Nothing was changed."
            )
        if not intact:
            raise self._damaged("is damaged")
        return document

    def _write(self, document: dict[str, Any]) -> None:
        content = json.dumps({**document, "checksum": _checksum(document)}, indent=2)
        write_atomically(self.path, content.encode())

    def _damaged(self, how: str) -> DamagedVaultError:
        return DamagedVaultError(
            f"The vault's key file, {self.path}, {how}. The vault cannot be opened without it: "
            "put back a copy of that file. Nothing was changed."
        )


def _checksum(document: dict[str, Any]) -> str:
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
