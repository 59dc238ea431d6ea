"""The words that narrow or soften a statement, which a summary is apt to lose."""

import re
from functools import cache

from app.selection.statements.kinds import certainty_of
from app.selection.statements.lexicon import Lexicon, lexicon_for, lexicons
from resources.words import word_lists_by_language
from store.vocabulary import Certainty

_HEDGES = ("often", "seldom", "roughly", "at_most", "at_least", "for_now", "wished", "formerly")
_DOUBT = "doubt"
_CLAUSE_END = re.compile(r"[;)]|[.!?](?:\s|$)|$")


@cache
def _extended() -> dict[Lexicon, Lexicon]:
    own, shared = word_lists_by_language("qualifiers"), word_lists_by_language("statements")
    return {words: Lexicon(shared[name] | own.get(name, {})) for name, words in lexicons().items()}


def qualifiers_for(text: str) -> Lexicon:
    return _extended()[lexicon_for(text)]


def is_reservation(sentence: str) -> bool:
    return qualifiers_for(sentence).opens("reservations", sentence.lstrip(" (")) is not None


def hedges_in(text: str, words: Lexicon) -> set[str]:
    """The sorts of hedge, so that "maybe" can stand for "perhaps" but not for "usually"."""
    found = {name for name in _HEDGES if words.find(name, text)}
    return found if certainty_of(text, words) is Certainty.FIRM else found | {_DOUBT}


def limits_in(text: str, words: Lexicon) -> list[tuple[bool, str]]:
    """Each exception or condition: whether it excepts, and the words that it governs."""
    text = words.pattern("not_excepting").sub(" ", text)
    found = []
    # "Except when" is one marker.
    for marker in words.pattern("<limits>(?: <limits>)?").finditer(text):
        rest = text[marker.end() :]
        end = _CLAUSE_END.search(rest)
        governed = rest[: end.start()] if end else rest
        # In "If it rains, stay in", the comma ends it. Later on, it may be part of a list.
        if not text[: marker.start()].strip():
            governed = governed.partition(",")[0]
        excepts = words.opens("<excepting>|<unless>", text[marker.start() :]) is not None
        found.append((excepts, governed))
    return found
