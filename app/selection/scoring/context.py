"""Adds the cues that only a sentence's message, or the turns just before it, can show."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from app.exchange.transcript import Turn
from app.review.detectors.text import Sentence
from app.selection.scoring.answers import asks_what_lasts, is_short_answer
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

_BULLET = re.compile(r"\s+(?:[-*•]|\d{1,2}[.)])\s+")

_HEAT = {"correction", "refusal", "anger", "insistence", "outburst", "capitals", "complaint"}
# After an order, these only say how to carry it out.
_TERMS = {"requirement", "directive", "obligation", "exception", "limit", "general"}
_DEMANDS = _TERMS | {
    *("rule", "preference", "decision", "change", "noted", "convention", "consequence"),
    *("general", "habit", "settles"),
}
# These last, however heated the message around them.
_BEYOND_DISPUTE = {"deadline", "lead_time", "schedule", "limit"}

# One uncommon word is enough for these: "I am vegetarian".
_COMPLETE = {"fact", "settles", "convention", "directive"}
_NEVER_THIN = {"scope", "heading"}
# These count in full in words that were just used: they confirm a proposal, or change a date.
_WORTH_RESTATING = _BEYOND_DISPUTE | {
    *("rule", "requirement", "directive", "exception", "decision", "change", "open_loop", "lesson"),
    *("noted", "convention", "settles"),
}


@dataclass(frozen=True, slots=True)
class Message:
    """A turn as it reads alone. An assistant's turn has no readings."""

    by_person: bool
    asks: bool
    readings: list[Reading]
    cues: frozenset[str]
    content: frozenset[str]
    # It ends in a question to which a few words would be worth keeping.
    asks_what_lasts: bool = False
    opens_with_answer: bool = False

    @property
    def disputes_a_name(self) -> bool:
        return "naming" in self.cues or (self.is_heated and "variable" in self.cues)

    @property
    def code_names(self) -> set[str]:
        return {name for reading in self.readings for name in reading.code_names}

    @property
    def is_heated(self) -> bool:
        return bool(self.cues & {*_HEAT, "exclamation"})


def read_turn(turn: Turn) -> Message:
    asks = "?" in turn.text[-_CLOSING:]
    if not turn.by_person:
        words = Sentence(turn.text[:_ASSISTANT_READ]).words
        lasts = asks and asks_what_lasts(turn.text[-_CLOSING:])
        return Message(False, asks, [], frozenset(), frozenset(words), asks_what_lasts=lasts)
    readings = [read_sentence(turn.text, *span) for span in own_sentences(turn.text)]
    _mark_lists(turn.text, readings)
    return Message(
        True,
        asks,
        readings,
        frozenset().union(*(reading.cues for reading in readings)),
        frozenset().union(*(reading.content for reading in readings)),
        opens_with_answer=any(
            is_short_answer(turn.text[one.start : one.end]) for one in readings[:1] if one.brevity
        ),
    )


def _mark_lists(text: str, readings: list[Reading]) -> None:
    """The bullets under "To do:" or "House rules:" count as much as their heading."""
    for above, reading in pairwise(readings):
        heads = bool(above.cues & {"open_loop", "noted"}) and text[above.end - 1] == ":"
        if (heads or "item" in above.cues) and _BULLET.fullmatch(text, above.end, reading.start):
            reading.cues.add("item")
            above.cues.add("heading" if heads else "item")


def add_context(message: Message, before: Sequence[Message]) -> None:
    answers = bool(before) and before[-1].asks
    repeats = any(_repeats(message, earlier) for earlier in before if earlier.by_person)
    settles = answers and before[-1].asks_what_lasts and message.opens_with_answer
    goes_on = any(_goes_on_disputing(message, earlier) for earlier in before)
    quarrels = goes_on or message.disputes_a_name
    is_heated = message.is_heated or any(earlier.is_heated for earlier in before)
    ordered = False
    for index, reading in enumerate(message.readings):
        cues = reading.cues
        # "No" to a question is an answer, unless it is shouted.
        if "refusal" in cues and (not answers or cues & {"exclamation", "capitals", "directive"}):
            cues.add("correction")
        if answers and index < 2 and "question" not in cues:
            cues.add("answer")
            if settles and not index:
                cues |= {"settles", "plain"}
                cues -= {"order", "code", "pointing"}
        if goes_on and is_heated:
            cues.add("dispute")
        # Around a fault, the present tense describes the fault.
        if "trouble" in message.cues and cues & _lasting() == {"general"}:
            cues.discard("plain")
        if repeats:
            cues.add("repeat")
        if quarrels and cues & _DEMANDS and not _outlasts_quarrel(reading, message, before):
            cues.add("quarrel")
        # "By the way, a question." leads in the sentence after it.
        if index and _only_leads_in(message.readings[index - 1]):
            cues.add("aside")
        ordered = ordered or "order" in cues
        if ordered and _is_term_of_a_task(cues):
            cues.add("task")
        if len(reading.content) < (1 if cues & _COMPLETE else 2) and not cues & _NEVER_THIN:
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
    if not earlier.disputes_a_name:
        return False
    shared = len(message.content & earlier.content)
    if message.cues & {"naming", "of_names"} or message.code_names & earlier.code_names:
        return True
    if not message.is_heated:
        return False
    return bool(message.cues & {"pointing", "variable"}) or shared * 2 >= len(message.content)


def _only_leads_in(reading: Reading) -> bool:
    return "aside" in reading.cues and "question" in reading.cues


def _lasting() -> set[str]:
    return set(weights_of(DEFAULT_LANGUAGE).lasting)


def _is_term_of_a_task(cues: set[str]) -> bool:
    lasting = cues & _lasting()
    return bool(lasting) and lasting <= _TERMS and not cues & {"scope", "amount"}


def _outlasts_quarrel(reading: Reading, message: Message, before: Sequence[Message]) -> bool:
    """A rule for the whole project does, unless it takes up the name in dispute."""
    if reading.cues & _BEYOND_DISPUTE:
        return True
    if any(reading.code_names & one.code_names for one in before if one.disputes_a_name):
        return False
    naming = (one for one in message.readings if "naming" in one.cues)
    is_about_it = any(one is reading or one.content & reading.content for one in naming)
    return "scope" in reading.cues and not is_about_it


def _repeats(message: Message, earlier: Message) -> bool:
    shared = len(message.content & earlier.content)
    return shared >= 2 and shared >= _REPEATS * len(message.content | earlier.content)
