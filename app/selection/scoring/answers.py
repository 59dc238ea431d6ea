"""Whether a few words settle what the assistant asked, as "Two weeks." may."""

import re

from app.review.detectors.phrases import Phrases
from app.review.detectors.text import PAUSE, Sentence, sentences

_ASKED = Phrases("cues", "lasting_question", "passing_question", "trouble")
_REPLIED = Phrases("cues", "no_answer", "choosing", "trouble")
_INLINE_CODE = re.compile(r"`[^`\n]{1,200}`")
_LONGEST_ANSWER = 5


def asks_what_lasts(closing: str) -> bool:
    """Of the end of an assistant's turn. After two questions, an answer could be to either."""
    if closing.count("?") != 1 or not closing.rstrip().endswith("?"):
        return False
    start, end = sentences(closing)[-1]
    question = Sentence(_INLINE_CODE.sub("x", closing[start:end]))
    return _ASKED.kinds_in(question) == {"lasting_question"}


def is_short_answer(text: str) -> bool:
    """A reason may follow it."""
    sentence = Sentence(text)
    hits = _REPLIED.find(sentence)
    start = max((hit.end for hit in hits if hit.kind == "choosing"), default=0)
    answer = sentence.line[start:].partition(PAUSE)[0]
    if any(hit.kind != "choosing" and start <= hit.start < start + len(answer) for hit in hits):
        return False
    return 0 < len(answer.split()) <= _LONGEST_ANSWER
