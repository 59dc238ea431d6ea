"""Reads and replaces a file that belongs to another program, without ever losing what it held."""

import codecs
import os
import stat
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Self

from app.translation import tr
from store.errors import MemlensError, StorageError
from store.files import explained, write_atomically

LARGEST_MIB = 64


class SettingsError(MemlensError):
    """A program's settings cannot be read or changed. They can still be edited by hand."""

    code = "client_settings"


class SettingsChangedError(SettingsError):
    code = "changed"


@dataclass(frozen=True, slots=True, repr=False)
class SettingsFile:
    path: Path
    # None while there is no such file.
    content: bytes | None

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                raise SettingsError(tr("{path} is not a file.", path=path))
            if status.st_size > LARGEST_MIB * 2**20:
                raise SettingsError(
                    tr(
                        "{path} is over the limit of {largest_mib} MiB.",
                        path=path,
                        largest_mib=LARGEST_MIB,
                    )
                )
            return cls(path, path.read_bytes())
        except FileNotFoundError:
            return cls(path, None)
        except OSError as error:
            raise SettingsError(
                tr("Could not read {path}: {strerror}.", path=path, strerror=error.strerror)
            ) from None

    @property
    def text(self) -> str:
        content = self.content or b""
        with suppress(UnicodeDecodeError):
            if b"\0" not in content:
                return content.decode("utf-8-sig")
        raise SettingsError(tr("{path} is not UTF-8 text. Save it as UTF-8.", path=self.path))

    @property
    def target(self) -> Path:
        """Where the bytes lie, if the file or a folder above it is a link."""
        return self.path.resolve()

    def check_writable(self) -> None:
        if self.content is None:
            return
        # Replacing it would succeed all the same, against the wish of whoever protected it.
        if not (self.target.stat().st_mode & stat.S_IWUSR and os.access(self.target, os.W_OK)):
            raise SettingsError(tr("{path} is read-only.", path=self.path))

    def replace(self, text: str) -> Path | None:
        """Returns the backup, if there was anything to keep."""
        if self.read(self.path).content != self.content:
            raise SettingsChangedError(
                tr(
                    "{path} has changed since it was read, so it was left as it is. Try again, and "
                    "if this keeps happening, close the program that it belongs to first.",
                    path=self.path,
                )
            )
        mark = codecs.BOM_UTF8 if (self.content or b"").startswith(codecs.BOM_UTF8) else b""
        try:
            backup = self._back_up(self.content) if self.content else None
            with explained("write", self.path):
                mode = self._private_mode()
                self.target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self.target, mark + text.encode())
        except StorageError as error:
            raise SettingsError(str(error)) from error
        # Some file systems have no modes, and the file is private already.
        with suppress(OSError):
            self.target.chmod(mode)
        return backup

    def restore(self) -> None:
        """Takes `replace` back."""
        if self.content is None:
            with explained("remove", self.path):
                self.target.unlink(missing_ok=True)
        else:
            write_atomically(self.target, self.content)

    def _private_mode(self) -> int:
        if self.content is None:
            return 0o600
        mode = stat.S_IMODE(self.target.stat().st_mode)
        # Open to all means that nobody chose the group either, and on macOS every user is in it.
        return mode & 0o700 if mode & 0o007 else mode

    def _back_up(self, content: bytes) -> Path:
        """Beside a link and not its target, which is often in a repository."""
        names = (f"{self.path.name}.memlens-backup-{number}" for number in count(1))
        backup = next(one for one in map(self.path.with_name, names) if not os.path.lexists(one))
        write_atomically(backup, content)
        return backup
