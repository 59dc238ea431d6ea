"""The demo counts days from today, so that its deadlines always lie ahead."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

# Not strftime, which would follow the computer's language in an English sentence.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_DAY_IN_TEXT = re.compile(r"\{([+-]\d+)\}")
_SATURDAY = 5


@dataclass(frozen=True, slots=True)
class Days:
    now: datetime

    def at(self, day: int, clock_time: time) -> datetime:
        return datetime.combine(self._date(day), clock_time).astimezone()

    def working_day(self, day: int) -> date:
        """A weekend gives way to the nearest weekday that is further from today."""
        found = self._date(day)
        while found.weekday() >= _SATURDAY:
            found += timedelta(days=1 if day > 0 else -1)
        return found

    def written_out(self, text: str) -> str:
        """Turns each {+35} or {-7} into a date such as 29 November."""

        def in_words(match: re.Match[str]) -> str:
            found = self.working_day(int(match[1]))
            return f"{found.day} {_MONTHS[found.month - 1]}"

        return _DAY_IN_TEXT.sub(in_words, text)

    def _date(self, day: int) -> date:
        return self.now.astimezone().date() + timedelta(days=day)
