"""The person whose name a statement begins with. In doubt there is none."""

import regex

from app.review.detectors.people import is_technical, listed
from app.review.detectors.phrases import Phrases
from app.review.detectors.text import Sentence, common_words, sentences
from store.words import fold

_WORD = r"(?:\p{Lu}['’])?\p{Lu}\p{Ll}++(?:-?\p{Lu}\p{Ll}++)?"
_PARTICLE = r"(?:(?:van|von|der|den|de|da|di|al|bin) ){0,2}"
_OPENING = regex.compile(rf"({_WORD}(?: {_PARTICLE}{_WORD}){{0,2}}+)((?:['’]s?)? \p{{Ll}}.*)")
_LONGEST = 300  # characters that are read
_SAID = Phrases("people", "only_people", "mostly_people", "homes", "of_things")
_NO_NAMES = Phrases("people", "owner", "relations", "animals", "nobody", "things", "professions")


def leading_person(text: str) -> str | None:
    """The name as written, if a listed first name or what is said shows it to be a person's."""
    text = text.lstrip()[:_LONGEST]
    opening = _OPENING.match(text[: sentences(text)[0][1]]) if text else None
    if not opening:
        return None
    name, rest = opening.groups()
    first, *others = map(fold, name.replace("-", " ").split())
    doubtful = first in listed("doubtful_names")
    given = doubtful or first in listed("given_names")
    if (first in common_words() and not (given and others)) or _names_a_thing(name, first, given):
        return None
    predicate = Sentence(rest)
    said = {hit.kind for hit in _SAID.find(predicate) if hit.start == 1}
    # In "Martin guitars are loud", the name only describes something.
    describes = rest[0] == " " and not listed("plural_verbs").isdisjoint(rest.split()[1:2])
    if describes or ("of_things" in said and "mostly_people" not in said):
        return None
    if "only_people" in said or (given and not doubtful):
        return name
    likely = ("mostly_people" in said and (given or " " in name)) or ("homes" in said and given)
    return name if likely and not is_technical(predicate) else None


def _names_a_thing(name: str, first: str, given: bool) -> bool:
    words = Sentence(name)
    start = 1 + len(first) if given else 0
    return is_technical(words) or any(hit.start > start for hit in _NO_NAMES.find(words))
