"""Groups candidates that say the same, and puts the best first."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from math import log2

from app.review.proposal import Proposal
from app.search.meaningful import is_negated, meaningful_stems
from store.days import end_of, start_of
from store.vocabulary import Kind

_PER_DOUBLING = 0.05
_FOR_BEING_NEW = 0.3
_HALF_LIFE_DAYS = 120
# What is over by now is offered only when there is nothing better.
_WHEN_OVER = 0.4
_TASK_LASTS_DAYS = 90


@dataclass(frozen=True, slots=True)
class Pick:
    proposal: Proposal
    conversation_id: str
    message_id: str
    carry: float
    # When it was said: the conversation's date, the message's position, and the offset in it.
    order: tuple[datetime, int, int]
    amends: bool = False
    # The turns on either side, which may show what an exception is an exception to.
    context: str = ""


def best_first(picks: Iterable[Pick], now: datetime) -> list[list[Pick]]:
    """Each group is led by its most useful wording."""
    groups: dict[object, list[Pick]] = {}
    for pick in picks:
        groups.setdefault(_claim(pick.proposal), []).append(pick)
    led = [sorted(group, key=lambda one: -one.carry) for group in groups.values()]
    return sorted(led, key=lambda group: -_rank(group, now))


def _claim(proposal: Proposal) -> object:
    said = proposal.statement
    filed = (proposal.project, proposal.subject, proposal.certainty, proposal.exceptions)
    return filed, frozenset(meaningful_stems([said])), is_negated(said)


def _rank(group: list[Pick], now: datetime) -> float:
    lead = group[0].proposal
    # Said again in another conversation counts; forty times in one quarrel does not.
    occasions = len({pick.conversation_id for pick in group})
    latest = max(start_of(pick.proposal.said_at or pick.order[0]) for pick in group)
    age = max((now - latest).days, 0)
    freshness: float = 0.5 ** (age / _HALF_LIFE_DAYS)
    rank = group[0].carry + _PER_DOUBLING * log2(occasions) + _FOR_BEING_NEW * freshness
    is_stale_task = lead.kind is Kind.OPEN_LOOP and age > _TASK_LASTS_DAYS
    is_over = end_of(lead.expires, now) <= now if lead.expires else is_stale_task
    return rank * _WHEN_OVER if is_over else rank
