"""What is known around a conversation, which helps to word and file what was said in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True, kw_only=True)
class Surroundings:
    # When it was said, for a message that bears no date of its own.
    today: date
    # The conversation's project.
    project: str | None = None
    # The open milestones of that project.
    milestones: Sequence[str] = ()
    # Names and aliases that the vault knows.
    people: Sequence[str] = ()
    projects: Sequence[str] = ()
