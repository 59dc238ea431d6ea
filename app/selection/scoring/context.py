"""Adds the cues that only a sentence's message, or the turns just before it, can show."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.exchange.transcript import Turn
from app.review.detectors.text import Sentence
from app.selection.scoring.cues import Reading, read_sentence
from app.selection.scoring.prose import own_sentences
from app.selection.scoring.weights import DEFAULT_LANGUAGE, weights_of

# A score depends on no turn further back than this.
LOOKS_BACK = 6
# The share of their words that two messages have in common when one repeats the other.
_REPEATS = 0.6
# A question within this many characters of a turn's end is waiting for an answer.
_CLOSING = 200
# This many characters of an assistant's turn are read, to see which words the person takes up.
_ASSISTANT_READ = 3000
# Shorter words recur by chance.
_ECHOED_LETTERS = 4

_HEAT = {"correction", "refusal", "anger", "insistence", "outburst", "capitals"}
# After an order, these only say how to carry it out.
_TERMS = {"requirement", "directive", "obligation", "exception", "limit"}
_DEMANDS = _TERMS | {"rule", "preference", "decision", "change"}
# These last, however heated the message around them.
_BEYOND_DISPUTE = {"deadline", "lead_time", "schedule", "limit"}

# These count in full in words that were just used: they confirm a proposal, or change a date.
_WORTH_RESTATING = _BEYOND_DISPUTE | {
    *("rule", "requirement", "directive", "exception", "decision", "change", "open_loop", "lesson")
}


@dataclass(frozen=True, slots=True)
class Message:
    """A turn as it reads alone. An assistant's turn has no readings."""

    by_person: bool
    asks: bool
    readings: list[Reading]
    cues: frozenset[str]
    content: frozenset[str]

    @property
    def disputes_a_name(self) -> bool:
        return "naming" in self.cues or ("variable" in self.cues and bool(self.cues & _HEAT))


def read_turn(turn: Turn) -> Message:
    asks = "?" in turn.text[-_CLOSING:]
    if not turn.by_person:
        words = Sentence(turn.text[:_ASSISTANT_READ]).words
        return Message(False, asks, [], frozenset(), frozenset(words))
    readings = [read_sentence(turn.text, *span) for span in own_sentences(turn.text)]
    return Message(
        True,
        asks,
        readings,
        frozenset().union(*(reading.cues for reading in readings)),
        frozenset().union(*(reading.content for reading in readings)),
    )


def add_context(message: Message, before: Sequence[Message]) -> None:
    answers = bool(before) and before[-1].asks
    repeats = any(_repeats(message, earlier) for earlier in before if earlier.by_person)
    quarrels = message.disputes_a_name or (
        any(_goes_on_disputing(message, earlier) for earlier in before)
    )
    ordered = False
    for index, reading in enumerate(message.readings):
        cues = reading.cues
        # "No" to a question is an answer, unless it is shouted.
        if "refusal" in cues and (not answers or cues & {"exclamation", "capitals", "directive"}):
            cues.add("correction")
        if answers and index < 2 and "question" not in cues:
            cues.add("answer")
        if repeats:
            cues.add("repeat")
        if quarrels and cues & _DEMANDS and not _outlasts_quarrel(cues):
            cues.add("quarrel")
        ordered = ordered or "order" in cues
        if ordered and _is_term_of_a_task(cues):
            cues.add("task")
        if len(reading.content) < 2 and "scope" not in cues:
            cues.add("thin")
        if cues.isdisjoint(_WORTH_RESTATING):
            reading.echo = _echo(reading, before)
            cues.add("echo")
        if "rule" in cues and "scope" in cues:
            cues -= {"order", "pointing", "code"}


def _echo(reading: Reading, before: Sequence[Message]) -> float:
    words = {word for word in reading.content if len(word) >= _ECHOED_LETTERS or word.isdigit()}
    used = set[str]().union(*(words & earlier.content for earlier in before))
    return len(used) / (len(words) + 1)


def _goes_on_disputing(message: Message, earlier: Message) -> bool:
    if not (earlier.disputes_a_name and message.cues & {*_HEAT, "exclamation"}):
        return False
    shared = len(message.content & earlier.content)
    return bool(message.cues & {"pointing", "variable"}) or shared * 2 >= len(message.content)


def _is_term_of_a_task(cues: set[str]) -> bool:
    lasting = cues & weights_of(DEFAULT_LANGUAGE).lasting.keys()
    return bool(lasting) and lasting <= _TERMS and not cues & {"scope", "amount"}


def _outlasts_quarrel(cues: set[str]) -> bool:
    return bool(cues & _BEYOND_DISPUTE) or ("scope" in cues and "naming" not in cues)


def _repeats(message: Message, earlier: Message) -> bool:
    shared = len(message.content & earlier.content)
    return shared >= 2 and shared >= _REPEATS * len(message.content | earlier.content)
