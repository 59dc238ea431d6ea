"""A place in a source that holds what was forgotten."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class SpotKind(StrEnum):
    MEMORY = "memory"
    DELETED = "marked_deleted"
    EARLIER = "earlier_wording"
    REWORDED = "reworded"
    # In a memory that was not forgotten.
    INSIDE = "in_another_memory"
    TEXT = "text"
    BYTES = "bytes"


@dataclass(frozen=True, slots=True)
class Spot:
    file: Path
    kind: SpotKind
    line: int | None = None
    # The way to it inside a zip.
    member: str | None = None
    # The other program's id for the item.
    key: str | None = None

    @property
    def is_trace(self) -> bool:
        return self.kind in (SpotKind.INSIDE, SpotKind.TEXT, SpotKind.BYTES)
