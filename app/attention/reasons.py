"""Why something needs a look, in the owner's words."""

from datetime import datetime

from app import wording
from app.attention.items import Reason
from app.beliefs.views import MemoryView
from app.translation import tr
from store.vocabulary import Kind

HEADINGS = {
    Reason.CONFLICT: tr("Conflicts"),
    Reason.DUPLICATE: tr("Likely duplicates"),
    Reason.NAMESAKE: tr("Similar names"),
    Reason.DUE: tr("Due for a check"),
    Reason.FADING: tr("Fading"),
    Reason.UNTOUCHED: tr("Untouched for a year"),
}


def why_it_is_old(reason: Reason, memory: MemoryView, now: datetime) -> str:
    span = time_since(memory.confirmed_at, now)
    if reason is Reason.FADING:
        return tr(
            "Nothing has confirmed this for {span}, so agents are told that it is uncertain.",
            span=span,
        )
    if reason is Reason.UNTOUCHED:
        return tr("Nobody has confirmed or corrected this for {span}.", span=span)
    if memory.kind is Kind.OPEN_LOOP:
        return tr("This has been open for {span} with no news. It may be done by now.", span=span)
    if not memory.next_review:
        return tr("It was due for a check, and nothing else will end it.")
    return tr(
        "It was due for a check on {day}, and nothing else will end it.",
        day=wording.day(memory.next_review),
    )


def time_since(moment: datetime, now: datetime) -> str:
    days = max((now - moment).days, 0)
    if days < 60:
        return wording.counted(days, "day")
    months = days * 12 // 365
    return (
        tr("{months} months", months=months)
        if months < 24
        else tr("{months} years", months=months // 12)
    )
