"""Turns a file into a Reading. The format is told from the content, never from the name."""

from pathlib import Path

from app.exchange.reading import Reading
from app.progress import Progress

__all__ = ["read_file"]


def read_file(path: Path, progress: Progress) -> Reading:
    # Every command imports this package, and few need all the readers.
    from app.exchange.readers import formats

    return formats.read_file(path, progress)
