"""Whom a phrase in a sentence is said of."""

import re
from bisect import bisect_left
from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple

from app.review.detectors.phrases import Hit, Phrases, outside
from app.review.detectors.text import Sentence, is_common
from resources.words import word_lists
from store.words import fold


class About(StrEnum):
    """Who a memory's subject says that it is about."""

    OWNER = "owner"
    OTHER = "other"
    UNKNOWN = "unknown"


class Who(Enum):
    OWNER = auto()
    # Someone called by their tie to another: "my mother", "a colleague".
    RELATION = auto()
    # "She" or a given name, which may be how an agent speaks of the owner.
    PERSON = auto()
    # Any other word with a capital: as likely a product as a person.
    NAME = auto()


class Mention(NamedTuple):
    start: int
    end: int
    who: Who


_PEOPLE = Phrases("people", "owner", "relations", "pronouns", "nobody")
_TECHNICAL = Phrases("people", "technical")
_CAPITALISED = re.compile(r"(?<= )(?:[A-Z][a-z]++ ){1,3}")


def is_technical(sentence: Sentence) -> bool:
    """In talk of software, "lazy" and "symptom" are seldom said of a person."""
    return bool(_TECHNICAL.find(sentence))


class Mentions:
    """The people in a sentence. Words within the cues are not taken for names."""

    def __init__(self, sentence: Sentence, cues: list[Hit]) -> None:
        hits = _PEOPLE.find(sentence)
        nobody = [hit for hit in hits if hit.kind == "nobody"]
        names = [Hit(*name.span(), "name") for name in _CAPITALISED.finditer(sentence.cased)]
        names = [_without_opening(name, sentence) for name in names]
        self._all: list[Mention] = []
        for hit in sorted(outside(hits, nobody) + outside(names, hits + cues)):
            if hit.start < hit.end:
                self._all.append(Mention(hit.start, hit.end, self._who(hit, sentence)))

    def _who(self, hit: Hit, sentence: Sentence) -> Who:
        last = self._all[-1] if self._all else None
        if hit.kind == "owner":
            return Who.OWNER
        if hit.kind == "relations":
            return Who.RELATION
        if hit.kind == "pronouns":
            # "The user says she...", but not "I think she...".
            if last and last.who is Who.OWNER:
                named = sentence.line[last.start : last.end].strip() in _words("owner_nouns")
                return Who.OWNER if named else Who.PERSON
            return Who.RELATION if last and last.who is Who.RELATION else Who.PERSON
        if last and last.who is Who.RELATION and last.end == hit.start:
            return Who.RELATION
        first = sentence.line[hit.start : hit.end].split()[0]
        given = not _words("given_names").isdisjoint((first, first.removesuffix("s")))
        return Who.PERSON if given else Who.NAME

    def before(self, place: int) -> Mention | None:
        count = bisect_left(self._all, place, key=lambda mention: mention.start)
        return self._all[count - 1] if count else None

    def after(self, place: int) -> Mention | None:
        count = bisect_left(self._all, place, key=lambda mention: mention.start)
        return self._all[count] if count < len(self._all) else None


def _without_opening(name: Hit, sentence: Sentence) -> Hit:
    """Any word has a capital at the start of a sentence."""
    first = sentence.line[name.start : name.end].split()[0]
    return name._replace(start=name.start + len(first) + 1) if is_common(first) else name


@cache
def _words(name: str) -> frozenset[str]:
    entries = (entry for lists in word_lists("people") for entry in lists[name])
    return frozenset(
        " ".join(map(fold, choice.split("-"))) for entry in entries for choice in entry.split("|")
    )
