"""Tells what is likely to matter later from what will pass."""

from app.review.detectors.noise import is_noise
from app.review.detectors.phrases import Phrases, places
from app.review.detectors.text import PAUSE, Sentence, read
from store.vocabulary import Worth

# The first that fits is the answer. Each is the name of a word list.
_STABLE = (Worth.DECISION, Worth.DEADLINE, Worth.CONSTRAINT, Worth.PREFERENCE, Worth.ROLE)
_PASSING = (Worth.STEP, Worth.MOOD, Worth.ONE_OFF)
# A sentence of more words probably says something besides what will pass.
_BRIEF = 16
_CUES = Phrases("worth", *_STABLE, *_PASSING, "lasting")
_SLIGHT = Phrases("worth", "chatter", "routine", "results")


def judge(text: str) -> Worth:
    """A text is passing only if every sentence is, and nothing in it points to the long term."""
    if is_noise(text):
        return Worth.NOISE
    said = [sentence for sentence in read(text) if sentence.words]
    each = [_CUES.kinds_in(sentence) | _as_a_whole(sentence) for sentence in said]
    found = set[str]().union(*each)
    for worth in _STABLE:
        if worth in found:
            return worth
    if "lasting" in found or not all(each) or any(len(one.words) > _BRIEF for one in said):
        return Worth.ORDINARY
    return next((worth for worth in _PASSING if worth in found), Worth.ORDINARY)


def _as_a_whole(sentence: Sentence) -> set[str]:
    """Thanks and routine work pass only when the sentence says nothing else."""
    hits = _SLIGHT.find(sentence) if len(sentence.words) <= _BRIEF else []
    covered = places(hits)
    if any(at not in covered and sign not in f" {PAUSE}" for at, sign in enumerate(sentence.line)):
        return set()
    kinds = {hit.kind for hit in hits}
    if "routine" in kinds:
        return {Worth.STEP}
    return {Worth.ONE_OFF} if kinds == {"chatter"} else set()
