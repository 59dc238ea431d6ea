"""What was decided in one sitting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from app import wording
from app.beliefs.change import Done


class Verb(StrEnum):
    APPROVED = "approved"
    REJECTED = "rejected"
    SNOOZED = "snoozed"
    EDITED = "edited"
    # Of requests.
    GRANTED = "granted"
    DECLINED = "declined"
    FORGOTTEN = "forgotten"


@dataclass(frozen=True, slots=True)
class Decision:
    verb: Verb
    # Of the cards.
    ids: Sequence[str]
    undo_steps: tuple[int, ...]

    @classmethod
    def of(cls, verb: Verb, ids: Sequence[str], *changes: Done) -> "Decision":
        return cls(verb, ids, tuple(one.undo_step for one in changes if one.undo_step is not None))


@dataclass(frozen=True, slots=True)
class Summary:
    decisions: Sequence[Decision]
    waiting: int

    def document(self) -> dict[str, Any]:
        return {**{verb.value: self._ids(verb) for verb in Verb}, "waiting": self.waiting}

    def lines(self) -> Iterator[str]:
        if counts := [f"{len(ids):,} {verb}" for verb in Verb if (ids := self._ids(verb))]:
            yield f"Saved: {wording.listed(counts)}."
        yield f"Still waiting: {self.waiting:,}." if self.waiting else "Nothing is waiting."

    def _ids(self, verb: Verb) -> list[str]:
        chosen = (one for one in self.decisions if one.verb is verb)
        return list(dict.fromkeys(id_ for one in chosen for id_ in one.ids))
