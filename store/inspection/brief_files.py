"""Reads the plain files that briefs are written to, with none of the code that writes them."""

import os
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from sqlalchemy import Connection

from store.files import is_there
from store.inspection.files import FileFindings
from store.inspection.places import Place
from store.needles import Matcher, Needles

_MOST_BYTES = 32 * 2**20


@dataclass(frozen=True, slots=True, repr=False)
class Allowance:
    """What an erasure knows of the files that the database does not."""

    # Files whose rows were erased with their project.
    paths: frozenset[str] = frozenset()
    # Compiled afresh from the tables, which are searched themselves.
    lines: frozenset[str] = frozenset()
    # Single words that stay in what a hand wrote.
    words: frozenset[str] = frozenset()
    # Files in which a single word proves nothing, so that only phrases count.
    phrases_only: frozenset[str] = frozenset()


def inspect_brief_files(
    connection: Connection, needles: Needles, allowance: Allowance | None = None
) -> FileFindings:
    """How many of the files hold a needle."""
    allowance = allowance or Allowance()
    files, problem = _read_by_path(connection, allowance.paths)
    if not files:
        return FileFindings(problem=problem)
    phrases, words = needles.phrases - allowance.words, needles.words - allowance.words
    whole = Matcher(replace(needles, phrases=phrases, words=frozenset()))
    in_part = Matcher(replace(needles, phrases=phrases, words=words))

    def holds(path: str, readings: list[str]) -> bool:
        # In the wrong encoding a text falls apart into letters, and those can be words.
        likeliest = None if path in allowance.phrases_only else max(readings, key=_likelihood)
        return any(
            (in_part if text is likeliest else whole).found(run)
            for text in readings
            for run in _runs(text, allowance.lines)
        )

    found = sum(holds(path, readings) for path, readings in files)
    return FileFindings(+Counter({Place.BRIEF_FILES: found}), problem=problem)


def read_brief_files(
    connection: Connection, more_paths: Collection[str] = ()
) -> tuple[list[list[str]], str | None]:
    """Each file in every encoding that it could have, and why one could not be read."""
    files, problem = _read_by_path(connection, more_paths)
    return [readings for _, readings in files], problem


def _read_by_path(
    connection: Connection, more_paths: Collection[str]
) -> tuple[list[tuple[str, list[str]]], str | None]:
    written = connection.exec_driver_sql("SELECT path FROM brief_files WHERE stopped_at IS NULL")
    texts, problem = [], None
    for path in map(Path, sorted({*written.scalars(), *more_paths})):
        try:
            texts += [(str(one), _readings(_bytes_of(one))) for one in _with_half_written(path)]
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            problem = f"An INDEX.md file could not be read: {error.strerror}."
        except UnicodeError:
            problem = "An INDEX.md file has a path that this system’s encoding cannot spell."
    return texts, problem


def _with_half_written(path: Path) -> list[Path]:
    beside = [
        one
        for one in path.parent.iterdir()
        if one.name.startswith(f"{path.name[:40]}.") and one.suffix == ".part"
    ]
    return [one for one in (path, *beside) if one.is_symlink() or (is_there(one) and one.is_file())]


def _bytes_of(path: Path) -> bytes:
    # A link could lead to the database, and closing that would drop this process's locks on it.
    if Path(os.path.realpath(path)) != path or path.is_symlink():
        raise OSError(0, "it or its folder is now a link")
    with path.open("rb") as stream:
        raw = stream.read(_MOST_BYTES + 1)
    if len(raw) > _MOST_BYTES:
        raise OSError(0, "it is too large")
    return raw


def _readings(raw: bytes) -> list[str]:
    text = raw.decode("utf-8-sig", "replace")
    if b"\x00" in raw:
        wide = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        return [text, *(raw.decode(one, "replace").lstrip("\ufeff") for one in wide)]
    is_utf8 = raw.endswith(text.encode())
    return [text] if is_utf8 else [text, raw.decode("cp1252", "replace")]


def _likelihood(reading: str) -> int:
    return reading.count("\n") + reading.count("\r") - reading.count("\x00")


def _runs(text: str, allowed: Collection[str]) -> Iterator[str]:
    """Lines stay together, as a phrase may have been wrapped."""
    for skipped, lines in groupby(text.splitlines(), lambda line: line.strip() in allowed):
        if not skipped:
            yield "\n".join(lines)
