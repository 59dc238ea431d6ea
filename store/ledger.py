"""What was forgotten, kept outside the database so that an older copy cannot undo it.

One sealed JSON entry per line. It holds ids, keyed fingerprints and receipts, never text.
"""

import base64
import binascii
import hmac
import json
from pathlib import Path
from typing import Any

from store.errors import SEE_DOCTOR, DamagedVaultError
from store.files import explained, sync_file
from store.keys import derive_key
from store.sealing import seal, unseal
from store.translation import tr

_PURPOSE = "ledger"


class Ledger:
    def __init__(self, path: Path, key: bytes) -> None:
        self._path = path
        self._sealing_key = derive_key(key, "entries")
        self._fingerprint_key = derive_key(key, "fingerprints")

    def fingerprint(self, text: str) -> str:
        return hmac.digest(self._fingerprint_key, text.encode(), "sha256")[:16].hex()

    def append(self, kind: str, entry: dict[str, Any]) -> None:
        """Durable on return. The caller holds the erasure lock."""
        plain = json.dumps([kind, entry]).encode()
        line = base64.b64encode(seal(self._sealing_key, plain, _PURPOSE)) + b"\n"
        intact = sum(map(len, self._lines()))
        with explained("write", self._path), self._path.open("r+b") as stream:
            stream.truncate(intact)
            stream.seek(intact)
            stream.write(line)
            stream.flush()
            sync_file(stream.fileno())

    def entries(self, kind: str) -> list[dict[str, Any]]:
        opened = map(self.open_line, self._lines())
        return [entry for entry_kind, entry in opened if entry_kind == kind]

    def content(self) -> bytes:
        """For a backup. Every line is checked."""
        lines = self._lines()
        for line in lines:
            self.open_line(line)
        return b"".join(lines)

    def sift(self, content: bytes) -> tuple[list[bytes], int]:
        """The lines of any copy of this ledger that can be read, and how many cannot."""
        # On its way from another computer, it may have been given other line endings.
        lines = [line.strip() + b"\n" for line in content.split(b"\n")[:-1] if line.strip()]
        readable = [line for line in lines if self._unseal(line) is not None]
        return readable, len(lines) - len(readable)

    def _lines(self) -> list[bytes]:
        """A last line without its ending was cut off by a crash, and never acknowledged."""
        if not self._path.exists():
            raise self._damaged(tr("is missing"))
        with explained("read", self._path), self._path.open("rb") as stream:
            return [line for line in stream if line.endswith(b"\n")]

    def _unseal(self, line: bytes) -> bytes | None:
        try:
            return unseal(self._sealing_key, base64.b64decode(line), _PURPOSE)
        except binascii.Error:
            return None

    def open_line(self, line: bytes) -> tuple[str, dict[str, Any]]:
        if (plain := self._unseal(line)) is None:
            raise self._damaged(tr("is damaged"))
        kind, entry = json.loads(plain)
        return kind, entry

    def _damaged(self, how: str) -> DamagedVaultError:
        return DamagedVaultError(
            tr(
                "The record of what was forgotten, {path}, {how}. Put back a copy of that file if "
                "you have one. {see_doctor} Nothing was changed.",
                path=self._path,
                how=how,
                see_doctor=SEE_DOCTOR,
            )
        )
