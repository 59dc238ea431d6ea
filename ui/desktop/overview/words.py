"""What the overview calls its days and its figures."""

from datetime import date

from app.attention.items import Reason
from app.history.figures import CHANGES, DAYS, Figure, Topic
from app.history.week import Asked
from app.translation import tr, trn
from app.wording import weekday
from ui.desktop.wording import dotted, when, when_exactly

_SHORT_WEEKDAYS = (tr("Mon"), tr("Tue"), tr("Wed"), tr("Thu"), tr("Fri"), tr("Sat"), tr("Sun"))


def short_weekday(day: date, today: date) -> str:
    return tr("Today") if day == today else _SHORT_WEEKDAYS[day.weekday()]


def title(figure: Figure, today: date, agent: str | None = None) -> str:
    """Such as "Approved on Tuesday 22 Dec"."""
    if figure.topic is Topic.ENDING:
        return tr("Ending within {days} days", days=DAYS)
    if figure.topic is Topic.UNANSWERED:
        return tr("Questions that found nothing")
    if figure.topic is Topic.READINGS:
        return tr("When agents read it")
    read = tr("Read by {agent}", agent=agent) if agent else tr("Read by agents")
    what = CHANGES.get(figure.topic, read)
    if not (day := figure.day):
        return tr("{what} in the last {days} days", what=what, days=DAYS)
    if day == today:
        return tr("{what} today", what=what)
    if (today - day).days == 1:
        return tr("{what} yesterday", what=what)
    return tr("{what} on {weekday} {day}", what=what, weekday=weekday(day), day=when(day, today))


def reason_caption(reason: Reason, count: int) -> str:
    """What follows the number."""
    return {
        Reason.CONFLICT: trn("conflict", "conflicts", count),
        Reason.DUPLICATE: trn("likely duplicate", "likely duplicates", count),
        Reason.NAMESAKE: trn("pair of similar names", "pairs of similar names", count),
        Reason.DUE: tr("due for a check"),
        Reason.FADING: tr("fading"),
        Reason.UNTOUCHED: tr("untouched for a year"),
    }[reason]


def question(asked: Asked) -> str:
    return asked.query or tr("The question was not kept")


def who_and_when(asked: Asked, today: date) -> str:
    return dotted(asked.agent, when_exactly(asked.at.astimezone(), today))
