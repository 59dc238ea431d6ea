"""Mends what hasty typing does to the words that cues depend on."""

import re
from functools import cache

from resources.words import word_lists

_WORD = re.compile(r"(?<![\w'’])[A-Za-z]{2,10}(?![\w'’])")
# Up to this many capitals, as in IM, are no slip.
_ABBREVIATION = 3


def respelt(text: str) -> str:
    return _WORD.sub(_meant, text)


def _meant(word: re.Match[str]) -> str:
    meant = _slips().get(word[0].lower())
    if meant is None or (word[0].isupper() and len(word[0]) <= _ABBREVIATION):
        return word[0]
    return meant.capitalize() if word[0][0].isupper() else meant


@cache
def _slips() -> dict[str, str]:
    """Each listed word without its apostrophe, or else with two neighbouring letters swapped."""
    slips = {}
    for lists in word_lists("cues"):
        for word in (word for line in lists.get("mistyped", ()) for word in line.split("|")):
            if "'" in word:
                slips[word.replace("'", "")] = word
                continue
            for at in range(1, len(word) - 1):
                slips[word[:at] + word[at + 1] + word[at] + word[at + 2 :]] = word
    return slips
