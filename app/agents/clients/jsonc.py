"""Changes one member of a JSON text, and leaves its comments and layout as they were."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

_STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*.*?\*/)|/\*.*", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*+,|(,)(?=\s*+[\]}}])", re.DOTALL)
_GAP = re.compile(r"[\s,:]*")
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


@dataclass(frozen=True, slots=True)
class _Member:
    key: str
    start: int
    value_start: int
    end: int
    comma: int | None


@dataclass(frozen=True, slots=True)
class _Object:
    opening: int
    members: list[_Member]
    closing: int

    def find(self, key: str) -> _Member | None:
        """Of two with one name, readers take the last."""
        return next((member for member in reversed(self.members) if member.key == key), None)


def as_plain_json(text: str) -> str:
    """Comments and trailing commas become spaces, so every position stays where it was."""
    return _blank(_TRAILING_COMMA, _blank(_COMMENT, text))


def put(text: str, path: Sequence[str], value: Any) -> str:
    """Every key of `path` but the last must lead to an object."""
    parent = _object_at(text, path[:-1])
    newline = "\r\n" if "\r\n" in text else "\n"
    step = _indentation_step(text)
    margin = _margin(text, parent.opening)
    inner = margin + step
    last = parent.members[-1] if parent.members else None
    if last and "\n" in text[parent.opening : last.start]:
        inner = _margin(text, last.start)
    written = json.dumps(value, indent=step, ensure_ascii=False).replace("\n", newline + inner)
    if member := parent.find(path[-1]):
        return text[: member.value_start] + written + text[member.end :]

    # After any comment on the last member, which would otherwise come to describe the new one.
    end = len(text[: parent.closing].rstrip())
    before, after = text[:end], text[end:]
    added = f"{newline}{inner}{json.dumps(path[-1])}: {written}"
    if last and last.comma is None:
        before = f"{before[: last.end]},{before[last.end :]}"
    elif last:
        added += ","
    if not last and "\n" not in text[end : parent.closing]:
        added += newline + margin
    return before + added + after


def remove(text: str, path: Sequence[str]) -> str:
    while member := (parent := _object_at(text, path[:-1])).find(path[-1]):
        start = len(text[: member.start].rstrip())
        after = text[member.end :]
        if member.comma is not None:
            after = text[member.end : member.comma] + text[member.comma + 1 :]
        if "\n" in text[start : member.start] and not after.lstrip(" \t").startswith(("\r", "\n")):
            # More follows on its line, which must not end up inside a comment on the line before.
            start = member.start
        before = text[:start]
        if member.comma is None and len(parent.members) > 1:
            comma = parent.members[-2].comma
            assert comma is not None
            before = before[:comma] + before[comma + 1 :]
        if before.endswith("{") and start == parent.opening + 1 and after.lstrip()[0] == "}":
            after = after.lstrip()
        text = before + after
    return text


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: re.sub(".", " ", found[0]) if found[1] else found[0], text)


def _object_at(text: str, path: Sequence[str]) -> _Object:
    uncommented = _blank(_COMMENT, text)
    plain = _blank(_TRAILING_COMMA, uncommented)
    found = _read_object(plain, uncommented, plain.index("{"))
    for key in path:
        member = found.find(key)
        assert member
        found = _read_object(plain, uncommented, member.value_start)
    return found


def _read_object(plain: str, uncommented: str, opening: int) -> _Object:
    members = []
    position = _past(_GAP, plain, opening + 1)
    while plain[position] != "}":
        key, key_end = _DECODER.raw_decode(plain, position)
        value_start = _past(_GAP, plain, key_end)
        _, end = _DECODER.raw_decode(plain, value_start)
        following = _past(_SPACE, uncommented, end)
        comma = following if uncommented[following] == "," else None
        members.append(_Member(key, position, value_start, end, comma))
        position = _past(_GAP, plain, end)
    return _Object(opening, members, position)


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _margin(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _indentation_step(text: str) -> str:
    found = re.search(r'^([ \t]+)"', text, re.MULTILINE)
    return found[1] if found else "  "
