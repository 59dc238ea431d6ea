"""Turns a sentence's cues into its two scores."""

import math

from app.selection.scores import Score
from app.selection.scoring.cues import Reading
from app.selection.scoring.reasons import CALM, NOTHING_LASTING, REASONS
from app.selection.scoring.weights import weights_of

# The log odds of a sentence without cues.
_CARRY_START = -4.0
_SALIENCE_START = -3.0
# Lasting cues overlap, so all but the weightiest add only this share of their weight.
_FURTHER_CUES = 0.12
# Details add less and less up to this sum, so that they never carry alone.
_ALL_DETAILS = 3.0
# What each doubling of a sentence's uncommon words adds to its details.
_SUBSTANCE = 0.25
_ECHO_EXCUSED = 0.5
# Below this, a score's reasons say what held it down.
_LOW = 0.25
# What takes less than this from a score is not given as a reason.
_TELLS = 0.5
_MOST_REASONS = 3


def carry_of(reading: Reading) -> Score:
    weights = weights_of(reading.language)
    lasting = _found(weights.lasting, reading)
    details = _found(weights.detail, reading)
    slight = _found(weights.slight, reading)
    first, *further = lasting.values() or [0.0]
    if "echo" in slight:
        # A few plain words about the work are bound to share some with the talk about it.
        excused = _ECHO_EXCUSED * reading.brevity if "plain" in details else 0
        slight["echo"] *= max(reading.echo - excused, 0)
    if "plain" in details:
        details["plain"] *= reading.brevity
    detail = sum(details.values()) + _SUBSTANCE * math.log2(1 + len(reading.content))
    value = _chance(
        _CARRY_START
        + first
        + _FURTHER_CUES * sum(further[:3])
        + _ALL_DETAILS * math.tanh(detail / _ALL_DETAILS)
        - sum(slight.values())
    )
    against = sorted((cue for cue in slight if slight[cue] >= _TELLS), key=lambda c: -slight[c])
    telling = [cue for cue in details if cue != "plain" or details[cue] >= _TELLS]
    cues = against if value < _LOW and (against or not lasting) else [*lasting, *telling]
    return Score(value, _reasons(cues) or (NOTHING_LASTING,))


def salience_of(reading: Reading) -> Score:
    loud = _found(weights_of(reading.language).loud, reading)
    return Score(_chance(_SALIENCE_START + sum(loud.values())), _reasons([*loud]) or (CALM,))


def together(scores: list[Score], share: float) -> Score:
    """The best score, with its odds raised by a share of the others' odds."""
    best, *others = sorted(scores, key=lambda score: -score.value)
    others = others[:_MOST_REASONS]
    odds = _odds(best.value) + share * sum(_odds(score.value) for score in others)
    telling = [best, *(score for score in others if score.value >= _LOW)]
    reasons = dict.fromkeys(reason for score in telling for reason in score.reasons)
    return Score(odds / (1 + odds), tuple(reasons)[:_MOST_REASONS])


def _found(weights: dict[str, float], reading: Reading) -> dict[str, float]:
    """The weightiest first."""
    cues = sorted(weights.keys() & reading.cues, key=lambda cue: (-weights[cue], cue))
    return {cue: weights[cue] for cue in cues}


def _reasons(cues: list[str]) -> tuple[str, ...]:
    return tuple(REASONS[cue] for cue in cues[:_MOST_REASONS])


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _odds(chance: float) -> float:
    return chance / (1 - chance)
