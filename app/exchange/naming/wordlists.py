"""The word lists that tell names from other words."""

from functools import cache

import regex

from app.forgetting.sought import everyday_names
from app.review.detectors.people import listed
from app.review.detectors.text import common_words
from app.selection.statements.lexicon import Lexicon
from resources.words import word_lists_by_language
from store.words import fold

_LANGUAGE = "en"
# How many characters beside a name are read.
_REACH = 120


@cache
def _lexicon() -> Lexicon:
    subjects = ("people", "statements", "naming")
    lists = [word_lists_by_language(subject)[_LANGUAGE] for subject in subjects]
    return Lexicon({name: entries for one in lists for name, entries in one.items()})


@cache
def _pattern(name: str, flags: int = 0) -> regex.Pattern[str]:
    return regex.compile(_lexicon().source(name), regex.IGNORECASE | flags)


def before(name: str, text: str, place: int) -> regex.Match[str] | None:
    """The phrase of this list that leads up to the place, but for a space or a quotation mark."""
    lead = text[max(place - _REACH, 0) : place].rstrip("\"“‘'`").removesuffix(" ")
    return _pattern(name, regex.REVERSE).match(lead)


def after(name: str, text: str, place: int) -> regex.Match[str] | None:
    return _pattern(name).match(text[place : place + _REACH].lstrip('"”`'))


def within(name: str, text: str) -> bool:
    return _pattern(name).search(text) is not None


def is_a(name: str, text: str) -> bool:
    return _pattern(name).fullmatch(text) is not None


@cache
def _names(name: str) -> frozenset[str]:
    entries = word_lists_by_language("naming")[_LANGUAGE][name]
    return frozenset(word for entry in entries for word in entry.split("|"))


def is_first_name(word: str) -> bool:
    """Also one that is doubtful."""
    plain = fold(word.partition("-")[0])
    return plain in listed("given_names") or plain in _names("first_names") or is_doubtful(word)


def is_doubtful(word: str) -> bool:
    plain = fold(word)
    return plain in listed("doubtful_names") or plain in _names("doubtful_first_names")


def is_everyday(word: str) -> bool:
    return fold(word) in everyday_names()


class Words:
    """Judges each word once. It holds the owner's words, so it lives only as long as one import."""

    def __init__(self) -> None:
        self._answers: dict[tuple[str, str], bool] = {}

    def is_a(self, name: str, word: str) -> bool:
        if (name, word) not in self._answers:
            self._answers[name, word] = is_a(name, word)
        return self._answers[name, word]

    def is_ordinary(self, word: str) -> bool:
        return word.lower() in common_words() or self.is_a("<ordinary>|<times>", word)

    def is_public(self, word: str) -> bool:
        """A product, a place or a language."""
        return self.is_a("<products>|<places>", word)
