"""Where secrets come from: a file, the environment or a prompt, and never an argument."""

import codecs
import os
from dataclasses import dataclass
from pathlib import Path

import click

from app.errors import InvalidInputError, MemlensError
from ui.cli import console

_LARGEST_FILE = 64 * 1024


class NoPassphraseError(MemlensError):
    code = "no_passphrase"


@dataclass(frozen=True, slots=True)
class Secret:
    name: str
    option: str
    variable: str | None = None

    def given(self, file: Path | None) -> str | None:
        if file:
            return self._read(file)
        return (self.variable and os.environ.get(self.variable)) or None

    def obtain(self, file: Path | None, *, twice: bool = False) -> str:
        return self.given(file) or self._ask(twice=twice)

    def _ask(self, *, twice: bool) -> str:
        if not console.can_ask():
            ways = f"Use {self.option}" + (f" or set {self.variable}" if self.variable else "")
            raise NoPassphraseError(f"There is no terminal to ask for the {self.name} on. {ways}.")
        try:
            typed: str = click.prompt(
                self.name.capitalize(), hide_input=True, confirmation_prompt=twice, err=True
            )
        except UnicodeError:
            raise InvalidInputError(
                f"The {self.name} is not valid text in this terminal’s encoding."
            ) from None
        return typed

    def _read(self, file: Path) -> str:
        described = f"The {self.name} file {file}"
        try:
            with file.open("rb") as stream:
                data = stream.read(_LARGEST_FILE + 1)
        except OSError as error:
            raise InvalidInputError(f"{described} cannot be read: {error.strerror}.") from None
        if len(data) > _LARGEST_FILE:
            raise InvalidInputError(f"{described} is over the limit of 64 KiB.")
        # Windows PowerShell writes UTF-16.
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        try:
            text = data.decode("utf-16" if wide else "utf-8-sig")
        except UnicodeDecodeError:
            raise InvalidInputError(f"{described} is not UTF-8 text.") from None
        text = text.removesuffix("\r\n" if text.endswith("\r\n") else "\n")
        if not text:
            raise InvalidInputError(f"{described} is empty.")
        return text


PASSPHRASE = Secret("passphrase", "--passphrase-file", "MEMLENS_PASSPHRASE")
NEW_PASSPHRASE = Secret("new passphrase", "--new-passphrase-file", "MEMLENS_NEW_PASSPHRASE")
RECOVERY_KEY = Secret("recovery key", "--recovery-key-file")
