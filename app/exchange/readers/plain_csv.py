"""Plain memories as a table with a "statement" column, as spreadsheets save it."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from app.exchange.cells import ID_COLUMN, unguarded
from app.exchange.readers.document import Document
from app.exchange.readers.limits import MAX_RECORD_CHARACTERS, MAX_ROW_LINES
from app.exchange.readers.plain_fields import known_field, read_memories
from app.exchange.readers.records import BadRecordError, Record, add_problem
from app.exchange.reading import Problem, Reading
from app.progress import Progress
from app.translation import tr
from store.vocabulary import SourceFormat

_DELIMITERS = ",;\t|"
# A table of one column has no delimiter, so its commas belong to the statements.
_NO_DELIMITER = "\x1f"
_SEP_LINE = re.compile(r'"?sep=([^\w" \x00])', re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?", re.IGNORECASE)
_REPORT_EVERY = 1_000


class _Header(NamedTuple):
    position: int
    delimiter: str
    names: list[str]


def read(document: Document, progress: Progress) -> Reading | None:
    if document.starts_as_json:
        return None
    csv.field_size_limit(MAX_RECORD_CHARACTERS)
    header = _find_header(document.first_lines)
    if header is None:
        return None
    reading = Reading(SourceFormat.CSV)
    above = document.first_lines[: header.position]
    if any(line.strip(_DELIMITERS + ' "') and not _SEP_LINE.match(line) for line in above):
        reading.notes.append(
            tr("The text above the header on line {line} was ignored.", line=len(above) + 1)
        )
    records, is_ours = [], ID_COLUMN in header.names
    for line, cells in _rows(document.text.split("\n"), header, reading.problems, progress):
        try:
            fields = _fields(header.names, list(map(unguarded, cells)) if is_ours else cells)
            fields.pop(ID_COLUMN, None)
            records.append(Record(line, fields))
        except BadRecordError as error:
            add_problem(reading.problems, line, str(error))
    return read_memories(reading, records, progress)


def _find_header(lines: list[str]) -> _Header | None:
    """The line and delimiter that give "statement" and the most other known columns."""
    declared = _SEP_LINE.match(lines[0])
    candidates = [
        _Header(position, delimiter, _tidy(_split(line, delimiter)))
        for position, line in enumerate(lines)
        for delimiter in (declared[1] if declared else "") + _DELIMITERS
    ]
    headers = [each for each in candidates if "statement" in map(known_field, each.names)]
    if not headers:
        return None
    best = max(headers, key=lambda header: len(set(map(known_field, header.names)) - {None}))
    if len(best.names) > 1:
        return best
    in_line = (each for each in _DELIMITERS if each in lines[best.position])
    return best._replace(delimiter=next(in_line, _NO_DELIMITER))


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _tidy(cells: list[str]) -> list[str]:
    tidy = [cell.strip().lstrip("\ufeff") for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    return tidy


def _rows(
    lines: list[str], header: _Header, problems: list[Problem], progress: Progress
) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with the number of its first line."""
    at = next_report = header.position + 1
    while at < len(lines):
        if at >= next_report:
            progress.report(tr("Reading the file"), at, len(lines))
            next_report = at + _REPORT_EVERY
        try:
            cells, height = _row_at(lines, at, header.delimiter)
        except BadRecordError as error:
            add_problem(problems, at + 1, str(error))
            cells, height = [], 1
        # Joined files repeat their header.
        if cells and cells != header.names:
            yield at + 1, cells
        at += height


def _row_at(lines: list[str], start: int, delimiter: str) -> tuple[list[str], int]:
    """A row's cells and how many lines it takes. An open quote must not swallow later rows."""
    if len(lines[start]) > MAX_RECORD_CHARACTERS:
        raise BadRecordError(
            tr(
                "It is longer than {max_record_characters:,} characters.",
                max_record_characters=MAX_RECORD_CHARACTERS,
            )
        )
    if '"' not in lines[start]:
        return _tidy(lines[start].split(delimiter)), 1
    end = min(len(lines), start + MAX_ROW_LINES)
    following = (lines[position] + "\n" for position in range(start, end))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return _tidy(next(reader)), reader.line_num
    except csv.Error:
        if _padded_cells(delimiter).fullmatch(lines[start] + delimiter):
            return _tidy(_split(lines[start], delimiter)), 1
        raise BadRecordError(
            tr(
                "A double quote is misplaced or never closed. Put the whole cell in quotes and "
                'write "" for a quote inside it.'
            )
        ) from None


def _padded_cells(delimiter: str) -> re.Pattern[str]:
    """A row whose only fault is spaces after a closing quote."""
    end = re.escape(delimiter)
    return re.compile(rf'(?: *+(?:"(?:[^"]|"")*+" *+|[^"{end}]*+){end})++')


def _fields(names: list[str], cells: list[str]) -> dict[str, object]:
    if len(cells) > len(names):
        raise BadRecordError(
            tr(
                "It has {count} cells but the header has {count_2}. Put double quotes around a "
                "cell that holds the separator.",
                count=len(cells),
                count_2=len(names),
            )
        )
    if _TOTAL.fullmatch(cells[0]) and not any(map(str.isalpha, "".join(cells[1:]))):
        raise BadRecordError(tr("It is a row of totals, not a memory."))
    fields: dict[str, object] = {}
    for column, (name, cell) in enumerate(zip(names, cells, strict=False), start=1):
        if cell:
            # Padding keeps apart two columns of one name, such as several exceptions.
            key = name or f"column {column}"
            fields[key + " " * column if key in fields else key] = cell
    return fields
