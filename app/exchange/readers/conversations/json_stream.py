"""Streams the objects of JSON Lines, of an array or of {"conversations": […]}.

The standard decoder does the parsing, a stretch at a time. Streaming libraries stop at a lone
surrogate or a bad line, and know neither line numbers nor offsets.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from app.exchange.readers.conversations.findings import Findings
from app.exchange.readers.conversations.limits import MAX_RECORD_CHARACTERS
from app.exchange.readers.conversations.places import DamagedError
from app.exchange.readers.records import BadRecordError, Number
from app.exchange.readers.text import decode, wide_encoding
from app.translation import tr

Fields = dict[str, Any]

_CUT_OFF = tr("It is cut off: the file ends before this record does.")
_CHUNK = 256 * 1024
# An error this near the end of a stretch may only be half a literal or half an escape.
_MARGIN = 12
_LONGEST_INDENT = 80
_MOST_TRAILING_COMMAS = 5
# Python 3.11 gives up about here, and later ones only when the stack is full.
_DEEPEST = 1_000

_DECODER = json.JSONDecoder(
    parse_int=Number, parse_float=Number, parse_constant=lambda _: None, strict=False
)
_GAP = re.compile(r"[\s,\ufeff\x1a\x00]*")
_MEMBER = re.compile(r'\s*,?\s*"((?:[^"\\\n]|\\.){0,200})"\s*:\s*')
_CLOSING_BRACE = re.compile(r"[\s,]*\}")
_OPEN_BRACE_ALONE = re.compile(r"\{[ \t\r]*\n")
_TRAILING_COMMA = re.compile(r",\s*[]}]")
_FENCE = re.compile(r"```\w*")
_NEXT_LINE = re.compile(r"\n|\r(?=\{)")
_NEXT_UNINDENTED = re.compile(r"\n(?=[\[{])")


class Record(NamedTuple):
    line: int
    # In bytes, when the file is UTF-8.
    offset: int
    # The same for the records of one list.
    group: int
    fields: Fields


class JsonStream:
    """Yields None in place of what it had to leave out, which it adds to the findings."""

    def __init__(self, read: Callable[[int], bytes], findings: Findings, offset: int = 0) -> None:
        self._read = read
        self._findings = findings
        first = read(_CHUNK)
        self.wide = None if offset else wide_encoding(first)
        errors = "replace" if self.wide else "surrogateescape"
        self._decoder = codecs.getincrementaldecoder(self.wide or "utf-8")(errors)
        self._text = self._decoder.decode(first)
        self._at, self._line, self._offset = 0, 1, offset
        self._depth = self._group = 0
        self._ended = False
        self.wrapped = False
        self.ends_in_mid_record = False
        self.starts_as_json = self._text.lstrip("\ufeff \t\r\n").startswith(("{", "["))
        # Everything before this offset has been dealt with, whatever is added to the file.
        self.settled = offset

    def __iter__(self) -> Iterator[Record | None]:
        may_wrap = self._offset == 0
        while character := self._peek():
            self.settled = self._offset
            if character in "[]":
                self._depth = max(0, self._depth + (1 if character == "[" else -1))
                self._group += 1
                self._advance(self._at + 1)
                if self.wrapped and not self._depth:
                    self._leave_wrapper()
            elif character == "{" and may_wrap and not self._depth:
                may_wrap = False
                self._enter_wrapper()
            elif fence := _FENCE.match(self._text, self._at):
                self._advance(fence.end())
            else:
                line = self._line
                try:
                    yield self._record()
                except BadRecordError as error:
                    self.ends_in_mid_record = not self._step_over()
                    message = str(error)
                    if self.ends_in_mid_record and self._depth and message != _CUT_OFF:
                        message = tr("{cause} Nothing after it could be read.", cause=message)
                    self._findings.problem(line, message)
                    yield None
                    if self.ends_in_mid_record:
                        return
        self.settled = self._offset
        if self._depth:
            message = tr("The file is cut off here, so later messages may be missing.")
            self._findings.problem(self._line, message)

    def _fill(self) -> bool:
        """Reads on, doubling what is held so that a long record is not parsed many times."""
        if self._ended:
            return False
        try:
            data = self._read(max(_CHUNK, len(self._text) - self._at))
        except DamagedError as error:
            self._findings.problem(self._line, str(error))
            data = b""
        self._ended = not data
        kept_from = max(0, self._at - _LONGEST_INDENT)
        self._text = self._text[kept_from:] + self._decoder.decode(data, final=self._ended)
        self._at -= kept_from
        return True

    def _advance(self, to: int) -> None:
        passed = self._text[self._at : to]
        self._line += passed.count("\n")
        self._offset += len(passed if passed.isascii() else _as_bytes(passed))
        self._at = to

    def _peek(self) -> str:
        """Moves to the next thing that matters and returns its first character."""
        while True:
            if gap := _GAP.match(self._text, self._at):
                self._advance(gap.end())
            if self._at < len(self._text) or not self._fill():
                return self._text[self._at : self._at + 1]

    def _enter_wrapper(self) -> None:
        at = self._at + 1
        with suppress(ValueError, RecursionError):
            while member := _MEMBER.match(self._text, at):
                if member[1] == "conversations" and self._text.startswith("[", member.end()):
                    self.wrapped = True
                    self._advance(member.end())
                    return
                _, at = _DECODER.raw_decode(self._text, member.end())

    def _leave_wrapper(self) -> None:
        self._fill()
        with suppress(BadRecordError):
            while member := _MEMBER.match(self._text, self._at):
                self._advance(member.end())
                self._advance(self._decode()[1])
        if brace := _CLOSING_BRACE.match(self._text, self._at):
            self._advance(brace.end())

    def _record(self) -> Record:
        if self._text[self._at] != "{":
            raise BadRecordError(tr("It is not a JSON object."))
        fields, end = self._decode()
        source = self._text[self._at : end]
        try:
            source.encode()
        except UnicodeEncodeError:
            fields = self._in_other_encoding(source) or fields
        record = Record(self._line, self._offset, self._group, fields)
        self._advance(end)
        return record

    def _in_other_encoding(self, source: str) -> Any:
        text, notes = decode(_as_bytes(source))
        with suppress(ValueError):
            if notes:
                self._findings.encoding_note = notes[0]
                return _DECODER.decode(text)
        return None

    def _decode(self) -> tuple[Any, int]:
        commas = 0
        while True:
            try:
                return _DECODER.raw_decode(self._text, self._at)
            except RecursionError:
                raise BadRecordError(tr("It is nested too deeply.")) from None
            except json.JSONDecodeError as error:
                if commas < _MOST_TRAILING_COMMAS and self._blank_trailing_comma(error.pos):
                    commas += 1
                    continue
                unfinished = error.msg.startswith("Unterminated") or error.pos == len(self._text)
                wants_more = unfinished or error.pos > len(self._text) - _MARGIN
                read = self._text[self._at : error.pos]
            if wants_more and len(self._text) - self._at > MAX_RECORD_CHARACTERS:
                raise BadRecordError(
                    tr(
                        "It is longer than {max_record_characters:,} characters.",
                        max_record_characters=MAX_RECORD_CHARACTERS,
                    )
                )
            if not (wants_more and self._fill()):
                if sum(map(read.count, "[{")) - sum(map(read.count, "]}")) > _DEEPEST:
                    raise BadRecordError(tr("It is nested too deeply."))
                raise BadRecordError(
                    _CUT_OFF
                    if unfinished
                    else tr(
                        "It is not valid JSON: it is cut off, or a double quote, comma or bracket "
                        "is misplaced."
                    )
                )

    def _blank_trailing_comma(self, fault: int) -> bool:
        """Hand editing leaves these. Python reports the comma or its bracket, by version."""
        comma = self._text.rfind(",", self._at, fault + 1)
        stray = _TRAILING_COMMA.match(self._text, comma) if comma >= 0 else None
        if not stray or fault >= stray.end():
            return False
        self._text = f"{self._text[:comma]} {self._text[comma + 1 :]}"
        return True

    def _step_over(self) -> bool:
        """Moves past a bad record. False if the file ends first, as it does in mid-write."""
        if self._depth and self._text[self._at] != "{":
            with suppress(BadRecordError):
                self._advance(self._decode()[1])
                return True
        pattern = self._next_record()
        while not (found := pattern.search(self._text, self._at)):
            self._advance(max(self._at, len(self._text) - _LONGEST_INDENT - 2))
            if not self._fill():
                return False
        self._advance(found.end())
        if pattern is _NEXT_UNINDENTED and self._text[self._at] == "[":
            self._depth = 0
        return True

    def _next_record(self) -> re.Pattern[str]:
        if not self._depth and not _OPEN_BRACE_ALONE.match(self._text, self._at):
            return _NEXT_LINE
        before = self._text[max(0, self._at - _LONGEST_INDENT) : self._at]
        indent = before.rpartition("\n")[2]
        if indent and not indent.strip(" \t"):
            return re.compile(rf"\n(?={indent}\{{)")
        return _NEXT_UNINDENTED


def _as_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")
