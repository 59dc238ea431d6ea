"""Names for the overview's numbers, so that each can be asked for its list."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from app.translation import tr

DAYS = 7


class Topic(StrEnum):
    ADDED = "added"
    APPROVED = "approved"
    CORRECTED = "corrected"
    RETIRED = "retired"
    ENDING = "ending"
    READ = "read"
    # These two list agents' calls, not memories.
    UNANSWERED = "unanswered"
    READINGS = "readings"


CHANGES = {
    Topic.ADDED: tr("Added"),
    Topic.APPROVED: tr("Approved"),
    Topic.CORRECTED: tr("Corrected or replaced"),
    Topic.RETIRED: tr("Retired or ended"),
}


@dataclass(frozen=True, slots=True)
class Figure:
    topic: Topic
    # None is all seven days.
    day: date | None = None
    # The agent that read, or the memory that was read. Empty is any.
    record_id: str = ""

    @property
    def lists_calls(self) -> bool:
        return self.topic in (Topic.UNANSWERED, Topic.READINGS)

    @property
    def key(self) -> str:
        return f"{self.topic}/{self.day or ''}/{self.record_id}"

    @classmethod
    def from_key(cls, key: str) -> "Figure":
        topic, day, record_id = key.split("/")
        return cls(Topic(topic), date.fromisoformat(day) if day else None, record_id)
