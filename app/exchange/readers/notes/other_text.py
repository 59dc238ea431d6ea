"""Tells notes from the other things that a text file may be."""

import re
from collections import Counter
from pathlib import PurePosixPath

from app.exchange.readers.notes.lines import outside_code
from app.exchange.readers.notes.note import SUFFIXES, Note

_MARKUP = re.compile(r"\s*+(?:<!--.*?-->\s*+)?<(?:[?!]\w|html|head|body|svg)", re.I | re.DOTALL)
_TAG = re.compile(r"</?[A-Za-z][\w:-]*+(?:>|/>| [\w:-]++=)")
_JSON = re.compile(r"""["']?[\[{]\s*+["'{]|[\[\]{}],?$|"[^"]++"\s*+:""")
_CODE = re.compile(
    r"#!|#include|//|/\*|(?:import|package|using) [\w.{*\"']\S*+(?:$| from | as |,)"
    r"|from \S++ import "
    r"|(?:async |pub |export )?(?:def|class|fn|func|function) \w++ ?[(:{<]|return\b|[)}\]]"
    r"|(?:(?:const|let|var|export) )?[\w.\[\]-]++ ?[:+]?= ?\S|[\w.]++\(.*\);?$|.*(?:[{(]|\);)$"
    r"|\[[\w.-]++\]$|(?:SELECT|INSERT INTO|CREATE TABLE) |(?:if|for|while|with) .*:$"
)
_LOG = re.compile(
    r"\W?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} [ \d]\d )?\d\d:\d\d:\d\d[\d.,:+Z-]*+"
    r"(?!\][.:]|\]? -)|.{0,40}\b(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE)\b[\]: ]"
    r"|Traceback \(|File \".*\", line |\d++(?:\.\d++){3} "
)
_MARKDOWN = re.compile(r"#{1,6} |[-*+•] |\d{1,3}[.)]\s|[|>]|\[?\d{4}-\d\d-\d\d[\]\t]|•")
_QUOTED = re.compile(r'"[^"]*+"')
_WORDS = re.compile(r"[^\W\d_]{2}\S{0,30} ++\S{0,30}[^\W\d_]|[^\W\d_\x00-\u0dff]{3}|^[-*] \w\w")
_LINES_JUDGED = 200
_TABLE = "a table with no “statement” column"
_CODE_OPENING = re.compile(r'\s*+(?:#!|/\*|// |"""[^\n])')
_BY_SUFFIX = {
    **dict.fromkeys((".csv", ".tsv"), _TABLE),
    **dict.fromkeys((".py", ".js", ".ts", ".c", ".h", ".go", ".rs", ".sh", ".css"), "source code"),
    **dict.fromkeys((".yaml", ".yml", ".toml", ".ini", ".env"), "a file of settings"),
    ".log": "a log",
}


def other_than_notes(note: Note) -> str | None:
    """What it seems to be instead."""
    text = note.text[:100_000]
    if _MARKUP.match(text[:8_000]):
        return "a web page or XML"
    if note.base.endswith(SUFFIXES):
        return None
    if what := _BY_SUFFIX.get(PurePosixPath(note.base).suffix):
        return what
    body = text.split("\n")[len(note.front.lines) :]
    lines = [line[:500].strip(" ") for _, line in outside_code(body) if line.strip()]
    lines = lines[:_LINES_JUDGED] or [line[:500] for line in body[:_LINES_JUDGED] if line.strip()]
    unmarked = [line for line in lines if not _MARKDOWN.match(line)]
    # A comment in a script looks like a heading.
    judged = sum(not line.startswith("#") for line in lines)
    for pattern, what in ((_JSON, "damaged JSON"), (_LOG, "a log"), (_CODE, "source code")):
        if 5 * sum(bool(pattern.match(line.strip())) for line in unmarked) > 2 * max(judged, 1):
            return what
    if text.lstrip().startswith("<") and 2 * sum(bool(_TAG.search(one)) for one in lines) > judged:
        return "a web page or XML"
    if _is_table(unmarked, judged):
        return _TABLE
    prose = "".join(unmarked)
    if _CODE_OPENING.match(text) or sum(map(prose.count, "{};=")) > 5 + len(prose) / 25:
        return "source code"
    worded = note.front.lines or any(_WORDS.search(one) or one[0] == "@" for one in lines)
    return None if worded else "text without sentences"


def _is_table(lines: list[str], judged: int) -> bool:
    """Most lines have the same number of delimiters, and the first of them is no sentence."""
    bare = [_QUOTED.sub("x", line) for line in lines]
    for delimiter in ",;\t|":
        widths = Counter(line.count(delimiter) for line in bare if delimiter in line)
        for width, rows in widths.most_common(1):
            header = next(line for line in bare if line.count(delimiter) == width)
            tight = f"{delimiter} " not in header and not re.search(r"\d,\d{3}\b|\.$", header)
            named = all(len(cell.split()) == 1 for cell in header.split(delimiter))
            if (tight or named) and 3 * rows >= 2 * judged:
                return True
    return False
