"""How an erased vector is recognised: by a few stretches of its very bytes."""

from collections.abc import Collection

from ahocorasick_rs import BytesAhoCorasick

_MARK_BYTES = 16
_MARKS = 4
# UTF-8's continuation bytes. No text has more than three in a row.
_VECTOR_BYTES = bytes(range(0x81, 0xC0))


def is_vector(stored: object) -> bool:
    return type(stored) is bytes and not stored.translate(None, _VECTOR_BYTES)


def marks_of(stored: bytes) -> set[str]:
    """In hex, from its start to its end, so that one that is half overwritten is still found."""
    if not is_vector(stored) or (last := len(stored) - _MARK_BYTES) < 0:
        return set()
    starts = (last * number // (_MARKS - 1) for number in range(_MARKS))
    return {stored[start : start + _MARK_BYTES].hex() for start in starts}


class MarkFinder:
    def __init__(self, marks: Collection[str]) -> None:
        self._automaton = BytesAhoCorasick(list(map(bytes.fromhex, marks))) if marks else None

    def __bool__(self) -> bool:
        return self._automaton is not None

    def found(self, raw: bytes) -> set[str]:
        if self._automaton is None:
            return set()
        hits = self._automaton.find_matches_as_indexes(raw, overlapping=True)
        return {raw[start:end].hex() for _, start, end in hits}
