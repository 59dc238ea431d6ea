"""Reads the cues of one sentence: from the word lists, and from its shape in any language."""

import re
from dataclasses import dataclass

from app.review.detectors.phrases import Hit, Phrases, outside
from app.review.detectors.text import PAUSE, Sentence, common_words, likely_languages
from app.selection.scoring.general import VERBS, is_general
from app.selection.scoring.weights import DEFAULT_LANGUAGE, weights_of
from app.selection.spelling import respelt

_LISTED = Phrases(
    "cues",
    *("rule", "requirement", "limit", "decision", "deadline", "lead_time", "exception"),
    *("open_loop", "noted", "convention", "consequence", "general", "trouble", "at_hand"),
    *("lesson", "preference", "fact", "habit", "schedule", "change", "directive", "obligation"),
    *("event", "plan", "circumstance", "scope", "date", "time", "amount", "number", "personal"),
    *("aside", "cause", "order", "musing", "small_talk", "passing", "pointing", "reported"),
    *("correction", "anger", "insistence", "emphasis", "complaint", "of_names"),
    *("happens", "equals", "regularly", "ours", "particular"),
    *("asking", "polite_rule", "naming", "variable", "refusal", "sequel", "idiom"),
)
_TOLD = {
    *("event", "fact", "schedule", "deadline", "lead_time", "rule", "decision", "preference"),
    *("noted", "convention"),
}
# Text after this many characters of one sentence is not read.
_LONGEST = 1000
# A sentence is plain in full up to the first number of words, and not at all from the second.
_PLAIN, _WORDY = 8, 22
_LASTS_ANYWAY = {"scope", "lesson", "noted"}
_OF_THE_WORK = {"order", "at_hand", "trouble"}
_GROUNDS = ("preference", "lesson", "noted", "exception")
# Too slight to count for more by being brief.
_INCIDENTAL = {"event", "episode", "measure", "plan", "circumstance", "obligation"}

# What a name from the code reads as, so that the word lists can speak of it.
_CODE_NAME = "x0"
_ENGLISH_WORD = "which"
_INLINE_CODE = re.compile(r"`[^`\n]{1,200}`|\bhttps?://\S+")
_QUOTATION = re.compile(r"[\"“„»][^\"“”„»«]{1,400}[\"”«]|(?<!\w)['‘][^'‘’]{1,400}['’](?!\w)")
# A quotation of more words is somebody else's sentence, and its cues are not the person's.
_TERM = 4
_VARIABLE = re.compile(r"(?<![\w./-])(?:[a-z]++(?:_[a-z\d]++)++|[a-z]{2,}+[A-Z]\w*+)(?![/-]|\.\w)")
_CODE = re.compile(r"\w\(\)|\w\.(?:py|[jt]sx?|rs|go|java|rb|css|html|cpp|cs)\b|\w:\d+:|[=!]=|=>")
_SHAPES = {
    "date": re.compile(r"\b\d{4}-\d\d-\d\d\b|\b\d\d?([./])\d\d?\1\d{2,4}\b|\b\d\d?/\d\d?\b"),
    "time": re.compile(r"\b\d\d?:\d\d\b|\b\d\d? ?[ap]m\b|\b(?:19|20)\d\d\b"),
    "amount": re.compile(r"[$€£¥] ?\d|\d ?(?:[%$€£¥]|(?i:usd|eur|gbp|dkk|pln|kr|zł|kg|km)\b)"),
    "number": re.compile(r"(?<!\w)\d"),
}
_PLACE = re.compile(r"://|\w/[\w-]{1,80}(?:/|\.\w)|\w/(?!\S)")
_DIGIT = re.compile(r"\d")
_ENDS_IN_QUESTION = re.compile(r"[?？؟][\W_]{0,8}\Z")
_OUTBURST = re.compile(r"[!?！？]{2}")
_STARRED = re.compile(r"(?<![\w*])\*{1,2}[^\W\d][^*\n]{0,40}\*{1,2}(?![\w*])")
_CAPITALS = re.compile(r"(?<!\w)[^\W\d_a-z]{2,}(?!\w)")
_NAME = re.compile(r"(?<=\S )[A-Z][a-z]+")


@dataclass(slots=True)
class Reading:
    """A sentence, its place in the message, and the cues found in it."""

    start: int
    end: int
    language: str
    cues: set[str]
    # Its words, without the commonest.
    content: set[str]
    # The share of those that the turns before it had already used.
    echo: float = 0.0
    # From 1 for a few words to 0 for many.
    brevity: float = 0.0
    code_names: frozenset[str] = frozenset()


def read_sentence(text: str, start: int, end: int) -> Reading:
    written = text[start : min(end, start + _LONGEST)]
    spoken = _INLINE_CODE.sub(_CODE_NAME, written)
    sentence = Sentence(respelt(_VARIABLE.sub(_CODE_NAME, _QUOTATION.sub(_term_only, spoken))))
    languages = likely_languages(sentence)
    if DEFAULT_LANGUAGE not in languages and written.isascii():
        # One word that Danish shares, as in "I prefer tabs over spaces", must not rule out English.
        sentence.words.add(_ENGLISH_WORD)
    cues = _listed(sentence, bool(_ENDS_IN_QUESTION.search(text[max(start, end - 9) : end])))
    cues |= _shapes(written, spoken) | _tone(spoken)
    if "event" in cues and cues & {"date", "time", "amount"}:
        cues.add("episode")
    if cues & {"event", "circumstance"} and cues & {"amount", "number"}:
        cues.add("measure")
    if "episode" in cues:
        # What did happen is taken as given, whatever is wondered or asked about it.
        cues.discard("musing")
        if "question" in cues and "personal" in cues:
            cues = cues - {"question"} | {"trailing_question"}
    if _is_plain(cues):
        cues.add("plain")
    if "capitals" not in cues and _NAME.search(sentence.cased):
        cues.add("name")
    words = (
        Sentence(written) if "wording" in cues or _CODE_NAME in sentence.words else sentence
    ).words
    language = DEFAULT_LANGUAGE if DEFAULT_LANGUAGE in languages else min(languages)
    content = {word for word in words - common_words() if len(word) > 1 or word.isdigit()}
    brevity = (_WORDY - len(written.split())) / (_WORDY - _PLAIN)
    names = frozenset(_VARIABLE.findall(written) if "code" in cues else ())
    return Reading(start, end, language, cues, content, 0.0, min(max(brevity, 0), 1), names)


def _is_plain(cues: set[str]) -> bool:
    """It says one lasting thing, with no sign that it is about the work in hand."""
    lasting = cues & weights_of(DEFAULT_LANGUAGE).lasting.keys() - _INCIDENTAL
    if not lasting or "passing" in cues:
        return False
    if lasting == {"directive"} and "particular" in cues and "scope" not in cues:
        return False
    return bool(cues & _LASTS_ANYWAY) or cues.isdisjoint(_OF_THE_WORK)


def _term_only(quotation: re.Match[str]) -> str:
    return quotation[0] if quotation[0].count(" ") < _TERM else "x"


def _listed(sentence: Sentence, question_mark: bool) -> set[str]:
    hits = _LISTED.find(sentence)
    if idioms := [hit for hit in hits if hit.kind == "idiom"]:
        hits = outside(hits, idioms)
    # These two count only as a sentence's first words.
    cues = {hit.kind for hit in hits if hit.kind not in ("refusal", "sequel") or hit.start == 1}
    if cues & VERBS and is_general(sentence, hits):
        cues.add("general")
    else:
        cues.discard("general")
        hits = [hit for hit in hits if hit.kind != "general"]
    if "trouble" in cues:
        cues.discard("consequence")
    # In "I hate long intros, get to the point", the order only follows from what lasts.
    if next((hit.kind for hit in hits if hit.kind in (*_GROUNDS, "order")), None) in _GROUNDS:
        cues.discard("order")
    cues -= _beside_the_point(sentence, hits)
    asks_at = min((hit.start for hit in hits if hit.kind == "asking"), default=None)
    if "polite_rule" in cues:
        return cues - {"order"} | {"rule"}
    if question_mark:
        cues.add("trailing_question" if _tells_first(sentence, hits, asks_at) else "question")
    elif asks_at == 1 and PAUSE not in sentence.words:
        cues.add("question")
    return cues


def _tells_first(sentence: Sentence, hits: list[Hit], asks_at: int | None) -> bool:
    """As in "The lease ends in May, so what should I ask for?"."""
    question = sentence.line.rfind(PAUSE) if asks_at is None else asks_at
    return any(hit.kind in _TOLD and hit.start < question for hit in hits)


def _beside_the_point(sentence: Sentence, hits: list[Hit]) -> set[str]:
    """A hedge weakens only what follows it, and small talk only the rest of its own clause."""
    lasting = weights_of(DEFAULT_LANGUAGE).lasting
    told = [hit for hit in hits if hit.kind in lasting]
    if not told:
        return set()
    weakening = {
        hit.kind
        for hit in hits
        if hit.start < told[0].end
        and (hit.kind == "musing" or PAUSE not in sentence.line[hit.start : told[0].start])
    }
    idle = {"musing", "small_talk"} - weakening
    if any(hit.kind == "open_loop" for hit in told):
        # Doubt is what leaves it open.
        idle.add("musing")
    pointing = {_clause(sentence, hit) for hit in hits if hit.kind == "pointing"}
    if any(hit.kind == "convention" and _clause(sentence, hit) not in pointing for hit in told):
        idle.add("pointing")
    return idle


def _clause(sentence: Sentence, hit: Hit) -> int:
    return sentence.line.count(PAUSE, 0, hit.start)


def _shapes(written: str, spoken: str) -> set[str]:
    cues = set()
    if _DIGIT.search(spoken):
        cues |= {cue for cue, shape in _SHAPES.items() if shape.search(spoken)}
    if _QUOTATION.search(spoken):
        cues.add("wording")
    if "/" in written and _PLACE.search(written):
        cues.add("place")
    if _VARIABLE.search(written) or _CODE.search(written):
        cues.add("code")
    return cues


def _tone(spoken: str) -> set[str]:
    cues = set()
    if "!" in spoken or "！" in spoken:
        cues.add("exclamation")
    if _OUTBURST.search(spoken):
        cues.add("outburst")
    if "*" in spoken and _STARRED.search(spoken):
        cues.add("emphasis")
    if _is_shouted(spoken):
        cues.add("capitals")
    return cues


def _is_shouted(spoken: str) -> bool:
    """An abbreviation is in capitals too, so it takes an everyday word, or most of the letters."""
    upper = [word for word in _CAPITALS.findall(spoken) if word.isupper()]
    if not upper:
        return False
    everyday = Sentence(" ".join(upper)).words & common_words() - {"it", "de", "da", "po"}
    letters = sum(map(len, upper))
    return bool(everyday) or (letters > 3 and letters * 2 > sum(map(str.isalpha, spoken)))
