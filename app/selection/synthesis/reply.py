"""Finds the sentences and their citations in a reply, whatever shape the model gave it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from app.review.detectors import sentences
from app.selection.statements.shield import storable
from app.selection.synthesis.prompt import NOTHING
from app.selection.synthesis.qualifiers import is_reservation

MOST_SENTENCES = 40
_READ_CHARACTERS = 20_000

_THINKING = "(?:think|thinking|thought|reasoning)"
_THOUGHT_ENDS = re.compile(rf"</{_THINKING}>|\[/THINK\]", re.IGNORECASE)
_THOUGHT_BEGINS = re.compile(rf"<{_THINKING}>|\[THINK\]", re.IGNORECASE)
_FENCE = re.compile(r"^[ \t]*```.*$", re.MULTILINE)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")
_LABEL = r"(?:(?:passages?|highlights?|sources?):? ?)"
_NUMBERS = r"[#^]?\d{1,2}(?:(?:, ?| and | ?[-–] ?| )#?\d{1,2}){0,20}"
# In round brackets a bare number is a citation only at either end. `rows[1]` is none.
_CITATION = re.compile(
    rf"(?<!\w)\[{_LABEL}?{_NUMBERS}\]|\[{_NUMBERS}\](?=[.\s\[\]\d]{{0,40}}$)|【{_NUMBERS}】"
    rf"|\({_LABEL}{_NUMBERS}\)|^\({_NUMBERS}\)|(?<=\s)\({_NUMBERS}\)(?=\.?$)",
    re.IGNORECASE,
)
_MARK = re.compile("\0([\\d ]*)\1")
_MARKS_AFTER_STOP = re.compile("([.!?])((?:[ ,]*\0[\\d ]*\1)+)")


class Written(NamedTuple):
    text: str
    # From 1, as the prompt numbers them.
    cites: tuple[int, ...]


def says_nothing(reply: str) -> bool:
    """Whether it answers, as it may, that nothing is worth keeping."""
    return _answer_in(reply).strip(" \n.*\"'").upper() in (NOTHING, "[]")


def sentences_in(reply: str) -> list[Written]:
    answer = _answer_in(reply)
    try:
        lines = list(_lines_of(json.loads(answer)))
    except (ValueError, RecursionError):
        lines = answer.splitlines()
    found = (one for line in lines for one in _in_line(line))
    return list(dict.fromkeys(found))[:MOST_SENTENCES]


def _answer_in(reply: str) -> str:
    # Some servers leave the opening tag out, and a thought that was cut off has no closing one.
    answer = _THOUGHT_BEGINS.split(_THOUGHT_ENDS.split(reply)[-1])[0]
    return _FENCE.sub("", answer[:_READ_CHARACTERS]).strip()


def _lines_of(value: object) -> Iterator[str]:
    """Of JSON with any names for its fields: an object's longest text, and its numbers."""
    if isinstance(value, str):
        yield from value.splitlines()
    elif isinstance(value, list):
        for one in value:
            yield from _lines_of(one)
    elif isinstance(value, dict):
        fields = [one for name, one in value.items() if name != "id" or len(value) == 2]
        flat = [part for one in fields for part in (one if isinstance(one, list) else [one])]
        cites = [str(one) for one in flat if re.fullmatch(r"\[?\d{1,2}\]?", str(one))]
        texts = [one for one in fields if isinstance(one, str)]
        if cites and texts:
            marks = "".join(f"[{one.strip('[]')}]" for one in cites)
            yield f"{marks} {' '.join(max(texts, key=len).split())}"
        else:
            yield from _lines_of(fields)


def _in_line(line: str) -> Iterator[Written]:
    """A sentence without a citation of its own has those of its line."""
    line = "".join(filter(str.isprintable, " ".join(storable(line).split())))
    marked = _CITATION.sub(_as_mark, _BULLET.sub("", line.replace("**", "")))
    if not marked.startswith("\0"):
        marked = _MARKS_AFTER_STOP.sub(r"\2\1", marked)
    text, marks = "", []
    for at, part in enumerate(_MARK.split(marked)):
        if at % 2:
            marks.append((len(text), [int(number) for number in part.split()]))
        else:
            text += part
    spans: list[tuple[int, int]] = []
    for start, end in sentences(text):
        if spans and is_reservation(text[start:end]):
            start = spans.pop()[0]
        spans.append((start, end))
    last_end = -1
    for start, end in spans:
        own = [n for at, numbers in marks if last_end < at < end for n in numbers]
        cites = own or [n for _, numbers in marks for n in numbers]
        last_end = end - 1
        if any(map(str.isalpha, sentence := _tidied(text[start:end]))):
            yield Written(sentence, tuple(dict.fromkeys(cites)))


def _as_mark(citation: re.Match[str]) -> str:
    numbers: list[int] = []
    for first, last in re.findall(r"(\d+)(?: ?[-–] ?#?(\d+))?", citation[0]):
        numbers += range(int(first), int(last or first) + 1)
    return f"\0{' '.join(map(str, numbers))}\1"


def _tidied(sentence: str) -> str:
    sentence = re.sub(r"[ ,]+(?=[.,!?](?:\s|$))", "", " ".join(sentence.split()))
    sentence = re.sub(r"^[:,–-]+ ", "", sentence).strip(" ,")
    is_quoted = sentence[:1] in '"“' and sentence.rstrip(".")[-1:] in '"”'
    return sentence.rstrip(".")[1:-1] if is_quoted else sentence
