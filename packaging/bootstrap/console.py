"""What the scripts say. It all goes to standard error, so that `--json` output stays clean."""

import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

INTERRUPTED = 130
STANDARD_ERROR = 2


class SetupError(Exception):
    """Set-up cannot go on. The message says why, and what to do about it."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run_aside(
    command: Sequence[str], variables: Mapping[str, str] | None = None, folder: Path | None = None
) -> int:
    """Run an installer, keeping it away from the input and output that belong to `memlens`."""
    return subprocess.call(
        command, stdin=subprocess.DEVNULL, stdout=STANDARD_ERROR, env=variables, cwd=folder
    )


def exit_status(main: Callable[[list[str]], int], arguments: list[str]) -> int:
    """Run a script's `main`, turning expected failures into a message and a status."""
    try:
        return main(arguments)
    except SetupError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("Stopped. It is safe to run the same command again.")
        return INTERRUPTED
