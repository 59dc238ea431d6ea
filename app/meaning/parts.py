"""The texts of a message that each get a vector.

They come from that message alone, so that forgetting another leaves nothing of it here.
"""

from collections.abc import Iterator
from typing import NamedTuple

from app.conversations.gating import PassageGate
from app.review.detectors import sentences
from store.words import Span

# In UTF-8, which follows the model's tokens better than characters do: about 80 English words.
PART_BYTES = 500
# Of a longer text, the first and the last are kept: a pasted log has its point at either end.
MOST_PARTS, _LAST_PARTS = 12, 3


class Passage(NamedTuple):
    text: str
    # Only a reader who may see sensitive passages is ranked by it.
    sensitive: bool = False


def passages_of(content: str, gate: PassageGate) -> list[Passage]:
    entry = gate.entry(content)
    return [
        Passage(text[start:end], sensitive)
        for text, sensitive in ((entry.ordinary, False), (entry.sensitive, True))
        for start, end in spans_of(text)
    ]


def spans_of(text: str) -> list[Span]:
    """As many whole sentences to a part as fit."""
    parts: list[Span] = []
    for start, end in _pieces(text):
        if parts and _size(text[parts[-1][0] : end]) <= PART_BYTES:
            parts[-1] = (parts[-1][0], end)
        else:
            parts.append((start, end))
    parts = [(start, end) for start, end in parts if any(map(str.isalnum, text[start:end]))]
    del parts[MOST_PARTS - _LAST_PARTS : -_LAST_PARTS]
    return parts


def _pieces(text: str) -> Iterator[Span]:
    """Sentences, with one that is too long cut at spaces if it has any."""
    for start, end in sentences(text):
        at = start
        while at < end:
            stop = min(at + PART_BYTES, end)
            while (size := _size(text[at:stop])) > PART_BYTES:
                stop = at + (stop - at) * PART_BYTES // size
            if stop < end:
                stop = text.rfind(" ", at + 1, stop) + 1 or stop
            yield at, stop
            at = stop


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
