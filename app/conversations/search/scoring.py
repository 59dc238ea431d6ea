"""Scores a layout's messages from what is known of them. Every weight is here."""

from dataclasses import dataclass, fields
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from store.message_layout import Flags, Layout, Numbers

Scores: TypeAlias = NDArray[np.float32]

# Shares of the best score that any message has for its own words.
_OWN_WORDS, _WORDS_AROUND, _BEST_IN_CONVERSATION = 0.5, 0.75, 0.4
# How much of a word counts when it stands so many turns earlier; later, if negative.
_LENT = {1: 0.8, 2: 0.6, -1: 0.6, -2: 0.5}
REACH = max(_LENT)
# Times closeness in meaning.
_MEANING, _CLOSEST_IN_CONVERSATION = 2.0, 1.5
# Meaning spreads the scores further apart, so who said it has to count for more.
_STANDING_WITH_MEANING = 1.5
# Once a question's shortlist is read, the share of its topic that a message covers with the turns
# around it, in those words or others, takes over some of the weight of the words themselves.
_COVERED, _TAKEN_OVER = 1.0, 0.25
# Times how much closer than usual the question is that a message replies to.
_QUESTION_BEFORE = 1.0
# Without a word in common, less than this is chance.
CLOSE_ENOUGH = 0.35

# How much of a word another form of it, or a word like it, is worth.
OTHER_FORM = 0.7
# Added for who said it, and when.
NAMED_SPEAKER, SECOND_SPEAKER, BY_ASKER, OPENS = 0.6, 0.4, 1.25, 0.2
IN_PERIOD, SOON_AFTER = 1.0, 0.3
# Added for how it is worded.
PHRASE, SORT_OF_ANSWER, FIRST_PERSON, SUBSTANCE = 0.3, 0.3, 0.25, 0.2
# Added for naming something, and taken off for being all questions.
NAMES, ASKS = 0.2, 0.3


@dataclass(frozen=True, slots=True, repr=False)
class Signals:
    """In each, the last axis follows a layout's places."""

    # A row for each word of the query: about 1 where the message has it.
    strength: Scores
    # It has every word, and in no other's stead.
    has_all: Flags
    # 0 without a model, and not a number where there is no vector yet.
    closeness: Scores
    # For who said it.
    standing: Scores
    # For when.
    timeliness: Scores

    def only(self, places: Numbers) -> "Signals":
        return Signals(*(getattr(self, one.name)[..., places] for one in fields(self)))


@dataclass(frozen=True, slots=True, repr=False)
class Scored:
    total: Scores
    # For its own words, and for those of the turns around it too.
    own: Scores
    around: Scores


def scored(layout: Layout, signals: Signals, worth: Scores) -> Scored:
    """`worth` is that of each word."""
    own, around = np.zeros((2, len(layout)), np.float32)
    shares = _shares_lent(layout)
    for strength, value in zip(signals.strength, worth, strict=True):
        own += value * strength
        around += value * _with_lent(strength, shares)
    best = own.max(initial=0) or np.float32(1)
    own, around = own / best, around / best
    # What has no vector yet is taken to be as close as its words are.
    closest = np.nan_to_num(signals.closeness).max(initial=0)
    closeness = np.where(np.isnan(signals.closeness), own * closest, signals.closeness)
    total = (
        _OWN_WORDS * own
        + _WORDS_AROUND * around
        + _BEST_IN_CONVERSATION * _best_in_conversation(layout, own)
        + _MEANING * closeness
        + _CLOSEST_IN_CONVERSATION * _best_in_conversation(layout, closeness)
        + signals.standing * (_STANDING_WITH_MEANING if closest else 1)
        + signals.timeliness
    )
    return Scored(total.astype(np.float32), own, around)


def for_covering(layout: Layout, rough: Scored, has: Scores, topic: Scores) -> Scores:
    """`has` is how far each message has each word, from 0 to 1, and `topic` their worth."""
    shares, covered = _shares_lent(layout), np.zeros(len(layout), np.float32)
    for row, share in zip(has, topic / (topic.sum() or 1), strict=True):
        covered += share * _with_lent(row, shares)
    return np.asarray(_COVERED * covered - _TAKEN_OVER * (rough.own + rough.around), np.float32)


def for_replying(layout: Layout, closeness: Scores, asks: Flags) -> Scores:
    """A reply such as "Dover" means little, but the question that it answers does."""
    gained, known = np.zeros(len(layout), np.float32), closeness[~np.isnan(closeness)]
    if len(known):
        beyond_usual = np.nan_to_num(closeness[:-1] - known.mean())
        gained[1:] = _QUESTION_BEFORE * beyond_usual * (asks[:-1] & layout.in_a_row(1))
    return gained


def _shares_lent(layout: Layout) -> dict[int, Scores]:
    return {steps: layout.in_a_row(abs(steps)) * np.float32(n) for steps, n in _LENT.items()}


def _with_lent(strength: Scores, shares: dict[int, Scores]) -> Scores:
    """A word counts once, where it counts most."""
    best = strength.copy()
    for steps, share in shares.items():
        earlier, later = slice(None, -abs(steps)), slice(abs(steps), None)
        lender, taker = (earlier, later) if steps > 0 else (later, earlier)
        np.maximum(best[taker], strength[lender] * share, out=best[taker])
    return best


def _best_in_conversation(layout: Layout, scores: Scores) -> Scores:
    best = np.zeros(layout.conversation.max(initial=0) + 1, np.float32)
    np.maximum.at(best, layout.conversation, scores)
    return best[layout.conversation]
