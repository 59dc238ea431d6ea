"""What the overview calls its days and its figures."""

from datetime import date

from app.history.figures import CHANGES, DAYS, Figure, Topic
from app.history.week import Asked
from app.translation import tr
from ui.desktop.wording import dotted, when, when_exactly

# Not strftime's: Qt sets the locale, and the words around these are English.
_WEEKDAYS = (
    tr("Monday"),
    tr("Tuesday"),
    tr("Wednesday"),
    tr("Thursday"),
    tr("Friday"),
    tr("Saturday"),
    tr("Sunday"),
)


def short_weekday(day: date, today: date) -> str:
    return tr("Today") if day == today else _WEEKDAYS[day.weekday()][:3]


def title(figure: Figure, today: date, agent: str | None = None) -> str:
    """Such as "Approved on Tuesday 22 Dec"."""
    if figure.topic is Topic.ENDING:
        return tr("Ending within {days} days", days=DAYS)
    if figure.topic is Topic.UNANSWERED:
        return tr("Questions that found nothing")
    if figure.topic is Topic.READINGS:
        return tr("When agents read it")
    what = CHANGES.get(figure.topic) or tr("Read by {agent}", agent=agent or "agents")
    if not (day := figure.day):
        return tr("{what} in the last {days} days", what=what, days=DAYS)
    near = (today - day).days <= 1
    return f"{what} {'' if near else f'on {_WEEKDAYS[day.weekday()]} '}{when(day, today)}"


def question(asked: Asked) -> str:
    return asked.query or tr("The question was not kept")


def who_and_when(asked: Asked, today: date) -> str:
    return dotted(asked.agent, when_exactly(asked.at.astimezone(), today))
