"""What a message's punctuation and capitals show, which the index does not keep."""

import re
from collections.abc import Collection
from typing import NamedTuple

from app.conversations.search import scoring

# Characters read at each end of a long message.
_ENDS = 400
_SENTENCE = re.compile(r"[^.!?？\n]+[.!?？]*")
_CAPITALISED = re.compile(r"(?<=[a-z,] )[\"“]?([A-Z][a-z]+)")


class Manner(NamedTuple):
    asks: bool
    # For telling rather than asking, and for naming something.
    bonus: float


def manner_of(text: str, speakers: Collection[str]) -> Manner:
    """`speakers` are their names in lower case. To greet one, also as "Mel", names nothing."""
    if len(text) > 2 * _ENDS:
        text = f"{text[:_ENDS]}\n{text[-_ENDS:]}"
    asking = sum(len(one) for one in _SENTENCE.findall(text) if one.endswith(("?", "？")))
    names = any(
        not any(speaker.startswith(word.lower()) for speaker in speakers)
        for word in _CAPITALISED.findall(text)
    )
    return Manner(asking > 0, scoring.NAMES * names - scoring.ASKS * asking / (len(text) or 1))
