"""What was decided in one sitting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from app import wording
from app.beliefs.change import Done
from app.beliefs.untouched import untouched_in_full
from app.codec import to_plain
from app.exchange.origins import Origin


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
    untouched: tuple[Origin, ...] = ()
    # The cards that were rejected in the same step, for saying the same.
    instead_of: Sequence[str] = ()

    @classmethod
    def of(cls, verb: Verb, ids: Sequence[str], *changes: Done) -> "Decision":
        steps = tuple(one.undo_step for one in changes if one.undo_step is not None)
        return cls(verb, ids, steps, tuple(origin for one in changes for origin in one.untouched))


@dataclass(frozen=True, slots=True)
class Summary:
    decisions: Sequence[Decision]
    waiting: int

    def document(self) -> dict[str, Any]:
        programs = {"other_programs": to_plain(self._untouched)} if self._untouched else {}
        decided = {verb.value: self._ids(verb) for verb in Verb}
        return {**decided, "waiting": self.waiting, **programs}

    def lines(self) -> Iterator[str]:
        if counts := [f"{len(ids):,} {verb}" for verb in Verb if (ids := self._ids(verb))]:
            yield f"Saved: {wording.listed(counts)}."
        yield from untouched_in_full(self._untouched)
        yield f"Still waiting: {self.waiting:,}." if self.waiting else "Nothing is waiting."

    @property
    def _untouched(self) -> list[Origin]:
        return list(dict.fromkeys(origin for one in self.decisions for origin in one.untouched))

    def _ids(self, verb: Verb) -> list[str]:
        chosen = (one for one in self.decisions if one.verb is verb)
        ids = [id_ for one in chosen for id_ in one.ids]
        if verb is Verb.REJECTED:
            ids += (id_ for one in self.decisions for id_ in one.instead_of)
        return list(dict.fromkeys(ids))
