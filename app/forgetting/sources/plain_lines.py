"""Reads, of a JSON Lines file, only the records that a first look does not clear."""

import json
from collections.abc import Iterator
from dataclasses import replace

from app.dates import shows_day_first
from app.exchange.readers.formats import read_bytes
from app.exchange.readers.plain_fields import known_field
from app.exchange.reading import Reading
from app.forgetting.sources.screening import Screen
from app.forgetting.sources.text_file import TextFile, lines_holding
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError
from store.needles import Matcher, Needles
from store.vocabulary import SourceFormat

_DATES = ("said_at", "valid_from", "expires")
_DECODER = json.JSONDecoder()


def read_suspect_lines(text: TextFile, screen: Screen, progress: Progress) -> Reading | None:
    """None unless every line is one plain record, which then cannot bear on how another is read."""
    try:
        statements, chosen = _statements(text, progress)
    except (ValueError, RecursionError):
        return None
    suspects = screen.suspects(statements.values(), progress)
    chosen.update(number for number, one in statements.items() if one in suspects)
    # A copy in a record's other fields is reported as being inside that record.
    chosen |= lines_holding(text.lines, Matcher(Needles(frozenset(screen.forms - {""}))))
    lines = (
        line.strip() + "\n" if number in chosen else "\n"
        for number, line in enumerate(text.lines, 1)
    )
    try:
        reading = read_bytes("".join(lines).encode(), progress, text.path.name, text.path)
    except (InvalidInputError, UnicodeEncodeError):
        return None
    return replace(reading, path=text.path) if reading.format is SourceFormat.JSON_LINES else None


def _statements(text: TextFile, progress: Progress) -> tuple[dict[int, str], set[int]]:
    """By line. Also the lines that settle the file's format, and the order of day and month."""
    statements: dict[int, str] = {}
    settling: dict[tuple[str, ...] | bool | None, int] = {}
    dates: dict[tuple[str, ...], list[str]] = {}
    for number, record in _records(text, progress):
        if (names := tuple(record)) not in dates:
            if [name for name in names if known_field(name) == "statement"] != ["statement"]:
                raise ValueError
            dates[names] = [name for name in names if known_field(name) in _DATES]
            settling[names] = number
        if not isinstance(statement := record["statement"], str):
            raise ValueError
        statements[number] = statement.rstrip("\x00").strip()
        for name in dates[names]:
            if isinstance(date := record[name], str):
                settling.setdefault(shows_day_first(date), number)
    return statements, set(settling.values())


def _records(text: TextFile, progress: Progress) -> Iterator[tuple[int, dict[str, object]]]:
    for number, line in enumerate(progress.over(tr("Looking in the source"), text.lines), 1):
        if bare := line.strip():
            record, end = _DECODER.raw_decode(bare)
            if end < len(bare) or not isinstance(record, dict):
                raise ValueError
            yield number, record
