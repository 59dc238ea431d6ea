"""Why something needs a look, in the owner's words."""

from datetime import datetime

from app import wording
from app.attention.items import Reason
from app.beliefs.views import MemoryView
from store.vocabulary import Kind

HEADINGS = {
    Reason.CONFLICT: "Conflicts",
    Reason.DUPLICATE: "Likely duplicates",
    Reason.NAMESAKE: "Similar names",
    Reason.DUE: "Due for a check",
    Reason.FADING: "Fading",
    Reason.UNTOUCHED: "Untouched for a year",
}


def why_it_is_old(reason: Reason, memory: MemoryView, now: datetime) -> str:
    span = time_since(memory.confirmed_at, now)
    if reason is Reason.FADING:
        return f"Nothing has confirmed this for {span}, so agents are told that it is uncertain."
    if reason is Reason.UNTOUCHED:
        return f"Nobody has confirmed or corrected this for {span}."
    if memory.kind is Kind.OPEN_LOOP:
        return f"This has been open for {span} with no news. It may be done by now."
    due = f" on {wording.day(memory.next_review)}" if memory.next_review else ""
    return f"It was due for a check{due}, and nothing else will end it."


def time_since(moment: datetime, now: datetime) -> str:
    days = max((now - moment).days, 0)
    if days < 60:
        return wording.counted(days, "day")
    months = days * 12 // 365
    return f"{months} months" if months < 24 else f"{months // 12} years"
