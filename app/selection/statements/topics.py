"""The few words by which a statement is likely to be asked for."""

import re

from app.selection.statements.lexicon import Lexicon
from app.selection.statements.shield import ADDRESS, PATH
from app.selection.statements.trimming import WORD

_LONGEST_TOPIC = 3
_LONGEST_WORD = 40
_RUNS_TAKEN = 2


def topics_of(statement: str, words: Lexicon) -> list[str]:
    """The first runs of telling words, and the first name."""
    text = PATH.sub(",", ADDRESS.sub(",", statement))
    runs: list[list[str]] = []
    end = -1
    for found in WORD.finditer(text):
        word = re.sub(r"['’]s$", "", found[0])
        is_adjacent = bool(runs) and text[end : found.start()] == " "
        before, after = text[: found.start()], text[found.end() :]
        if not _is_telling(word, before, words) and not (
            is_adjacent and _ends_a_noun(word, after, words)
        ):
            continue
        # A name ends where its capitals do.
        if not is_adjacent or (len(runs[-1]) > 1 and runs[-1][-1].istitle() and word.islower()):
            runs.append([])
        runs[-1].append(word)
        end = found.start() + len(word)
    names = [run for run in runs if run[-1][0].isupper()]
    chosen = (" ".join(run[-_LONGEST_TOPIC:]).lower() for run in (*runs[:_RUNS_TAKEN], *names[:1]))
    return list(dict.fromkeys(chosen))


def _is_telling(word: str, before: str, words: Lexicon) -> bool:
    if not (word[:1].isalpha() and 1 < len(word) <= _LONGEST_WORD) or words.covers("slight", word):
        return False
    if words.covers("also_nouns", word) and before:
        return words.ends("before_noun", before)
    if words.covers("verbs", word):
        return words.ends("determiners", before)
    if word.islower() and not word.endswith("ing") and words.ends("before_verb", before):
        return False
    is_ongoing = word.endswith("ing") and words.ends("before_ongoing", before)
    return not (is_ongoing or words.covers("not_topics", word))


def _ends_a_noun(word: str, after: str, words: Lexicon) -> bool:
    """As "key" does in "the spare key is"."""
    return words.covers("also_nouns", word) and not words.opens("determiners", after.lstrip())
