"""Durable, private file writes."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from store.errors import StorageError
from store.translation import tr


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    """Turns the system's complaint about a file into a message for the owner."""
    try:
        yield
    except OSError as error:
        raise StorageError(
            tr(
                "Could not {doing} {path}: {strerror}.",
                doing=doing,
                path=path,
                strerror=error.strerror or error,
            )
        ) from error


def sync_folder(folder: Path) -> None:
    if os.name != "posix":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def atomic_writer(path: Path) -> Iterator[BinaryIO]:
    """The file appears whole, readable by its owner alone, or stays as it was."""
    with explained("write", path):
        # Not hidden: if the process is killed, the owner should see what was left.
        descriptor, name = tempfile.mkstemp(".part", f"{path.name[:40]}.", path.parent)
        try:
            with os.fdopen(descriptor, "wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
        sync_folder(path.parent)


def write_atomically(path: Path, content: bytes) -> None:
    with atomic_writer(path) as stream:
        stream.write(content)
