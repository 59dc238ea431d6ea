"""Takes away what belongs to the talk and not to the statement."""

import re
from typing import NamedTuple

from app.selection.spelling import respelt
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.shield import BULLET, HIDDEN

WORD = re.compile(rf"[\w{HIDDEN}]+(?:['’.,-][\w{HIDDEN}]+)*")
_EDGE = f" \t\n,;:.!…–—{BULLET}"
_GAP = re.compile(rf"(?:[\s,;:!…–—{BULLET}]|[.-]+(?=\s|$))*")
_PAUSE = r"(?= ?[,:;!…–—]| -+ |\.(?:\s|\.|$)|$)"
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(\w[^*]{0,200})\1(?![\w*])")
_SMILEY = re.compile(r"[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]| [:;]-?[)(D](?!\S)")
_SMILEY_AS_STOP = re.compile(r"(?<=\w) ?[\U0001f300-\U0001faff]+ ?(?=[A-Z])")
_MOST_LEAD_INS = 12


class Opening(NamedTuple):
    length: int
    # It asked to be reminded of what follows.
    reminds: bool


def opening_of(text: str, words: Lexicon) -> Opening:
    at, reminds = _past_gap(text, 0), False
    for _ in range(_MOST_LEAD_INS):
        rest = text[at:]
        reminder = words.opens("reminders", rest)
        lead = reminder or words.opens(f"<interjections>{_PAUSE}", rest)
        if not (lead := lead or words.opens("lead_ins", rest)):
            break
        reminds |= reminder is not None
        at = _past_gap(text, at + lead.end())
    return Opening(at, reminds)


def _past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def without_ending(text: str, words: Lexicon) -> str:
    """A question mark stays, unless it belongs to a closing "ok?"."""
    text = text.rstrip(_EDGE)
    aside = words.find(r"(?:,| -|—) ?(?:<asides>|<fillers>)[?!. ]*$", text)
    return text[: aside.start()].rstrip(_EDGE) if aside else text


def plain(text: str, words: Lexicon) -> str:
    text = _EMPHASIS.sub(r"\2", _SMILEY.sub("", _SMILEY_AS_STOP.sub(". ", text)))
    text = _calm(" ".join(text.split()), words)
    text = respelt(text) if words.rewords else text
    text = words.pattern(r", (?:<asides>|<fillers>),").sub(",", text)
    text = words.pattern("fillers").sub("", text)
    for pattern, plainer in words.rows("plainer"):
        text = pattern.sub(plainer, text.strip())
    return tidy(re.sub(r"!+(?= |$)", ".", text))


def tidy(text: str) -> str:
    text = re.sub(r" ?,(?: ?,)*(?= |$)", ",", " ".join(text.split()))
    return text.rstrip(_EDGE + "-").lstrip(_EDGE.replace(".", ""))


def _calm(text: str, words: Lexicon) -> str:
    found = [word for word in WORD.findall(text) if word.upper() != word.lower()]
    loud = [word for word in found if word.isupper() and len(word) > 1]
    all_loud = len(loud) > 1 and len(loud) >= 0.7 * len(found)

    def calm(match: re.Match[str]) -> str:
        word = match[0]
        if not word.isupper() or re.search(r"[\d_]", word) or words.covers("acronyms", word):
            return word
        # Short ones are as often names: US, IT, plan A. GET and DELETE are methods.
        stressed = words.covers("standing", word) or words.covers("negations", word)
        stressed |= len(word) > 2 and words.covers("slight", word) and word != "GET"
        stressed |= word == "DO" or (not match.start() and words.covers("shouted", word))
        return word.lower() if all_loud or stressed else word

    return WORD.sub(calm, text) if loud else text


def capitalised(text: str) -> str:
    """Not a name that is written otherwise, such as iOS or snake_case."""
    first = text.split(" ", 1)[0]
    return (
        text[0].upper() + text[1:]
        if re.fullmatch(r"[^\W\d_]+(?:['’-]\w+)*[,:]?", first) and (first.islower())
        else text
    )


def content_words(text: str, words: Lexicon) -> list[str]:
    return [word for word in WORD.findall(text) if not words.covers("slight", word)]
