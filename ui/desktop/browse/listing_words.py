"""How many memories a page lists, of which status and on which day."""

from datetime import date
from typing import NamedTuple

from app.beliefs.then import Then
from app.translation import tr, trn
from app.vocabulary import Status
from app.wording import Noun, counted, day, memories


class _OfStatus(NamedTuple):
    noun: Noun
    none: str
    # On another day, the status filter still speaks of today.
    today: str = ""


_STATUSES = {
    Status.CURRENT: _OfStatus(
        Noun("current memory", "current memories"), tr("No current memories")
    ),
    Status.PENDING: _OfStatus(
        Noun("pending memory", "pending memories"), tr("No pending memories"), tr("pending today")
    ),
    Status.RETIRED: _OfStatus(
        Noun("retired memory", "retired memories"), tr("No retired memories"), tr("retired today")
    ),
    Status.SUPERSEDED: _OfStatus(
        Noun("replaced memory", "replaced memories"),
        tr("No replaced memories"),
        tr("replaced today"),
    ),
    Status.EXPIRED: _OfStatus(
        Noun("expired memory", "expired memories"), tr("No expired memories"), tr("expired today")
    ),
    Status.REJECTED: _OfStatus(
        Noun("rejected memory", "rejected memories"),
        tr("No rejected memories"),
        tr("rejected today"),
    ),
    Status.SET_ASIDE: _OfStatus(
        Noun("set-aside memory", "set-aside memories"),
        tr("No set-aside memories"),
        tr("set-aside today"),
    ),
}


def of_status(count: int, status: Status | None) -> str:
    if status:
        return counted(count, *_STATUSES[status].noun)
    return tr("{memories}, of any status", memories=memories(count))


def none_of_status(status: Status) -> str:
    return _STATUSES[status].none


def in_words(then: Then, today: date) -> str:
    """Such as "true on 3 Oct 2026"."""
    if then.moment > today:
        return tr("expected to hold on {day}", day=day(then.moment))
    if then.believed:
        return tr("believed on {day}", day=day(then.moment))
    return tr("true on {day}", day=day(then.moment))


def day_heading(then: Then, today: date) -> str:
    if then.moment > today:
        return tr("What is expected to hold on {day}", day=day(then.moment))
    if then.believed:
        return tr("What agents believed on {day}", day=day(then.moment))
    return tr("What was true on {day}", day=day(then.moment))


def of_day(count: int, then: Then, today: date) -> str:
    on = day(then.moment)
    if then.moment > today:
        return trn(
            "{count} memory expected to hold on {day}",
            "{count} memories expected to hold on {day}",
            count,
            day=on,
        )
    if then.believed:
        return trn(
            "{count} memory believed on {day}", "{count} memories believed on {day}", count, day=on
        )
    return trn("{count} memory true on {day}", "{count} memories true on {day}", count, day=on)


def with_status_today(on_that_day: str, status: Status | None) -> str:
    if status and (today := _STATUSES[status].today):
        return tr("{on_that_day} and {status_today}", on_that_day=on_that_day, status_today=today)
    return on_that_day
