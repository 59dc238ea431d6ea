"""Days and times, as near to today as they are."""

from datetime import date, datetime

from app.dates import local_time
from app.history.entries import day_of
from app.translation import tr, trn
from app.vault import Vault
from app.vocabulary import Moment
from app.wording import day, day_and_month

_NEAR_DAYS = {-1: tr("yesterday"), 0: tr("today"), 1: tr("tomorrow")}


def today_in(vault: Vault) -> date:
    return vault.clock().astimezone().date()


def short_day(moment: Moment, today: date) -> str:
    """This year goes without saying."""
    return day_and_month(moment) if moment.year == today.year else day(moment)


def when(moment: Moment, today: date, *, on: bool = False) -> str:
    """The date as it was where the moment happened."""
    if near := _NEAR_DAYS.get((day_of(moment) - today).days):
        return near
    words = short_day(moment, today)
    return tr("on {day}", day=words) if on else words


def when_exactly(moment: Moment, today: date) -> str:
    if not isinstance(moment, datetime):
        return when(moment, today)
    elsewhere = moment.utcoffset() != local_time(moment).utcoffset()
    time = f"{moment:%H:%M %Z}" if elsewhere else f"{moment:%H:%M}"
    return tr("{day} {time}", day=when(moment, today), time=time)


def days_left(end: datetime, today: date) -> str:
    days = (end.astimezone().date() - today).days
    return trn("{count} day left", "{count} days left", days) if days > 0 else tr("last day")
