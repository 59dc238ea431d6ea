"""How an erased vector is recognised: by a few stretches of its very bytes."""

from collections.abc import Collection

from store.needles import Sieve

_MARK_BYTES = 16
_MARKS = 4
# UTF-8's continuation bytes. No text has more than three in a row.
_VECTOR_BYTES = bytes(range(0x81, 0xC0))


def is_vector(stored: object) -> bool:
    return type(stored) is bytes and not stored.translate(None, _VECTOR_BYTES)


def marks_of(stored: bytes) -> set[str]:
    """In hex, from its start to its end, so that one that is half overwritten is still found."""
    marks = min(_MARKS, len(stored) // _MARK_BYTES) if is_vector(stored) else 0
    starts = ((len(stored) - _MARK_BYTES) * one // max(marks - 1, 1) for one in range(marks))
    return {stored[start : start + _MARK_BYTES].hex() for start in starts}


class MarkFinder:
    def __init__(self, marks: Collection[str]) -> None:
        self._marks = frozenset(marks)
        self._sieve = Sieve(map(bytes.fromhex, marks))

    def __bool__(self) -> bool:
        return bool(self._marks)

    def may_be_in(self, raw: bytes) -> bool:
        return bool(self) and self._sieve.catches(raw)

    def found(self, raw: bytes) -> set[str]:
        return {one.hex() for one in self._sieve.caught(raw)} & self._marks if self else set()
