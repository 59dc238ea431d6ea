"""Makes a statement of a short answer and the agent's open question."""

from app.review.detectors import sentences
from app.selection.statements.clauses import is_talk
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.referents import dangles
from app.selection.statements.trimming import (
    WORD,
    capitalised,
    content_words,
    opening_of,
    plain,
    without_ending,
)
from app.selection.statements.voice import Voice, reworded

_LONGEST_ANSWER = 5


def sole_question(asked: str, words: Lexicon) -> str | None:
    """The question that a turn ends in, if it asks no other."""
    said = [asked[start:end] for start, end in sentences(asked)]
    if not said or [one for one in said if one.endswith("?")] != said[-1:]:
        return None
    return " ".join(said[-1][opening_of(said[-1], words).length :].rstrip("?").split())


def answered(reply: str, asked: str, voice: Voice, words: Lexicon) -> str | None:
    """Where no form fits, the question is kept before its answer."""
    question = sole_question(asked, words) or ""
    asking = words.opens("open_questions", question)
    if not asking or dangles(question[asking.end() :], words):
        return None
    reply = plain(without_ending(reply[opening_of(reply, words).length :], words), words)
    answer, comma, rest = reply.partition(", ")
    answer = words.pattern(" <echoing>$").sub("", answer)
    if reply.endswith("?") or not _is_bare(answer, question, words):
        return None
    answer, rest = (reworded(one, voice, words) for one in (answer, comma + rest))
    question = reworded(question, Voice(words.text("agent"), voice.speaker), words)
    for pattern, form in words.rows("answered"):
        if found := pattern.fullmatch(f"{question} = {answer}"):
            parts = found.groupdict(default="")
            first, space, others = answer.partition(" ")
            first = first.lower() if words.covers("<slight>|roughly", first) else first
            return form.format(**parts, answer=first + space + others) + rest
    return f"{question}? {capitalised(answer)}{rest}"


def _is_bare(answer: str, question: str, words: Lexicon) -> bool:
    """It names something, and is no sentence of its own."""
    if not 0 < len(WORD.findall(answer)) <= _LONGEST_ANSWER or dangles(answer, words):
        return False
    if words.find("<helpers>|<subjects>|<evasions>", answer.replace("May", "")):
        return False
    if words.opens("<verbs> (?:<determiners>|it|going|\\W.*)", answer):
        return False
    if is_talk(answer, words) and not words.find("<counts>|<relative>", answer):
        return False
    return len({*content_words(answer.lower(), words)} & {*WORD.findall(question.lower())}) < 2
