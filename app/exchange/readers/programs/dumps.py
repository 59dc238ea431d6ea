"""Parses a whole dump, be it JSON, JSON Lines or what Python's print() wrote.

No library gives the line of every object, steps over a damaged record and reads Python's
spelling too. Nothing is evaluated.
"""

import codecs
import json
import re
from dataclasses import dataclass, field

from app.exchange.readers.limits import MAX_NESTING, MAX_TITLE_LINES
from app.exchange.readers.programs.fields import Fields
from app.exchange.readers.records import BadRecordError, Number, add_problem
from app.exchange.reading import Problem
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_TOKEN = re.compile(
    rf"""[\s,\ufeff\x1e]*+(?:
        (?P<name>{_STRING}|[A-Za-z_]\w*+)\s*+:
      | (?P<string>(?:{_STRING})(?:\n\ ++(?:{_STRING}))*+)(?=\s*+(?:[,\]}}]|\Z))
      | (?P<open>[\[{{]) | (?P<close>[\]}}])
      | (?P<number>-?\d[\d.eE+-]*+)
      | (?P<word>null|None|NaN|nan|true|True|false|False)\b
      | datetime\.datetime\((?P<time>\d{{4}}(?:,\s*+\d{{1,6}}){{4,6}})
        (?P<utc>,\s*+tzinfo=(?:datetime\.timezone\.utc|TzInfo\((?:UTC|0)\)|<UTC>))?\)
      | (?P<end>\Z))""",
    re.VERBOSE,
)
_STRINGS = re.compile(_STRING)
_PYTHON_ESCAPE = re.compile(r"\\(?:[\\'\"nrt]|x[0-9a-f]{2}|u[0-9a-f]{4}|U00(?:0.|10)[0-9a-f]{4})")
_WORDS = {"true": True, "false": False}
_START = re.compile(r"""^[ \t\ufeff]*+(?=\{\s*+["'}\w]|\[\s*+[\[\]{"'])""", re.MULTILINE)
_FIRST_NAME = re.compile(rf"\{{\s*+({_STRING})")
_NEXT_LIST = rf"(?=\]\s*+,\s*+(?:{_STRING})\s*+:\s*+\[\s*+\{{)"
_NEXT_LINE = re.compile(r"\n(?=\{)")
_FIRST_NAME_ON_SAME_LINE = re.compile(r"\{ ?\S")
_TWO_LINES = re.compile(r"\{[^\n]++(?<![,\[:])\n\{")
_REPORT_EVERY = 100_000
_DAMAGED = tr("It is not valid JSON: it is cut off, or a quote, comma or bracket is misplaced.")
_CUT_OFF = tr("The file is cut off here, so later memories may be missing.")


@dataclass(slots=True)
class Dump:
    # One for a document, more for JSON Lines. Objects are Fields, numbers are Number.
    values: list[object] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    @property
    def records(self) -> list[Fields]:
        """The objects at the top, and those in a list at the top."""
        lists = (one if isinstance(one, list) else [one] for one in self.values)
        return [one for each in lists for one in each if isinstance(one, Fields)]


def parse_dump(text: str, progress: Progress) -> Dump:
    """Empty when the text is no dump. Raises InvalidInputError when it is nested too deeply.

    It is slower than `Document.json`, so look for a telling field in the text first.
    """
    head = "\n".join(text[:1_000_000].split("\n", MAX_TITLE_LINES)[:MAX_TITLE_LINES])
    start = _START.search(head)
    return _Parser(text, start.end(), progress).parse() if start else Dump()


def _string(written: str) -> str:
    if "\\" not in written:
        return written[1:-1]
    if written[0] == '"':
        try:
            return str(json.loads(written, strict=False))
        except ValueError:
            pass  # Python, too, uses double quotes around an apostrophe.
    inner = written[1:-1]
    if "\\" in _PYTHON_ESCAPE.sub("", inner):
        raise BadRecordError(
            tr("It is not valid JSON: a backslash must be written twice, as \\\\.")
        )
    try:
        return _PYTHON_ESCAPE.sub(lambda found: codecs.decode(found[0], "unicode_escape"), inner)
    except UnicodeError:
        raise BadRecordError(_DAMAGED) from None


def _scalar(token: re.Match[str]) -> object:
    if token["string"]:
        if "\n" not in token["string"]:
            return _string(token["string"])
        # pprint breaks a long string into several.
        return "".join(map(_string, _STRINGS.findall(token["string"])))
    if token["number"]:
        return Number(token["number"])
    if token["word"]:
        return _WORDS.get(token["word"].lower())
    parts = [*map(int, token["time"].split(",")), 0, 0]
    zone = "Z" if token["utc"] else ""
    return "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:06}".format(*parts) + zone


class _Parser:
    def __init__(self, text: str, start: int, progress: Progress) -> None:
        self._text, self._at, self._progress = text, start, progress
        self._start = start
        self._begins_as_lines = bool(_TWO_LINES.match(text, start))
        self._dump = Dump()
        # The lists and objects that are not closed yet, and where each began.
        self._open: list[tuple[Fields | list[object], int]] = []
        self._name: str | None = None
        self._line, self._counted_to = 1, 0

    def parse(self) -> Dump:
        next_report = 0
        while self._at < len(self._text) or self._open:
            if self._at >= next_report:
                self._progress.report(tr("Reading the file"), self._at, len(self._text))
                next_report = self._at + _REPORT_EVERY
            try:
                self._step()
            except BadRecordError as error:
                self._recover(str(error))
        return self._dump

    def _step(self) -> None:
        token = _TOKEN.match(self._text, self._at)
        if token is None:
            raise BadRecordError(_DAMAGED)
        match token.lastgroup:
            case "name":
                if self._name is not None or not self._in_object():
                    raise BadRecordError(_DAMAGED)
                name = token["name"]
                self._name = _string(name) if name[0] in "\"'" else name
            case "open":
                self._begin(token["open"], token.end() - 1)
            case "close":
                self._close(token["close"], token.end())
            case "end":
                if self._open:
                    raise BadRecordError(_CUT_OFF)
            case _:
                if not self._open:
                    raise BadRecordError(_DAMAGED)
                self._put(_scalar(token))
        self._at = token.end()

    def _in_object(self) -> bool:
        return bool(self._open) and isinstance(self._open[-1][0], Fields)

    def _line_at(self, place: int) -> int:
        self._line += self._text.count("\n", self._counted_to, place)
        self._counted_to = max(place, self._counted_to)
        return self._line

    def _put(self, value: object) -> None:
        parent = self._open[-1][0] if self._open else self._dump.values
        if isinstance(parent, list):
            parent.append(value)
        elif self._name is None:
            raise BadRecordError(_DAMAGED)
        elif parent.setdefault(self._name, value) is not value and parent[self._name] != value:
            raise BadRecordError(tr("A field is given twice, with different values. Keep one."))
        self._name = None

    def _begin(self, bracket: str, place: int) -> None:
        line = self._line_at(place)
        if len(self._open) >= MAX_NESTING:
            raise InvalidInputError(
                tr(
                    "Line {line} is nested more than {max_nesting} levels deep.",
                    line=line,
                    max_nesting=MAX_NESTING,
                )
            )
        value: Fields | list[object] = Fields(line=line) if bracket == "{" else []
        self._put(value)
        self._open.append((value, place))

    def _close(self, bracket: str, place: int) -> None:
        if not self._open or self._name is not None or self._in_object() != (bracket == "}"):
            raise BadRecordError(_DAMAGED)
        value, _ = self._open.pop()
        if isinstance(value, Fields):
            value.last_line = self._line_at(place)

    def _recover(self, message: str) -> None:
        """Drops the record that is being read, and moves to the next one."""
        lists = (at for at, (one, _) in enumerate(self._open) if isinstance(one, list))
        depth = next(lists, -1)
        on_lines = bool(self._open) and self._is_one_of_lines(self._open[0][1])
        line, pattern = self._line_at(self._at), _NEXT_LINE
        if on_lines or depth < 0:
            depth = -1
            # A wrapper keeps the lists that were read whole.
            if self._open and (on_lines or not self._wraps_records()):
                line = self._drop(self._dump.values, line)
                self._at = self._open[0][1]
        else:
            first_name = None
            siblings = self._open[depth][0]
            if len(self._open) > depth + 1 and isinstance(siblings, list):
                line = self._drop(siblings, line)
                first_name = _FIRST_NAME.match(self._text, self._open[depth + 1][1])
            name = re.escape(first_name[1]) if first_name else ""
            pattern = re.compile(rf",(?=\s*+\{{\s*+{name})|{_NEXT_LIST}")
        add_problem(self._dump.problems, line, message)
        found = pattern.search(self._text, self._at + (pattern is not _NEXT_LINE))
        self._at = found.end() if found else len(self._text)
        del self._open[depth + 1 if found else 0 :]
        self._name = None

    def _is_one_of_lines(self, start: int) -> bool:
        """Whether what begins here, at the top, is a record of JSON Lines."""
        if start == self._start:
            return self._begins_as_lines
        return bool(_FIRST_NAME_ON_SAME_LINE.match(self._text, start))

    def _wraps_records(self) -> bool:
        top = self._open[0][0]
        return isinstance(top, Fields) and any(top.children(name) for name in top)

    @staticmethod
    def _drop(siblings: list[object], line: int) -> int:
        dropped = siblings.pop()
        return dropped.line if isinstance(dropped, Fields) else line
