"""A rejection with a reason becomes an episode, which agents get when they ask about the like."""

from dataclasses import replace

from app.beliefs.ageing import review_date, starting_confidence
from app.beliefs.change import Change
from app.review.concerns import concerns_in
from resources.words import word_lists
from store.ids import new_id
from store.records import Evidence, Memory
from store.vocabulary import Certainty, Flag, Kind, SourceType, Status
from store.words import normal_form

# One reason for more than these is a clear-out, not a lesson.
MOST_EPISODES_AT_ONCE = 10

_LONGEST_QUOTED = 500
_OPENING = "Rejected: “"
_NOT_RETOLD = {Flag.INSTRUCTION, Flag.EXTERNAL, Flag.SECRET, Flag.NEW_PERSON}


def record_episode(change: Change, rejected: Memory, reason: str) -> None:
    """Not where retelling would hand agents what the owner has just kept from them."""
    if rejected.sensitive or _NOT_RETOLD.intersection(rejected.flags) or _asks_for_silence(reason):
        return
    tried = rejected.statement
    tried = tried if len(tried) <= _LONGEST_QUOTED else tried[:_LONGEST_QUOTED].rstrip() + "…"
    now = change.now
    episode = Memory(
        id=new_id(),
        statement=f"{_OPENING}{tried}” Reason: {reason}",
        status=Status.CURRENT,
        kind=Kind.EPISODE,
        subject_id=rejected.subject_id,
        project_id=rejected.project_id,
        derived_from_id=rejected.id,
        believed_from=now,
        base_confidence=starting_confidence(SourceType.EXPLICIT, Certainty.FIRM),
        confirmed_at=now,
        review_on=review_date(Kind.EPISODE, now),
        created_at=now,
        **change.stamp(),
    )
    change.memories.added[episode.id] = replace(episode, sensitive=bool(concerns_in(reason)))
    change.evidence.append(Evidence(id=new_id(), memory_id=episode.id, recorded_at=now))


def tells_of_rejection(kind: Kind, statement: str) -> bool:
    return kind is Kind.EPISODE and statement.startswith(_OPENING)


def _asks_for_silence(reason: str) -> bool:
    said = f" {normal_form(reason)} "
    cues = (cue for language in word_lists("owner") for cue in language["privacy"])
    return any(f" {normal_form(cue)} " in said for cue in cues)
