"""The texts of a message that each get a vector."""

from typing import NamedTuple

from app.conversations.gating import PassageGate


class Passage(NamedTuple):
    text: str
    # Only a reader who may see sensitive passages is ranked by it.
    sensitive: bool = False


def passages_of(content: str, gate: PassageGate) -> list[Passage]:
    entry = gate.entry(content)
    both = Passage(entry.ordinary), Passage(entry.sensitive, sensitive=True)
    return [one for one in both if any(letter.isalnum() for letter in one.text)]
