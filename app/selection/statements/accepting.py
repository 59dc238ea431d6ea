"""What a person agreed to, when the agent had asked one clear question."""

import re
from typing import NamedTuple

from app.review.detectors import sentences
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
    said = [asked[start:end] for start, end in sentences(asked)]
    if not said or [one for one in said if one.endswith("?")] != said[-1:]:
        return None
    question = " ".join(said[-1][opening_of(said[-1], words).length :].rstrip("?").split())
    offer = words.opens("offers", question)
    return question[offer.end() :].strip() if offer else None


def _choice(answer: str, first: str, second: str, *, words: Lexicon) -> Accepted | None:
    verb = words.opens("(?:go with|stick with|<verbs>)(?: (?:to|on|in|with))?", first)
    if words.opens("<verbs>|<offers>", second):
        return None
    purpose = words.find(r"(?<= )<purposes> .+", second)
    options = (
        first[verb.end() if verb else 0 :].strip(),
        second[: purpose and purpose.start()].strip(),
    )
    if lead := words.opens("choosing", answer):
        answer = answer[lead.end() :].strip()
    reason = words.find(r",? (?:because|since) .+", answer)
    choice = words.pattern(",? (?:please|then|it is)$").sub("", answer[: reason and reason.start()])
    places = ("first_choice", "second_choice")
    for option, place in zip(options, places, strict=True):
        if option and (normal_form(choice) == normal_form(option) or words.covers(place, choice)):
            if words.find("purposes", options[0]) or (words.find("purposes", option)):
                return None
            what = f"{option} {purpose[0]}" if purpose else option
            action = f"{verb[0]} {what}" if verb else words.text("chosen").format(choice=what)
            rest = reason[0] if reason else ""
            return None if dangles(action, words) else Accepted(action, named=True, rest=rest)
    return None
