"""run.py: prepare what the command needs, then hand over to `memlens`."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence

from bootstrap import qt_support
from bootstrap.console import SetupError
from bootstrap.environment import Environment, isolated_variables

_OPTIONS_WITH_VALUE = ("--vault", "--passphrase-file")

_WITHOUT_A_WINDOW = (
    "Start it from a desktop session (or over `ssh -X`), or use the commands, which need no "
    "display:\n\n    python3 packaging/run.py --help\n"
)


def main(arguments: list[str]) -> int:
    environment = Environment()
    environment.prepare(dev=False)
    variables = isolated_variables()
    if sys.platform == "linux" and opens_window(arguments):
        prepare_window(environment.program("python"), variables)
    try:
        return _hand_over([environment.program("memlens"), *arguments], variables)
    except OSError as error:
        raise SetupError(
            f"Could not start Memlens: {error}\nDelete {environment.folder}, then try again."
        ) from error


def opens_window(arguments: Sequence[str]) -> bool:
    """True for no command, and for `demo`. Wrong usage is left for `memlens` to explain."""
    words = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument in _OPTIONS_WITH_VALUE:
            if next(remaining, None) is None:
                return False
        elif argument != "--" and argument.partition("=")[0] not in _OPTIONS_WITH_VALUE:
            words.append(argument)
    return words in ([], ["demo"], ["--tray"])


def prepare_window(python: str, variables: Mapping[str, str]) -> None:
    platforms = qt_support.platforms_to_try(variables)
    if not platforms:
        raise SetupError(
            f"Memlens is installed, but there is no display for its window.\n{_WITHOUT_A_WINDOW}"
        )
    qt_support.provide(python, platforms)
    if reason := qt_support.why_qt_cannot_start(python, variables):
        raise SetupError(
            f"Memlens is installed, but its window cannot open on this display: {reason}\n"
            + _WITHOUT_A_WINDOW
        )


def _hand_over(command: list[str], variables: Mapping[str, str]) -> int:
    if sys.platform != "win32":
        # Becoming `memlens` gives it our signals, streams and exit status.
        os.execve(command[0], command, variables)
    # Windows cannot replace a process. Ctrl+C reaches both, and is for `memlens` to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=variables)
