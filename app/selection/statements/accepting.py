"""What a person agreed to, when the agent had asked one clear question."""

import re
from typing import NamedTuple

from app.selection.statements.answering import sole_question
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.referents import dangles
from app.selection.statements.trimming import WORD, opening_of, tidy
from store.words import normal_form


class Accepted(NamedTuple):
    # In the agent's words.
    action: str
    # The person named the choice, and did not merely say yes.
    named: bool
    # What the person went on to say.
    rest: str = ""


def accepted(answer: str, asked: str, words: Lexicon) -> Accepted | None:
    action = _offer(asked, words)
    if not action or answer.rstrip().endswith("?"):
        return None
    options = words.pattern(",? <either> ").split(action)
    if len(options) == 1:
        is_yes = not WORD.search(words.pattern("assents").sub("", answer))
        is_yes &= words.find("assents", re.sub(r"(?i)thanks|great|perfect", "", answer)) is not None
        is_order = words.opens("verbs", action) and not dangles(action, words)
        return Accepted(action, named=False) if is_yes and is_order else None
    if len(options) > 2 or "," in action.replace(", or ", " "):
        return None
    return _choice(tidy(answer[opening_of(answer, words).length :]), *options, words=words)


def _offer(asked: str, words: Lexicon) -> str | None:
    question = sole_question(asked, words) or ""
    offer = words.opens("offers", question)
    return question[offer.end() :].strip() if offer else None


def _choice(answer: str, first: str, second: str, *, words: Lexicon) -> Accepted | None:
    if words.opens("<verbs>|<offers>", second):
        return None
    # "Store the files in" | "S3" or "on" | "disk" | "for now"
    lead = words.opens("(?:.* )?<before_choice>(?= )|(?:go with|stick with|<verbs>)(?= )", first)
    frame = lead[0] if lead else ""
    own_lead = words.opens("<before_choice>(?= )", second)
    second = second[own_lead.end() if own_lead else 0 :].strip()
    purpose = words.find(r"(?<= )<purposes> .+", second)
    options = (first[len(frame) :].strip(), second[: purpose and purpose.start()].strip())
    frames = (frame, f"{frame.rpartition(' ')[0]} {own_lead[0]}" if own_lead else frame)
    if chosen := words.opens("choosing", answer):
        answer = answer[chosen.end() :].strip()
    answer = words.pattern(",? (?:please|then|it is)(?=,|$)").sub("", answer)
    reason = words.find(r",? (?:because|since) .+|, .+", answer)
    choice = _bare(answer[: reason and reason.start()], words)
    places = ("first_choice", "second_choice")
    for option, opening, place in zip(options, frames, places, strict=True):
        if option and (choice == _bare(option, words) or words.covers(place, choice)):
            is_told = purpose and not dangles(purpose[0], words)
            action = f"{opening} {option} {purpose[0] if purpose and is_told else ''}".strip()
            if not words.opens("go with|stick with|<verbs>", action):
                action = words.text("wanted" if opening else "chosen").format(choice=action)
            rest = reason[0] if reason else ""
            return None if dangles(action, words) else Accepted(action, named=True, rest=rest)
    return None


def _bare(option: str, words: Lexicon) -> str:
    return normal_form(words.pattern("^(?:<before_choice> )?(?:an? )?").sub("", option))
