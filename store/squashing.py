"""Reduces text, or any bytes, to bare letters: the form in which a first look finds needles."""

import re
from collections.abc import Sequence
from itertools import filterfalse

from store.words import fold

_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_WORTH_ARRAYS_BYTES = 2**22
_LOWER_CASE = bytes(range(256)).lower()
_BETWEEN = b"\n"
# UTF-8 never uses these bytes, so they can mark a character's place and a piece's end.
_PERCENT, _B, _END = 0xFD, 0xFE, 0xFF
_MARKS_SPELLED = _LOWER_CASE[:_PERCENT] + b"%b" + _BETWEEN
_NOT_MARKS_OR_LETTERS = _NOT_ALPHANUMERIC + bytes(range(0x80, _PERCENT))
# With this, any character can be read as four bytes.
_PADDING = bytes(3)


def squash(text: str) -> bytes:
    """The same bytes as the normal form without its spaces, but many times faster."""
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda run: fold(run[0]), text)
    return text.encode().lower().translate(None, _NOT_ALPHANUMERIC)


class Squasher:
    """Turns to arrays once it has had enough to do that loading numpy pays."""

    def __init__(self) -> None:
        self._bytes_seen = 0

    def squash_all(self, pieces: Sequence[bytes]) -> list[bytes]:
        """What `squash` gives for each, read as UTF-8 without the bytes that are none."""
        mixed = list(filterfalse(bytes.isascii, pieces))
        self._bytes_seen += sum(map(len, mixed))
        if mixed and self._bytes_seen >= _WORTH_ARRAYS_BYTES:
            squashed = iter(squash_with_arrays(mixed))
        else:
            squashed = (squash(piece.decode(errors="ignore")) for piece in mixed)
        return [
            piece.translate(_LOWER_CASE, _NOT_ALPHANUMERIC) if piece.isascii() else next(squashed)
            for piece in pieces
        ]


def squash_with_arrays(pieces: Sequence[bytes]) -> list[bytes]:
    """Binary data is full of chance characters. Each becomes a "%b", and one call fills all in."""
    import numpy as np

    joined = _BETWEEN.join(pieces) + _PADDING
    raw = np.frombuffer(joined, np.uint8)
    starts = np.flatnonzero((raw[:-1] >= 0xC2) & (raw[1:].view(np.int8) < -0x40))
    four = np.ndarray(len(raw) - 3, "<u4", joined, strides=(1,))[starts]
    first = raw[starts]
    own_bytes = np.where(first < 0xE0, 0xFFFF, np.where(first < 0xF0, 0xFFFFFF, 0xFFFFFFFF))
    is_whole = (four ^ 0x80808000) & 0xC0C0C000 & own_bytes == 0
    starts, characters = starts[is_whole], (four & own_bytes)[is_whole]

    marked = raw.copy()
    marked[raw >= _PERCENT] = 0
    marked[starts], marked[starts + 1] = _PERCENT, _B
    marked[np.cumsum([len(piece) + 1 for piece in pieces], dtype=int) - 1] = _END
    template = marked.tobytes().translate(_MARKS_SPELLED, _NOT_MARKS_OR_LETTERS)
    letters = tuple(map(_SQUASHED.__getitem__, characters.tolist()))
    return (template % letters).split(_BETWEEN)[:-1]


class _Squashed(dict[int, bytes]):
    """By a character's bytes, read as a number."""

    def __missing__(self, number: int) -> bytes:
        self[number] = squash(number.to_bytes(4, "little").decode(errors="ignore"))
        return self[number]


_SQUASHED = _Squashed()
