"""How sure a statement's own wording says it is."""

import re
from functools import cache

from app.review.likeness.language import Language, evidence, languages, likeliest
from app.review.likeness.pieces import Piece, cut
from app.review.likeness.reading import respelt
from app.review.likeness.values import read_value
from store.vocabulary import Certainty

_LETTERS = re.compile("[a-z]+")


def stated_certainty(text: str) -> Certainty | None:
    """None for a plain statement. Of several hedges, the first decides."""
    # Most statements have no hedge, and that is quickly seen. Emphasis can split a word.
    if text.isascii() and "*" not in text and _cues().isdisjoint(_LETTERS.findall(text.lower())):
        return None
    return _read_certainty(text)


@cache
def _cues() -> frozenset[str]:
    """Every hedge has one of these runs of letters, however it is spelt."""
    cues = set()
    for language in languages():
        hedges = (one for phrases in language.certainties.values() for one in phrases.meanings)
        telling = {max(hedge, key=len) for hedge in hedges}
        spellings = language.spellings.meanings.items()
        others = {max(one, key=len) for one, usual in spellings if not telling.isdisjoint(usual)}
        cues |= {max(_LETTERS.findall(word), key=len, default="") for word in telling | others}
    return frozenset(cues)


def _read_certainty(text: str) -> Certainty | None:
    pieces = cut(text)
    language = likeliest(evidence(pieces))
    pieces = respelt(pieces, language)
    words = [piece.folded for piece in pieces]
    settled_at = _last_settled(words, language)
    at = 0
    while at < len(words):
        if length := language.not_hedges.at(words, at)[0]:
            at += length
            continue
        for name, phrases in language.certainties.items():
            certainty = Certainty(name)
            if not phrases.at(words, at)[0] or _is_name_or_date(pieces, words, at, language):
                continue
            if certainty is Certainty.UNVERIFIED or _stands(words, at, settled_at, language):
                return certainty
        at += 1
    return None


def _last_settled(words: list[str], language: Language) -> int:
    """Where the text last says that the matter was decided, or -1."""
    undecided = language.negations | language.pending
    places = (
        at
        for at, word in enumerate(words)
        if word in language.settled and undecided.isdisjoint(words[max(at - 4, 0) : at])
    )
    return max(places, default=-1)


def _stands(words: list[str], at: int, settled_at: int, language: Language) -> bool:
    """Not "was never proposed", "was proposed and approved" or "approved the proposed budget"."""
    denied = not language.negations.isdisjoint(words[max(at - 2, 0) : at])
    return not denied and not (settled_at >= 0 and settled_at >= at - 3)


def _is_name_or_date(pieces: list[Piece], words: list[str], at: int, language: Language) -> bool:
    """May is a month and a name as well."""
    if words[at] not in language.months:
        return False
    written = pieces[at].written
    following = words[at + 1] if at + 1 < len(words) else ""
    if written.istitle():
        return at > 0 or not (following in language.verbs or following == "be")
    after_number = at > 0 and (
        words[at - 1].isdecimal() or words[at - 1] in language.ordinal_endings
    )
    return read_value(words, at, language) is not None or (after_number and not following.isalpha())
