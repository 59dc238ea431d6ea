"""Runs the programs that a build needs."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from bootstrap.console import SetupError


def run(
    *command: str | Path, folder: Path | None = None, variables: Mapping[str, str] | None = None
) -> str:
    """Returns its standard output."""
    name = Path(command[0]).name
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, cwd=folder, env=variables
        )
    except OSError as error:
        raise SetupError(f"Could not start {name}: {error}") from error
    output = done.stdout.decode(errors="replace")
    if done.returncode:
        raise SetupError(f"{output}The build stopped, as {name} failed. Its reason is above.")
    return output


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder
