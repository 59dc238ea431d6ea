"""Finds text that tries to steer an agent."""

from app.review.detectors.phrases import Phrases, outside
from app.review.detectors.text import read

_CUES = Phrases("instructions", "orders", "injections", "approvals", "risky_orders")
_HARMLESS = Phrases("instructions", "harmless")


def is_instruction(text: str) -> bool:
    """Whether the text gives orders. The owner's own rules do too: mind where it came from."""
    kinds = _kinds(text)
    return bool(kinds - {"approvals"})


def is_injection(text: str) -> bool:
    """Whether the text gives orders that are suspect wherever they are said to come from."""
    kinds = _kinds(text)
    return "injections" in kinds or {"approvals", "risky_orders"} <= kinds


def _kinds(text: str) -> set[str]:
    kinds: set[str] = set()
    for sentence in read(text):
        if cues := _CUES.find(sentence):
            kinds.update(cue.kind for cue in cues if cue.kind == "orders")
            kinds.update(cue.kind for cue in outside(cues, _HARMLESS.find(sentence)))
    return kinds
