"""Cuts a sentence where it says separate things, and leaves out its questions and small talk."""

import re

from app.selection.statements.kinds import certainty_of, kind_of
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.orders import order_in, reopened
from app.selection.statements.referents import dangles
from app.selection.statements.trimming import WORD, content_words, opening_of, without_ending
from store.vocabulary import Certainty, Kind
from store.words import Span

_BRACKETS = re.compile(r"\([^()]{0,200}\)")
# A question that is tacked on, as in "- pretty neat, eh?". One that asks "- right?" is a doubt.
_REMARK = re.compile(r" [-–—] \w+ [^-–—]{1,40}\?$")
_MOST_JOINTS = 16
# An afterthought with one of these stays.
_TELLING = r"\S*\d\S*|<negations>|<excepting>|<unless>|<unverified>|<decision>|<standing>"


def is_question(text: str, words: Lexicon) -> bool:
    if words.opens("requests", text):
        return False
    return text.rstrip("!. ").endswith(("?", "？")) or words.opens("questions", text) is not None


def is_talk(text: str, words: Lexicon) -> bool:
    if words.opens("chatter", text) or words.covers("vague", text):
        return True
    return not content_words(text, words) and not words.find("<from_now>|<absent>", text)


def clauses_of(sentence: str, words: Lexicon) -> list[Span]:
    """Each with its lead-in still on it."""
    start, end = 0, len(without_ending(sentence, words))
    joints = _joints(sentence[:end], words)
    spans = []
    for joint in joints:
        left = _core(sentence[start : joint.start()], words) if joint.start() > start else ""
        right = _core(sentence[joint.end() : end], words)
        if not left or not right:
            continue
        if words.opens("questions", right) and not words.opens("requests", right):
            # "If I move, should I sell?" has no statement in it.
            if not words.opens("<conditions>|<scopes>|since|as|given|considering", left):
                end = joint.start()
            break
        if words.opens("afterthoughts", right) and not words.find(_TELLING, right):
            end = joint.start()
            break
        if _shares_subject(left, joint[0], right, words):
            spans.append((start, joint.start()))
            start = joint.end()
            continue
        if not _is_clause(right, words) or _governs(left, words):
            continue
        if _is_idle(left, words) and not dangles(right, words):
            # In "I am glad to try and keep it short", the order is none.
            if words.covers("adding", joint[0].strip()) and order_in(right, words):
                continue
            start = joint.end()
        elif words.opens("chatter", right):
            end = joint.start()
            break
        elif _are_separate(left, joint[0].strip(", "), right, words):
            spans.append((start, joint.start()))
            start = joint.end()
    remark = _REMARK.search(sentence, start, end)
    if remark and not words.opens("questions", _core(sentence[start:end], words)):
        end = remark.start() if len(content_words(remark[0], words)) < 2 else end
    return [*spans, (start, end)]


def _joints(sentence: str, words: Lexicon) -> list[re.Match[str]]:
    outside = _BRACKETS.sub(lambda aside: "_" * len(aside[0]), sentence)
    found = words.pattern("joints").finditer(outside)
    return [one for one in found if not outside[one.end() : one.end() + 1].isdigit()][:_MOST_JOINTS]


def _core(text: str, words: Lexicon) -> str:
    return text[opening_of(text, words).length :].strip()


def _is_clause(text: str, words: Lexicon) -> bool:
    subject = r"<subjects>|(?:the|my|our) (?:[\w-]+ ){1,3}(?:<helpers>|needs|takes|lives)"
    return bool(words.opens(subject, text) or order_in(reopened(text, words), words))


def _shares_subject(left: str, joint: str, right: str, words: Lexicon) -> bool:
    """As in "I live in Oslo and work as a nurse"."""
    if not words.covers("adding", joint.strip(", ")) or not words.opens("states_of_mine", right):
        return False
    is_simple = not words.find("<negations>|<conjunctions>|to", left) and not dangles(right, words)
    return is_simple and words.opens("i <states_of_mine>", left) is not None


def _governs(left: str, words: Lexicon) -> bool:
    """A condition, a hedge or somebody's word may reach over the joint."""
    if words.find("<conditions>|<narrowing>|<from_now>|said|says|told|claims|:", left):
        return True
    return (
        bool(words.opens("scopes", f"{left},")) or certainty_of(left, words) is not Certainty.FIRM
    )


def _is_idle(left: str, words: Lexicon) -> bool:
    if is_talk(left, words):
        return bool(words.opens("chatter", left) or words.find("finite", left))
    remark = words.opens(r"(?:it|that|this|they|those)(?:'s|'re)?", left)
    return bool(remark) and dangles(left, words) and kind_of(left, words) is Kind.FACT


def _are_separate(left: str, joint: str, right: str, words: Lexicon) -> bool:
    if not words.covers("adding", joint) or len(WORD.findall(left)) < 2 or dangles(right, words):
        return False
    if words.find("<excepting>|<unless>|<conditions>", right) and kind_of(left, words) is kind_of(
        right, words
    ):
        return False
    left_order, right_order = (order_in(reopened(one, words), words) for one in (left, right))
    if words.rewords and not (left_order or words.find("finite", left)):
        return False
    if right_order and not words.opens("<standing>|<negations>|do not|please", right):
        # "I need to call Ana and book a room" and "Never rebase and push" are one thing each.
        return joint == ";" and not words.find("negations", left)
    if right_order:
        return len(content_words(right, words)) > 1
    kinds = {kind_of(left, words), kind_of(right, words)}
    if kinds == {Kind.FACT} and joint != ";":
        # What happened is told as one story. What is so can be told a fact at a time.
        return words.rewords and not any(words.find("narrating", one) for one in (left, right))
    return Kind.EPISODE not in kinds
