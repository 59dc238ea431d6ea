"""What keeps a memory from confirming an answer, as the end of a sentence about it."""

from collections.abc import Sequence
from datetime import datetime

from app import wording
from app.beliefs.ageing import is_fading
from app.recall.lexicon import Sort
from app.recall.matching import Match
from app.review.likeness import stated_certainty
from store.days import start_of
from store.records import Memory
from store.transaction import Transaction
from store.vocabulary import Action, Authority, Certainty, Kind, SourceType

_MOST_WORDS_QUOTED = 5
_LONGEST_WORD_QUOTED = 40
_OWNER_VOUCHED = (Action.ADD, Action.APPROVE, Action.CONFIRM)
_HEDGES = {
    Certainty.PROPOSED: "is only proposed, not approved",
    Certainty.CONSIDERED: "was only considered, not chosen",
    Certainty.UNVERIFIED: "is not verified",
}
_SOURCES = {
    SourceType.OBSERVED: "was only observed, and the owner has not approved it",
    SourceType.INFERRED: "is a guess that the owner has not approved",
    SourceType.EXTERNAL: "comes from an outside source, and the owner has not approved it",
}
_LACKS = {
    Sort.TIME: "does not say when",
    Sort.NUMBER: "gives no number",
    Sort.PLACE: "does not say where",
    Sort.PERSON: "does not say who",
    Sort.REASON: "does not say why",
    Sort.NAME: "gives no name",
}


def gap_in(match: Match) -> str | None:
    """How it falls short of the question."""
    if match.in_passing or match.elsewhere:
        return "is about someone or something else"
    if match.by_meaning and match.missing:
        return f"was found by its meaning, and does not mention {quoted(match.missing)}"
    if match.missing:
        return f"does not mention {quoted(match.missing)}"
    if match.undecided:
        return "does not say that this was approved or chosen"
    if match.only_affirms:
        return "says what is so, and the question asks what is not"
    if match.only_mentions:
        return "only mentions what was asked for"
    if match.by_meaning:
        return "was found by its meaning, not by its words"
    return _LACKS[match.lacks] if match.lacks else None


def doubt_about(tx: Transaction, memory: Memory, at: datetime) -> str | None:
    """Why it is not to be relied on at that moment, whatever was asked."""
    if memory.kind is Kind.EPISODE:
        return "tells of earlier work, not of what holds"
    if hedge := _HEDGES.get(certainty_of(memory)):
        return hedge
    if memory.authority is Authority.DRAFT:
        return "is only a draft"
    if is_fading(memory, at):
        return "is old, and nobody has confirmed it lately"
    if memory.source_type is not SourceType.EXPLICIT and not _is_vouched_for(tx, memory):
        return _SOURCES[memory.source_type]
    return _doubt_about_time(memory, at)


def certainty_of(memory: Memory) -> Certainty:
    """A memory that is filed as firm may still hedge in its own words."""
    if memory.certainty is not Certainty.FIRM:
        return memory.certainty
    return stated_certainty(memory.statement) or Certainty.FIRM


def quoted(texts: Sequence[str]) -> str:
    shown = [f"“{text[:_LONGEST_WORD_QUOTED]}”" for text in texts[:_MOST_WORDS_QUOTED]]
    more = len(texts) - len(shown)
    return wording.listed([*shown, f"{more} more"] if more else shown)


def _is_vouched_for(tx: Transaction, memory: Memory) -> bool:
    states = [memory, *tx.memories.earlier([memory.id])]
    return any(state.action in _OWNER_VOUCHED for state in states)


def _doubt_about_time(memory: Memory, at: datetime) -> str | None:
    start, end = memory.valid_from, memory.valid_until
    if start is not None:
        return "does not hold yet" if start != memory.said_at and start_of(start) > at else None
    known_earlier = end is not None and start_of(end) < memory.created_at
    if memory.created_at > at and not known_earlier:
        return "was stored later, and does not say since when it holds"
    return None
