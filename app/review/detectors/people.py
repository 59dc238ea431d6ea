"""Whom a phrase in a sentence is said of."""

import re
from bisect import bisect_left
from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple

from app.review.detectors.phrases import Hit, Phrases, outside
from app.review.detectors.text import Sentence, common_words
from resources.words import word_lists
from store.words import fold


class About(StrEnum):
    """Who a memory's subject says that it is about."""

    OWNER = "owner"
    OTHER = "other"
    UNKNOWN = "unknown"


class Who(Enum):
    OWNER = auto()
    # Surely not the owner: "my mother", or "she" once the owner has said "I".
    ANOTHER = auto()
    # "She" or a given name, which may be how an agent speaks of the owner.
    PERSON = auto()
    # Any other word with a capital: as likely a product as a person.
    NAME = auto()
    ANIMAL = auto()


class Mention(NamedTuple):
    start: int
    end: int
    who: Who


_PEOPLE = Phrases("people", "owner", "relations", "pronouns", "animals", "nobody")
_TECHNICAL = Phrases("people", "technical")
_PLAIN_KINDS = {"owner": Who.OWNER, "relations": Who.ANOTHER, "animals": Who.ANIMAL}
_CAPITALISED = re.compile(r"(?<= )[A-Z][a-z]++ ")


def is_technical(sentence: Sentence) -> bool:
    """In talk of software, "lazy" and "symptom" are seldom said of a person."""
    return bool(_TECHNICAL.find(sentence))


class Mentions:
    """The people in a sentence. Words that are `known` as something else are not names."""

    def __init__(self, sentence: Sentence, known: list[Hit]) -> None:
        self._line = sentence.line
        self._all: list[Mention] = []
        self._owner_seen = False
        hits = _PEOPLE.find(sentence)
        nobody = [hit for hit in hits if hit.kind == "nobody"]
        # Bo is also a Polish word, but not in "my colleague Bo".
        introduced = {hit.end for hit in hits if hit.kind == "relations"}
        names = [
            Hit(*word.span(), "name")
            for word in _CAPITALISED.finditer(sentence.cased)
            if word[0].strip().lower() not in common_words() or word.start() in introduced
        ]
        for hit in sorted(outside(hits, nobody) + outside(names, hits + known)):
            who = _PLAIN_KINDS.get(hit.kind) or self._resolve(hit)
            self._owner_seen |= who is Who.OWNER
            self._all.append(Mention(hit.start, hit.end, who))

    def before(self, place: int) -> Mention | None:
        count = bisect_left(self._all, place, key=lambda mention: mention.start)
        return self._all[count - 1] if count else None

    def _resolve(self, hit: Hit) -> Who:
        last = self._all[-1] if self._all else None
        if hit.kind == "pronouns":
            if last and self._text(last) in listed("owner_nouns"):
                return Who.OWNER
            if last and last.who in (Who.ANOTHER, Who.ANIMAL):
                return last.who
        elif last and last.end == hit.start and last.who not in (Who.OWNER, Who.NAME):
            # A surname, or the name in "my sister Ada".
            return last.who
        elif {self._text(hit), self._text(hit).removesuffix("s")}.isdisjoint(listed("given_names")):
            return Who.NAME
        return Who.ANOTHER if self._owner_seen else Who.PERSON

    def _text(self, found: Hit | Mention) -> str:
        return self._line[found.start : found.end - 1]


@cache
def listed(name: str) -> frozenset[str]:
    entries = (entry for lists in word_lists("people") for entry in lists.get(name, ()))
    return frozenset(
        " ".join(map(fold, choice.split("-"))) for entry in entries for choice in entry.split("|")
    )
