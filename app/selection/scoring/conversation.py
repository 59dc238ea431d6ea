"""Scores each message of a conversation, and marks its highlights."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from app.exchange.transcript import Turn
from app.selection.scores import CARRIES, Highlight, Score, Scored
from app.selection.scoring.context import LOOKS_BACK, Message, add_context, read_turn
from app.selection.scoring.cues import Reading
from app.selection.scoring.reasons import CALM, NOTHING_LASTING, PASTED
from app.selection.scoring.scales import carry_of, salience_of, together

# From this salience on, a passage is a highlight even if it carries nothing.
STANDS_OUT = 0.5
MOST_HIGHLIGHTS = 12
_LONGEST_PASSAGE = 4
# From this carry value on, a sentence is kept with a useful one that goes on from it.
_SAYS_SOMETHING = 0.1
# Loud sentences add up. Useful ones hardly do, or a long message would carry by length alone.
_SHARE_OF_SALIENCE = 1.0
_SHARE_OF_CARRY = 0.25


class _Sentence(NamedTuple):
    reading: Reading
    salience: Score
    carry: Score

    @property
    def carries(self) -> bool:
        return self.carry.value >= CARRIES

    @property
    def is_loud(self) -> bool:
        return self.salience.value >= STANDS_OUT


def score_conversation(turns: Sequence[Turn]) -> list[Scored | None]:
    """One for each turn: None if no person wrote it. Later turns never change a score."""
    before: deque[Message] = deque(maxlen=LOOKS_BACK)
    scores: list[Scored | None] = []
    for turn in turns:
        message = read_turn(turn)
        add_context(message, before)
        scores.append(_score(turn.text, message) if turn.by_person else None)
        before.append(message)
    return scores


def _score(text: str, message: Message) -> Scored:
    said = [_Sentence(one, salience_of(one), carry_of(one)) for one in message.readings]
    if not said:
        reason = PASTED if any(map(str.isalnum, text)) or "[…]" in text else NOTHING_LASTING
        return Scored(Score(0.0, (CALM,)), Score(0.0, (reason,)))
    highlights = [_highlight(passage) for passage in _passages(text, said)]
    highlights.sort(key=lambda one: (-one.carry.value, -one.salience.value))
    whole = _highlight(said)
    kept = sorted(highlights[:MOST_HIGHLIGHTS], key=lambda one: one.start)
    return Scored(whole.salience, whole.carry, tuple(kept))


def _highlight(passage: list[_Sentence]) -> Highlight:
    return Highlight(
        passage[0].reading.start,
        passage[-1].reading.end,
        together([one.salience for one in passage], _SHARE_OF_SALIENCE),
        together([one.carry for one in passage], _SHARE_OF_CARRY),
    )


def _passages(text: str, said: list[_Sentence]) -> list[list[_Sentence]]:
    passages: list[list[_Sentence]] = []
    for one in said:
        if passages and _continues(text, passages[-1], one):
            passages[-1].append(one)
        else:
            passages.append([one])
    return [passage for passage in passages if any(one.carries or one.is_loud for one in passage)]


def _continues(text: str, passage: list[_Sentence], following: _Sentence) -> bool:
    """A rule keeps its exception and its reason, and one outburst is one highlight."""
    if "item" in following.reading.cues and passage[0].carries:
        return True
    gap = text[passage[-1].reading.end : following.reading.start]
    if gap.strip() or len(passage) == _LONGEST_PASSAGE:
        return False
    cues = following.reading.cues
    if passage[0].carries or (following.carries and passage[0].carry.value >= _SAYS_SOMETHING):
        excepts = "exception" in cues and "rule" not in cues
        return (excepts or ("sequel" in cues and gap.count("\n") < 2)) and "question" not in cues
    return passage[0].is_loud and following.is_loud and not following.carries
