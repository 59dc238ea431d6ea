"""Chooses the memories to give, and which of the four outcomes they earn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from app.recall.disputes import Dispute, Disputes
from app.recall.doubts import certainty_of, doubt_about, gap_in, quoted
from app.recall.matching import Match
from app.recall.question import USUAL_MEMORIES
from app.recall.search import Search
from app.review.rivals import same_attribute, same_value
from store.days import start_of
from store.records import Entity, Memory
from store.transaction import Transaction
from store.vocabulary import Answer, Authority, Certainty, Kind

_MOST_LESSONS = 3
# Of this many places, one is kept for a memory in other words than the question's.
_ONE_IN = 4
_FAR_BEHIND = 0.15  # in closeness
_ONLY_LESSONS = "Nothing answers this directly; these are lessons from similar work."
_AUTHORITY = {Authority.POLICY: 2, Authority.DECISION: 1}


class Role(StrEnum):
    """What a memory is doing in an answer."""

    ANSWER = "answer"
    # One side of a conflict.
    DISPUTED = "disputed"
    # It says otherwise than a memory with more weight.
    OUTRANKED = "outranked"
    RELATED = "related"
    LESSON = "lesson"


@dataclass(frozen=True, slots=True, repr=False)
class Given:
    memory: Memory
    role: Role
    # None for the other side of a dispute, when the question's words did not find it.
    match: Match | None
    # Why it confirms nothing, as the end of a sentence about it.
    doubt: str | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Finding:
    outcome: Answer
    given: tuple[Given, ...] = ()
    # A sentence on why the outcome is no better.
    reason: str | None = None


def answer(search: Search) -> Finding:
    if search.person_unknown:
        return Finding(Answer.NOT_FOUND, reason="No memory here is about anyone of that name.")
    matches, namesakes = search.matches(enough=max(search.question.limit, USUAL_MEMORIES))
    fitting = [match for match in matches if match.touches and not match.elsewhere]
    lessons = [
        Given(match.memory, Role.LESSON, match)
        for match in sorted(fitting, key=lambda match: -match.score)
        if match.memory.kind is Kind.EPISODE and match.relevant
    ]
    direct = [match for match in fitting if match.memory.kind is not Kind.EPISODE]
    limit = search.question.limit
    if not any(match.relevant for match in direct):
        if not lessons:
            return Finding(Answer.NOT_FOUND)
        return Finding(Answer.UNCERTAIN, tuple(lessons[:limit]), _ONLY_LESSONS)

    ranked = _ranked(search, direct)
    disputes = Disputes(search.tx, search.readable)
    answers = [one.memory for one in ranked if one.match and one.match.covers]
    dispute = disputes.around(ranked[0].memory, answers)
    outcome, reason, leading = _judge(search, ranked, dispute, namesakes)

    led = {one.memory.id for one in leading}
    rest = [one for one in ranked if one.memory.id not in led]
    room = max(limit - len(leading), 0)
    kept_for_lessons = min(len(lessons), _MOST_LESSONS, (room + 1) // 2)
    rest = _marked(search.tx, disputes, dispute, _varied(rest, room - kept_for_lessons))
    return Finding(outcome, (*leading, *rest, *lessons[: room - len(rest)]), reason)


def _ranked(search: Search, matches: Sequence[Match]) -> list[Given]:
    """Once something answers the question, what barely touches it is only noise."""
    given, wanted = [], max(search.question.limit, USUAL_MEMORIES) + 1
    for match in sorted(matches, key=lambda one: _rank(search, one), reverse=True):
        role, doubt = Role.RELATED, gap_in(match)
        # Those after enough answers are not given, so their doubts need no looking up.
        if match.covers and (wanted > 0 or match.exact):
            doubt = doubt_about(search.tx, match.memory, search.at)
            role = Role.RELATED if doubt else Role.ANSWER
            wanted -= not doubt
        given.append((match, Given(match.memory, role, match, doubt)))
    given.sort(key=lambda pair: (pair[0].verbatim, pair[1].role is Role.ANSWER), reverse=True)
    best, first = given[0]
    answered = first.role is Role.ANSWER and not best.rambles
    return [
        one
        for match, one in given
        if match.relevant or not (answered or (search.is_task and _trails(match, best)))
    ]


def _trails(match: Match, best: Match) -> bool:
    """After a guess by meaning, a much weaker guess is only noise."""
    return best.by_meaning and match.in_other_words and match.score < best.score - _FAR_BEHIND


def _varied(ranked: Sequence[Given], room: int) -> list[Given]:
    """Many that share a word with the question must not crowd out all that share its meaning."""
    reworded = [
        one for one in ranked if one.match and one.match.relevant and one.match.in_other_words
    ]
    kept = [*(one for one in ranked if one.role is Role.ANSWER), *reworded[: room // _ONE_IN]]
    chosen = list(dict.fromkeys(one.memory.id for one in (*kept, *ranked)))[:room]
    return [one for one in ranked if one.memory.id in chosen]


def _rank(search: Search, match: Match) -> tuple[object, ...]:
    memory, covers = match.memory, match.covers
    return (
        match.verbatim,
        covers,
        covers and match.exact,
        # Within a project, its own value goes before the owner's general one.
        covers and match.exact and search.in_one_project and memory.project_id is not None,
        covers and _AUTHORITY.get(memory.authority, 0),
        covers and memory.replaces_id is not None,
        match.relevant,
        round(match.score, 6),
        memory.pinned,
        start_of(memory.said_at or memory.created_at),
    )


def _judge(
    search: Search, ranked: Sequence[Given], dispute: Dispute, namesakes: Sequence[str]
) -> tuple[Answer, str | None, list[Given]]:
    """The outcome, its reason, and the memories that must be given for it to be understood."""
    best, leader = ranked[0], dispute.leader
    matches = {one.memory.id: one.match for one in ranked}
    gap = gap_in(best.match) if best.match else None
    sides = (leader, *dispute.equals)
    if dispute.equals and certainty_of(leader) is Certainty.FIRM:
        given = [Given(one, Role.DISPUTED, matches.get(one.id), gap) for one in sides]
        return Answer.CONFLICT, f"The best match {gap}." if gap else None, given
    doubt = doubt_about(search.tx, leader, search.at) or gap
    leading = [Given(leader, Role.RELATED if doubt else Role.ANSWER, matches.get(leader.id), doubt)]
    if doubt:
        return Answer.UNCERTAIN, f"The best match {doubt}.", leading
    if namesakes:
        return Answer.UNCERTAIN, f"Several people have that name: {quoted(namesakes)}.", leading
    if _differs_by_subject(search, ranked):
        return Answer.UNCERTAIN, "It differs by person or project, so say which is meant.", leading
    if _is_one_of_many(ranked):
        return (
            Answer.UNCERTAIN,
            "Several memories touch on this, and none is just about it.",
            leading,
        )
    return Answer.CONFIRMED, None, leading


def _is_one_of_many(ranked: Sequence[Given]) -> bool:
    """One word that comes up in several statements does not pick out a long one as the answer."""
    matches = (one.match for one in ranked if one.match)
    having = [one for one in matches if not (one.missing or one.lacks or one.in_passing)]
    return len(having) > 1 and having[0].rambles and having[0].on_one_word


def _differs_by_subject(search: Search, ranked: Sequence[Given]) -> bool:
    """Two projects each have a launch date, and the question names neither."""
    exact = [one for one in ranked if one.role is Role.ANSWER and one.match and one.match.exact]
    if not exact or exact[0] is not ranked[0] or (exact[0].match and exact[0].match.verbatim):
        return False
    best, *others = (one.memory for one in exact)
    entities = search.tx.entities.resolve(set().union(*(one.memory.entity_ids for one in exact)))

    def filed(memory: Memory) -> list[Entity | None]:
        ids = [memory.subject_id, None if search.in_one_project else memory.project_id]
        return [entities.get(id_ or "") for id_ in ids]

    return any(
        same_attribute(best, one) and not same_value(best, one) and filed(best) != filed(one)
        for one in others
    )


def _marked(
    tx: Transaction, disputes: Disputes, first: Dispute, rest: Sequence[Given]
) -> list[Given]:
    """No memory further down may pass for an answer while another one says otherwise."""
    pairs = tx.conflicts.involving([one.memory.id for one in rest])
    contested = {id_ for pair in pairs for id_ in (pair.memory_id, pair.other_memory_id)}
    outranked = {one.id for one in first.outranked}
    marked = []
    for one in rest:
        role = Role.OUTRANKED if one.memory.id in outranked else one.role
        if role is Role.ANSWER and one.memory.id in contested:
            dispute = disputes.around(one.memory)
            role = Role.DISPUTED if dispute.equals else role
            role = Role.OUTRANKED if dispute.leader is not one.memory else role
        marked.append(one if role is one.role else replace(one, role=role))
    return marked
