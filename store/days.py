"""Calendar days where the owner is, each with the offset that held on that day."""

from datetime import date, datetime, time, timedelta, tzinfo

from store.records import Moment


def start_of(moment: Moment) -> datetime:
    """A date begins at midnight where the owner is."""
    if isinstance(moment, datetime):
        return moment
    midnight = datetime.combine(moment, time())
    return midnight.replace(tzinfo=zone_at(midnight))


def end_of(moment: Moment, now: datetime) -> datetime:
    """A day means its end, when all that happened on it holds. Today means now."""
    if isinstance(moment, datetime):
        return moment
    if moment == local_day(now):
        return now
    return start_of(moment + timedelta(days=1)) - timedelta(milliseconds=1)


def local_day(instant: datetime) -> date:
    return local_time(instant).date()


def local_time(instant: datetime) -> datetime:
    """For a time that came from outside, which may be too early for `astimezone`."""
    return instant.astimezone(zone_at(instant))


def zone_at(moment: datetime) -> tzinfo | None:
    try:
        return moment.astimezone().tzinfo
    except (OSError, OverflowError):
        # Windows knows no offsets before 1970.
        return moment.replace(year=2000).astimezone().tzinfo
