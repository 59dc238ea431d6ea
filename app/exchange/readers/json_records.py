"""Finds the objects in JSON Lines, an array or a wrapped array, and steps over bad ones.

The standard decoder does the parsing. This module adds line numbers and recovery, which no
JSON library offers together.
"""

import json
import re
from dataclasses import dataclass, field

from app.exchange.readers.limits import MAX_NESTING, MAX_RECORD_CHARACTERS
from app.exchange.readers.records import BadRecordError, Number, Record, add_problem, field_key
from app.exchange.reading import Problem
from app.progress import Progress
from app.translation import tr

# The lists of {"memories": […]} and of the reference server's read_graph result.
_WRAPPED_LISTS = frozenset({"memories", "entities", "relations"})
_RECORD_FIELDS = frozenset({"statement", "entitytype"})
# Decoding a slice keeps an error cheap: its constructor counts every line before it.
_WINDOWS = (2_000, 50_000, 1_000_000, MAX_RECORD_CHARACTERS)
_REPORT_EVERY = 100_000
_MOST_TRAILING_COMMAS = 5

_GAP = re.compile(r"[\s,\ufeff\x1e]*")
_MEMBER = re.compile(r'"((?:[^"\\\n]|\\.){0,200})"\s*:\s*')
_TRAILING_COMMA = re.compile(r",\s*[]}]")
_OBJECT_LIST = re.compile(r"\[\s*\{")
_LIST_ON_ONE_LINE = re.compile(r"\[[^\n]*\][ \t]*\n\s*\S")
_OPEN_BRACE_ALONE = re.compile(r"\{[ \t]*\n")
_NEXT_LINE = re.compile(r"\n|\}(?=\{)|\x00(?=\{)")
_NEXT_ELEMENT = re.compile(r"\}\s*,(?=\s*\{)|\n(?=[ \t]*\{)")


@dataclass(slots=True)
class JsonRecords:
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # One JSON document, as opposed to one record on each line.
    is_document: bool = False
    # What a wrapping object holds beside its lists.
    wrapper_fields: list[str] = field(default_factory=list)


def scan_json(text: str, progress: Progress) -> JsonRecords:
    return _Scanner(text, progress).scan()


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs) and any(fields[name] != value for name, value in pairs):
        raise BadRecordError(tr("A field is given twice, with different values. Keep one."))
    return fields


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats,
    parse_int=Number,
    parse_float=Number,
    # Data-frame libraries write NaN for an empty cell.
    parse_constant=lambda _: None,
    strict=False,
)
_EXAMPLE = '{"statement": "…"}'
_TOO_DEEP = tr("It is nested more than {max_nesting} levels deep.", max_nesting=MAX_NESTING)


def _decode_first(text: str) -> tuple[object, int]:
    """The first value and its length. Forgives the trailing commas that hand editing leaves."""
    for _ in range(_MOST_TRAILING_COMMAS):
        try:
            return _DECODER.raw_decode(text)
        except json.JSONDecodeError as error:
            # Python reports the comma or the bracket after it, depending on its version.
            comma = text.rfind(",", 0, error.pos + 1)
            stray = _TRAILING_COMMA.match(text, comma) if comma >= 0 else None
            if not stray or error.pos >= stray.end():
                raise
            text = f"{text[:comma]} {text[comma + 1 :]}"
    return _DECODER.raw_decode(text)


def _nests_too_deeply(value: object) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return False
    return True


class _Scanner:
    def __init__(self, text: str, progress: Progress) -> None:
        self._text = text.rstrip()
        self._progress = progress
        self._found = JsonRecords()
        self._at = 0
        self._line, self._counted_to = 1, 0
        self._next_report = 0

    def scan(self) -> JsonRecords:
        first = self._peek()
        if first == "[" and not _LIST_ON_ONE_LINE.match(self._text, self._at):
            self._array()
        elif first == "{":
            self._found.is_document = bool(_OPEN_BRACE_ALONE.match(self._text, self._at))
            self._wrapper()
        while self._peek():
            if _OBJECT_LIST.match(self._text, self._at):
                self._array()
            else:
                self._record(in_array=False)
        return self._found

    def _peek(self) -> str:
        """Moves to the next thing that matters and returns its first character."""
        if gap := _GAP.match(self._text, self._at):
            self._at = gap.end()
        if self._at >= self._next_report:
            self._progress.report(tr("Reading the file"), self._at, len(self._text))
            self._next_report = self._at + _REPORT_EVERY
        return self._text[self._at : self._at + 1]

    def _current_line(self) -> int:
        self._line += self._text.count("\n", self._counted_to, self._at)
        self._counted_to = self._at
        return self._line

    def _problem(self, message: str) -> None:
        add_problem(self._found.problems, self._current_line(), message)

    def _array(self) -> None:
        self._found.is_document = True
        self._at += 1
        readable = True
        while (character := self._peek()) not in ("]", ""):
            readable = self._record(in_array=True)
        if character:
            self._at += 1
        elif readable:
            self._problem(tr("The file is cut off here, so later memories may be missing."))

    def _wrapper(self) -> None:
        """Reads the first object if it only wraps lists. Otherwise leaves it as a record."""
        start = self._at
        try:
            value, _ = self._decode(_WINDOWS[:2])
            if isinstance(value, dict) and _RECORD_FIELDS.intersection(map(field_key, value)):
                return
        except BadRecordError:
            pass  # Too long or damaged to take whole; its lists may still be readable.
        self._at += 1
        names: list[str] = []
        wraps = False
        while self._peek() and (member := _MEMBER.match(self._text, self._at)):
            self._at = member.end()
            name = field_key(member[1])
            if name in _WRAPPED_LISTS and self._text.startswith("[", self._at):
                wraps = True
                self._array()
                continue
            if name in _RECORD_FIELDS and not wraps:
                break
            names.append(member[1])
            try:
                _, self._at = self._decode()
            except BadRecordError:
                break
        if not wraps:
            self._at = start
            return
        self._found.wrapper_fields = names
        if self._peek() == "}":
            self._at += 1

    def _record(self, *, in_array: bool) -> bool:
        """Takes one value. False if it was not JSON."""
        try:
            value, end = self._decode()
        except BadRecordError as error:
            self._problem(str(error))
            self._at = self._after_bad_record(in_array)
            return False
        if not isinstance(value, dict):
            self._problem(tr("It is not a JSON object. Write it as {example}.", example=_EXAMPLE))
            if not in_array:
                end = max(end, self._after_bad_record(in_array))
        elif end - self._at > 2 * MAX_NESTING and _nests_too_deeply(value):
            self._problem(_TOO_DEEP)
        else:
            self._found.records.append(Record(self._current_line(), value))
        self._at = end
        return True

    def _decode(self, windows: tuple[int, ...] = _WINDOWS) -> tuple[object, int]:
        for size in windows:
            window = self._text[self._at : self._at + size]
            try:
                value, length = _decode_first(window)
            except RecursionError:
                raise BadRecordError(_TOO_DEEP) from None
            except json.JSONDecodeError as error:
                unfinished = error.msg.startswith("Unterminated") or error.pos == len(window)
                if len(window) == size and (unfinished or error.pos > size - 12):
                    continue
                raise BadRecordError(_explain(error, unfinished)) from None
            return value, self._at + length
        raise BadRecordError(
            tr(
                "It is longer than {max_record_characters:,} characters.",
                max_record_characters=MAX_RECORD_CHARACTERS,
            )
        )

    def _after_bad_record(self, in_array: bool) -> int:
        pattern = _NEXT_ELEMENT if in_array else _NEXT_LINE
        if _OPEN_BRACE_ALONE.match(self._text, self._at):
            # Laid out over several lines: the next record opens at the same indentation.
            indent = self._text[max(0, self._at - 80) : self._at].rpartition("\n")[2]
            if not indent.strip():
                list_end = rf"|(?!{indent})[ \t]*\]" if in_array and indent else ""
                pattern = re.compile(rf"\n(?={indent}\{{{list_end})")
        match = pattern.search(self._text, self._at)
        return match.end() if match else len(self._text)


def _explain(error: json.JSONDecodeError, unfinished: bool) -> str:
    if unfinished:
        return tr("It is cut off: the file ends before this record does.")
    if error.pos == 0:
        return tr("It is not JSON.")
    if error.msg.startswith("Invalid \\"):
        return tr("It is not valid JSON: a backslash must be written twice, as \\\\.")
    return tr(
        "It is not valid JSON: it is cut off, or a double quote, comma or bracket is misplaced."
    )
