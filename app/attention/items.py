"""One thing that needs a look, and why."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    """In the order in which they are listed."""

    CONFLICT = "conflict"
    DUPLICATE = "duplicate"
    # Two people, projects or things whose names are alike.
    NAMESAKE = "namesake"
    DUE = "due"
    FADING = "fading"
    UNTOUCHED = "untouched"


# The reasons that concern one memory, not a pair.
OLD = (Reason.DUE, Reason.FADING, Reason.UNTOUCHED)


@dataclass(frozen=True, slots=True)
class Item:
    reason: Reason
    # One memory; or two, the earlier first; or for namesakes two entities.
    ids: tuple[str, ...]
