"""Keeps right-to-left text from reordering the sentence round it, and the other way about.

The marks are added only while painting, so none is stored, searched for or copied.
"""

import re
from collections.abc import Iterator

_OPEN_RIGHT, _OPEN_LEFT, _CLOSE = "\u2067", "\u2066", "\u2069"
# Hebrew, Arabic and their neighbours, and the controls that force their direction.
_RIGHT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u202b\u202e"
_RIGHT_LETTER = re.compile(f"[{_RIGHT}]")
_WORD = re.compile(rf"[{_RIGHT}]+|[^\W\d_{_RIGHT}]+")
_BETWEEN = " · "
# A line, or one of the details that a line strings together.
_PART = re.compile(f"{_BETWEEN}|(?:(?!{_BETWEEN})[^\\n\u2028])+")
_QUOTED = r"(?<=“)[^”]+"
_AFTER_COLON = rf"(?<=: )[{_RIGHT}].*"
_RUN = rf"[{_RIGHT}](?:[\W\d]*[{_RIGHT}])*"
_INSERT = re.compile(f"{_QUOTED}|{_AFTER_COLON}|{_RUN}")
_SHARE_OF_WORDS = 0.4


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_LETTER.search(text) is not None


def is_right_to_left(text: str) -> bool:
    """An English sentence that merely begins with an Arabic name, or quotes Arabic, is not."""
    if not has_right_to_left(text):
        return False
    frame, quote, _ = text.partition("“")
    words = [has_right_to_left(word) for word in _WORD.findall(frame)]
    if not words or (quote and not words[-1]):
        return False
    return words[0] and sum(words) >= _SHARE_OF_WORDS * len(words)


def direction_marks(text: str) -> list[tuple[int, str]]:
    """Each invisible mark, in order, with the position in `text` before which it goes."""
    if not has_right_to_left(text):
        return []
    parts = (part for part in _PART.finditer(text) if part[0] != _BETWEEN)
    return [(part.start() + at, mark) for part in parts for at, mark in _marks_in(part[0])]


def isolated(text: str) -> str:
    pieces, start = [], 0
    for at, mark in direction_marks(text):
        pieces += [text[start:at], mark]
        start = at
    return "".join(pieces) + text[start:]


def _marks_in(part: str) -> Iterator[tuple[int, str]]:
    if is_right_to_left(part):
        yield 0, _OPEN_RIGHT
    else:
        yield 0, _OPEN_LEFT
        for insert in _INSERT.finditer(part):
            if has_right_to_left(insert[0]):
                yield insert.start(), _OPEN_RIGHT if is_right_to_left(insert[0]) else _OPEN_LEFT
                yield insert.end(), _CLOSE
    yield len(part), _CLOSE
