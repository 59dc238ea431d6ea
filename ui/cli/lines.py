"""Tables, sections and cut lists, whatever they hold."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from app import wording


def in_words(value: str) -> str:
    return value.replace("_", " ")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def local_time(instant: datetime) -> str:
    return f"{wording.local_day(instant)} {instant.astimezone():%H:%M}"


def table(heading: Sequence[str], rows: Iterable[Sequence[str | int]]) -> list[str]:
    """The last column is not padded: it is the place for names, whose width is unknown."""
    body = list(rows)
    numeric = [isinstance(cell, int) for cell in body[0]] if body else []
    texts = [heading, *([f"{c:,}" if isinstance(c, int) else c for c in row] for row in body)]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, numeric, strict=True)
        ).rstrip()
        for row in (texts if body else [])
    ]


def section(heading: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return ["", heading, *indented] if indented else []


def at_most(lines: Sequence[str], most: int = 50) -> list[str]:
    return [*lines[:most], *and_more(len(lines) - most)]


def and_more(count: int) -> list[str]:
    return [f"… and {count:,} more"] if count > 0 else []
