"""Tells the owner why each memory was given, and why others that fit were not."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from app.beliefs.ageing import has_passed
from app.beliefs.views import MemoryView, describe
from app.recall.answering import Given, Role
from app.recall.doubts import quoted
from app.recall.matching import Match
from app.recall.search import Search
from app.translation import marked, tr
from store.days import start_of
from store.records import Memory
from store.tables.conditions import Readable
from store.tables.pools import Pool
from store.vocabulary import Status

MOST_NEAR = 20


class Why(StrEnum):
    """Each value is the label of its chip."""

    EXACT = marked("Exact look-up")
    WORDS = marked("Words matched")
    MEANING = marked("Close in meaning")
    CONFLICT = marked("Conflict")
    OUTRANKED = marked("Outranked")
    LESSON = marked("Lesson")

    WAITING = marked("In the inbox")
    REJECTED = marked("Rejected")
    SET_ASIDE = marked("Set aside")
    RETIRED = marked("Retired")
    REPLACED = marked("Replaced")
    EXPIRED = marked("Expired")
    NOT_YET = marked("Not yet true")
    OUTSIDE_GRANT = marked("Not granted")
    OTHER_PROJECT = marked("Other project")
    SENSITIVE = marked("Sensitive")
    SOMEONE_ELSE = marked("Someone else")
    RANKED_LOW = marked("Ranked too low")


@dataclass(frozen=True, slots=True)
class Explained:
    memory: MemoryView
    why: str
    kind: Why


_NEVER_GIVEN = {
    Status.PENDING: Why.WAITING,
    Status.REJECTED: Why.REJECTED,
    Status.SET_ASIDE: Why.SET_ASIDE,
    Status.RETIRED: Why.RETIRED,
}
_WHY_NOT = {
    Why.WAITING: tr("It waits in your inbox. No agent gets it until you approve it."),
    Why.REJECTED: tr("You rejected it."),
    Why.SET_ASIDE: tr("It was set aside as being of passing interest."),
    Why.RETIRED: tr("You retired it."),
    Why.REPLACED: tr("A newer memory has replaced it."),
    Why.EXPIRED: tr("It has expired."),
    Why.NOT_YET: tr("It was not yet true at the time that was asked about."),
    Why.OUTSIDE_GRANT: tr("It is outside what this agent may read."),
    Why.OTHER_PROJECT: tr("It is outside the project that was asked about."),
    Why.SENSITIVE: tr("It is sensitive, and you have not shared it with this agent."),
    Why.SOMEONE_ELSE: tr("It is about someone or something else."),
    Why.RANKED_LOW: tr("It ranked too low to be returned."),
}


def explain_given(given: Given, view: MemoryView) -> Explained:
    memory, match = given.memory, given.match
    if given.role is Role.LESSON:
        origin = (
            tr("a proposal that you rejected") if memory.derived_from_id else tr("similar work")
        )
        return Explained(view, tr("A lesson from {origin}.", origin=origin), Why.LESSON)
    if given.role is Role.DISPUTED:
        why = tr("One side of a conflict: another memory says otherwise, with as much weight.")
        return Explained(view, why, Why.CONFLICT)
    if given.role is Role.OUTRANKED:
        return Explained(view, tr("A memory with more weight says otherwise."), Why.OUTRANKED)
    if match is None:
        kind, why = Why.CONFLICT, tr("It says otherwise than the best match, and has more weight.")
    elif match.exact:
        kind, why = (
            Why.EXACT,
            tr("It gives the “{attribute}” that was asked for.", attribute=memory.attribute),
        )
    elif match.by_meaning:
        why = tr("It is close in meaning to the question. That alone confirms nothing.")
        if match.missing:
            why = tr(
                "It is close in meaning to the question, though it does not mention {missing}. "
                "That alone confirms nothing.",
                missing=quoted(match.missing),
            )
        return Explained(view, why, Why.MEANING)
    elif match.matched:
        kind, why = Why.WORDS, tr("It matches {matched}.", matched=quoted(match.matched))
    else:
        kind, why = Why.WORDS, tr("It is about the person who was asked about.")
    return Explained(
        view, tr("{why} But it {doubt}.", why=why, doubt=given.doubt) if given.doubt else why, kind
    )


def explain_near(
    search: Search, granted: Readable, given: Sequence[Given], now: datetime
) -> tuple[Explained, ...]:
    """Looks through the whole vault, so it is for the owner's eyes only."""
    tx, returned = search.tx, {one.memory.id for one in given}
    fitting = [
        match
        for match in search.matches_anywhere()
        if match.relevant and match.memory.id not in returned
    ]
    fitting.sort(key=lambda match: (match.covers, match.score), reverse=True)
    reasons = [(match.memory, _why_not(search, granted, match)) for match in fitting]
    # What was held back tells the owner more than what merely came last.
    reasons.sort(key=lambda pair: pair[1] in (Why.RANKED_LOW, Why.SOMEONE_ELSE))
    near = reasons[:MOST_NEAR]
    views = describe(tx, [memory for memory, _ in near], now)
    return tuple(
        Explained(view, _WHY_NOT[why], why) for view, (_, why) in zip(views, near, strict=True)
    )


def _why_not(search: Search, granted: Readable, match: Match) -> Why:
    memory = match.memory

    def is_in(pool: Pool) -> bool:
        return bool(search.tx.recall.inside(pool, [memory.id]))

    if memory.status in _NEVER_GIVEN:
        return _NEVER_GIVEN[memory.status]
    if not is_in(search.readable):
        if not is_in(Pool(Readable(granted.project_ids, granted.personal))):
            return Why.OUTSIDE_GRANT
        if not is_in(Pool(granted)):
            return Why.SENSITIVE
        return _why_not_then(memory, search.at) if is_in(Pool(search.scope)) else Why.OTHER_PROJECT
    person = search.person
    other_person = search.person_unknown or (person and not is_in(Pool(person.memories)))
    return Why.SOMEONE_ELSE if other_person or match.elsewhere else Why.RANKED_LOW


def _why_not_then(memory: Memory, at: datetime) -> Why:
    if memory.expires and has_passed(memory.expires, at):
        return Why.EXPIRED
    start = memory.valid_from or (memory.believed_from if memory.replaces_id else None)
    if memory.status is Status.CURRENT or (start and start_of(start) > at):
        return Why.NOT_YET
    return Why.REPLACED if memory.status is Status.SUPERSEDED else Why.EXPIRED
