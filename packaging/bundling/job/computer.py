"""A new user's computer: an empty home folder, and no Python or other program on the PATH."""

import json
import os
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from bootstrap.console import SetupError

# That of the vaults in tests/fixtures too.
PASSPHRASE = "lantern over quiet water"
PATIENCE_SECONDS = 300

# How to reach the display and the network, and what Windows cannot start a program without.
_PASSED_ON = (
    *("DISPLAY", "XAUTHORITY", "QT_QPA_PLATFORM", "SYSTEMROOT"),
    *("HF_HUB_", "HF_ENDPOINT", "SSL_CERT_", "HTTPS_PROXY", "NO_PROXY"),
)
_FOLDERS = {
    **dict.fromkeys(("HOME", "USERPROFILE"), "."),
    **dict.fromkeys(("TMPDIR", "TEMP", "TMP", "XDG_RUNTIME_DIR"), "tmp"),
    **dict.fromkeys(("APPDATA", "WIN_PD_OVERRIDE_APPDATA"), "Roaming"),
    **dict.fromkeys(("LOCALAPPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), "Local"),
    "PATH": "no-programs",
}


class JobError(SetupError):
    """The program did not do what the step needs."""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise JobError(f"{what} should be {wanted!r}, and is {found!r}.")


class Computer:
    def __init__(self, program: str, home: Path, through: Sequence[str] = ()) -> None:
        self.program, self.home, self._through = program, home, through
        self._variables = {
            name: value for name, value in os.environ.items() if name.upper().startswith(_PASSED_ON)
        }
        self._variables |= {"LANG": "C.UTF-8", "MEMLENS_VAULT": str(home / "vault")}
        for name, folder in _FOLDERS.items():
            (home / folder).mkdir(mode=0o700, exist_ok=True)
            self._variables[name] = str(home / folder)

    def memlens(self, *arguments: str | Path, status: int = 0) -> Any:
        """The JSON that the command prints for the owner."""
        words = [*map(str, arguments), "--json"]
        output = self.run([self.program, *words], {"MEMLENS_PASSPHRASE": PASSPHRASE}, status=status)
        try:
            return json.loads(output)
        except ValueError:
            raise JobError(f"`memlens {' '.join(words)}` printed {output!r}.") from None

    def run(
        self, command: Sequence[str], variables: Mapping[str, str], given: str = "", status: int = 0
    ) -> str:
        with self.started(command, variables) as process:
            output, complaint = process.communicate(given)
        if process.returncode != status or "Traceback" in complaint or "Warning" in complaint:
            ending = f"`{' '.join(command)}` ended with status {process.returncode}"
            raise JobError(f"{ending}:\n{output}{complaint}")
        return output

    @contextmanager
    def started(
        self, command: Sequence[str], variables: Mapping[str, str]
    ) -> "Iterator[subprocess.Popen[str]]":
        """It is killed if it outlasts our patience, or the block."""
        try:
            process = subprocess.Popen(
                [*self._through, *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=self.home,
                env={**self._variables, **variables},
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise JobError(f"Could not start {command[0]}: {error}") from error
        patience = threading.Timer(PATIENCE_SECONDS, process.kill)
        patience.start()
        with process:
            try:
                yield process
            finally:
                patience.cancel()
                process.kill()
