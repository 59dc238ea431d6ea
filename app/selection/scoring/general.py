"""Tells a statement of how things are, such as "Backups run at night", from a passing remark."""

import re
from functools import cache

from app.review.detectors.phrases import Hit
from app.review.detectors.text import PAUSE, Sentence, likely_languages
from app.selection.scoring.weights import DEFAULT_LANGUAGE
from resources.words import word_lists_by_language
from store.words import fold

VERBS = {"general", "happens", "equals"}

_LONGEST_SUBJECT = 5
_NAME = re.compile(r" [A-Z][a-z]")
_NAME_NEXT = re.compile(r"(?:an? )?[A-Z]")
_REGULAR = {"regularly", "ours", "date", "habit"}
# With one of these, the present tense tells of the work in hand.
_OF_THE_MOMENT = {"trouble", "at_hand", "pointing", "passing", "musing", "reported"}


def is_general(sentence: Sentence, hits: list[Hit]) -> bool:
    """It has a fitting verb, after a subject that names something."""
    if any(hit.kind in _OF_THE_MOMENT for hit in hits):
        return False
    languages = likely_languages(sentence)
    language = DEFAULT_LANGUAGE if DEFAULT_LANGUAGE in languages else min(languages)
    orders = {hit.start for hit in hits if hit.kind in ("order", "directive")}
    for hit in hits:
        if not _is_fitting(hit, sentence, hits):
            continue
        before, _, clause = sentence.line[: hit.start].rpartition(PAUSE)
        subject = clause.split()
        while subject and subject[0] in _listed(language, "lead"):
            del subject[0]
        # "Release notes go to the wiki" only looks like an order. "Release the notes" is one.
        is_order = (len(before) + 2 if before else 1) in orders and (
            len(subject) > 2 or not _listed(language, "articles").isdisjoint(subject)
        )
        is_named = _listed(language, "no_subjects").isdisjoint(subject)
        if 0 < len(subject) <= _LONGEST_SUBJECT and is_named and not is_order:
            return True
    return False


def _is_fitting(verb: Hit, sentence: Sentence, hits: list[Hit]) -> bool:
    if verb.kind == "equals":
        is_ours = any(hit.kind == "ours" and hit.start < verb.start for hit in hits)
        return is_ours or _NAME_NEXT.match(sentence.cased, verb.end) is not None
    if verb.kind == "happens":
        # "The job runs twice" reports a fault. "The job runs on Sundays" does not.
        is_named = _NAME.search(sentence.cased, verb.end - 1) is not None
        return is_named or any(hit.kind in _REGULAR for hit in hits)
    return verb.kind == "general"


@cache
def _listed(language: str, name: str) -> frozenset[str]:
    lines = word_lists_by_language("cues").get(language, {}).get(name, ())
    return frozenset(fold(word) for line in lines for word in line.split("|"))
