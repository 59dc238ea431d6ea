"""Confidence and the scores of a passage, in words beside their meters."""

from datetime import date

from app.beliefs.views import MemoryView
from app.selection.scores import Score
from app.translation import tr, translated
from ui.desktop.wording.dates import when
from ui.desktop.wording.labels import UNDECIDED
from ui.desktop.wording.origins import came_undated

USEFUL, LOUD = tr("Useful later"), tr("Stood out")


def score_words(score: Score) -> str:
    reasons = "; ".join(
        reason[:1].lower() + reason[1:] for reason in map(translated, score.reasons)
    )
    return ": ".join(filter(None, (_level(score.value), reasons)))


def confidence_words(memory: MemoryView, today: date) -> str:
    level, day = _level(memory.confidence), when(memory.confirmed_at.astimezone(), today)
    unconfirmed = came_undated(memory) and memory.confirmed_at <= memory.created_at
    if memory.fading and unconfirmed:
        return tr("{level}, fading; imported {day}", level=level, day=day)
    if memory.fading:
        return tr("{level}, fading; last confirmed {day}", level=level, day=day)
    if memory.status in UNDECIDED:
        # Nobody has vouched for a proposal yet.
        words = level
    elif unconfirmed:
        words = tr("{level}, no date in its source", level=level)
    else:
        words = tr("{level}, confirmed {day}", level=level, day=day)
    if memory.pinned:
        return tr("{confidence}; pinned, so it does not fade", confidence=words)
    return words


def _level(value: float) -> str:
    return tr("High") if value >= 0.75 else tr("Medium") if value >= 0.45 else tr("Low")
