"""What the overview calls its days and its figures."""

from datetime import date

from app.history.figures import CHANGES, DAYS, Figure, Topic
from app.history.week import Asked
from ui.desktop.wording import dotted, when, when_exactly

# Not strftime's: Qt sets the locale, and the words around these are English.
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def short_weekday(day: date, today: date) -> str:
    return "Today" if day == today else _WEEKDAYS[day.weekday()][:3]


def title(figure: Figure, today: date, agent: str | None = None) -> str:
    """Such as "Approved on Tuesday 22 Dec"."""
    if figure.topic is Topic.ENDING:
        return f"Ending within {DAYS} days"
    if figure.topic is Topic.UNANSWERED:
        return "Questions that found nothing"
    if figure.topic is Topic.READINGS:
        return "When agents read it"
    what = CHANGES.get(figure.topic) or f"Read by {agent or 'agents'}"
    if not (day := figure.day):
        return f"{what} in the last {DAYS} days"
    near = (today - day).days <= 1
    return f"{what} {'' if near else f'on {_WEEKDAYS[day.weekday()]} '}{when(day, today)}"


def question(asked: Asked) -> str:
    return asked.query or "The question was not kept"


def who_and_when(asked: Asked, today: date) -> str:
    return dotted(asked.agent, when_exactly(asked.at.astimezone(), today))
