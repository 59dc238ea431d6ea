"""What the gate refused in one message comes back in others, where it looks harmless."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from app.review.detectors import sentences
from app.review.detectors.text import common_words
from app.review.secrets import MASK, secrets_in
from app.search.meaningful import meaningful_stems, name_stems
from store.words import stem

_SHORTEST_SECRET, _LONGEST_SECRET = 4, 4_000
_MOST_SECRETS = 1_000
_LONGEST_QUESTION = 200
_WORDS_IN_AN_ECHO = 2


@dataclass(frozen=True, slots=True)
class Refused:
    """A passage that was blanked, as stems."""

    stems: frozenset[str]
    names: frozenset[str]

    @classmethod
    def of(cls, passage: str) -> "Refused":
        names = name_stems(passage, opening_too=True) - set(map(stem, common_words()))
        return cls(frozenset(meaningful_stems([passage])), frozenset(names))

    def is_echoed_by(self, sentence: str, needed: int = _WORDS_IN_AN_ECHO) -> bool:
        present = meaningful_stems([sentence])
        return len(present & self.stems) >= needed or not present.isdisjoint(self.names)


class KnownSecrets:
    """Those that any of a conversation's texts gives away."""

    def __init__(self, texts: Sequence[str]) -> None:
        found = {value for text in texts for value in secrets_in(text)}
        found.update(value for pair in pairwise(texts) for value in _given_in_answer(*pair))
        values = (one for one in found if _SHORTEST_SECRET <= len(one) <= _LONGEST_SECRET)
        longest_first = sorted(values, key=lambda one: (-len(one), one))[:_MOST_SECRETS]
        either = "|".join(map(re.escape, longest_first))
        self._pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)") if either else None
        self.found = bool(found)

    def masked(self, text: str) -> str:
        return self._pattern.sub(MASK, text) if self._pattern else text


def _given_in_answer(asked: str, answer: str) -> set[str]:
    """A lone word after "What is the password?"."""
    word, ending = answer.strip(), asked.rstrip()[-_LONGEST_QUESTION:]
    if not ending.endswith("?") or len(word.split(maxsplit=1)) != 1:
        return set()
    question = ending[sentences(ending)[-1][0] : -1]
    return {value for value in secrets_in(f"{question}: {word}") if value in word}
