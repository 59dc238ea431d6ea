"""A file that was come upon in a folder or a zip."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath


@dataclass(frozen=True, slots=True)
class FoundFile:
    # From the folder or zip that was chosen. Inside a zip, it is never a path to write to.
    way: PurePosixPath
    # None inside a zip.
    path: Path | None
    # Raises InvalidInputError, naming the cause.
    load: Callable[[], bytes]
