"""A moment to look at instead of now, in one of the two times that a memory has."""

from dataclasses import dataclass
from datetime import datetime

from app.translation import tr
from store.days import end_of
from store.errors import InvalidInputError
from store.records import Moment


@dataclass(frozen=True, slots=True)
class Then:
    moment: Moment
    # What the vault held then, as it was worded. Otherwise what, by today's knowledge, was true.
    believed: bool = False

    @classmethod
    def of(cls, as_of: Moment | None, believed_at: Moment | None) -> "Then | None":
        if as_of and believed_at:
            raise InvalidInputError(
                tr("Ask either what was true on a day or what was believed on it, not both.")
            )
        moment = as_of or believed_at
        return cls(moment, believed=as_of is None) if moment else None

    def instant(self, now: datetime) -> datetime:
        return end_of(self.moment, now)
