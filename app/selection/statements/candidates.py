"""The proposals that a passage of a conversation gives."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.exchange.transcript import Turn
from app.review.detectors import is_instruction
from app.review.likeness import stated_certainty
from app.review.proposal import Proposal
from app.selection.surroundings import Surroundings
from store.vocabulary import Certainty, Kind, SourceType
from store.words import fold


@dataclass(frozen=True, slots=True)
class Candidate:
    """`start` and `end` are the part of the message that the proposal rests on."""

    start: int
    end: int
    proposal: Proposal
    # It is a narrower case of a standing rule, and worded as an exception to it.
    amends: bool = False


def candidates_in(
    turns: Sequence[Turn], index: int, start: int, end: int, around: Surroundings
) -> list[Candidate]:
    text = turns[index].text[start:end]
    if not fold(text) or text.rstrip().endswith("?"):
        return []
    return [Candidate(start, end, draft_of(turns, index, start, end, around))]


def draft_of(
    turns: Sequence[Turn], index: int, start: int, end: int, around: Surroundings
) -> Proposal:
    turn = turns[index]
    text = turn.text[start:end]
    return Proposal(
        text.strip().rstrip("."),
        project=around.project,
        kind=Kind.CONSTRAINT if is_instruction(text) else Kind.FACT,
        certainty=stated_certainty(text) or Certainty.FIRM,
        source_type=SourceType.EXPLICIT if turn.by_person else SourceType.INFERRED,
        said_at=turn.said_at,
        triggers=("session start",),
        source_ref=turn.ref,
        speaker=turn.speaker or ("You" if turn.by_person else None),
        quote=text,
    )
