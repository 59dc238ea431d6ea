"""Reads a memory's triggers, which are free text, and says whether a request sets them off."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, auto
from fnmatch import fnmatchcase
from functools import cached_property

from app.search.meaningful import meaningful_words
from store.words import normal_form, stem

# A date comes up this long before its day, and stays up.
NOTICE = timedelta(days=3)

_DEEPEST_PATH = 32
_PREFIX = re.compile(r"(topics?|files?|paths?|pattern|glob|date|on|when)\s*[:=]\s*(?=\S)", re.I)
_ISO_DAY = re.compile(r"(?:(?:on|from) )?(\d{4}-\d\d-\d\d)(?:[T ]\d\d:[\d:.+Z-]+)?", re.I)
_PATH_LIKE = re.compile(r"\S*(?:[*?/\\]\S*|\.\w+)")
_WILDCARD = re.compile(r"[*?/]|\[.*\]")
_AT_START = {"session start", "at session start", "on session start", "start", "always"}
_ON_REQUEST = {"on request", "request", "on demand", "when asked"}
# A topic may be a whole sentence. These words of it would match nearly anything.
_ASKING_WORDS = {
    *("about", "all", "any", "can", "could", "did", "do", "does", "how", "please", "should"),
    *("so", "some", "there", "these", "those", "us", "were", "what", "where", "which", "who"),
    *("why", "will", "would"),
}


class Sort(Enum):
    START = auto()
    ON_REQUEST = auto()
    DATE = auto()
    FILE = auto()
    TOPIC = auto()


@dataclass(frozen=True, slots=True, repr=False)
class Trigger:
    sort: Sort
    # Without its prefix.
    text: str
    day: date | None = None


def read_trigger(written: str) -> Trigger:
    text = " ".join(written.split())
    prefix = _PREFIX.match(text)
    label, text = (prefix[1].lower(), text[prefix.end() :]) if prefix else ("", text)
    if label.startswith("topic"):
        return Trigger(Sort.TOPIC, text)
    if label.startswith(("file", "pat", "glob")) or _PATH_LIKE.fullmatch(text):
        return Trigger(Sort.FILE, text)
    if iso := _ISO_DAY.fullmatch(text):
        with suppress(ValueError):
            return Trigger(Sort.DATE, iso[1], date.fromisoformat(iso[1]))
    plain = normal_form(text.replace("_", " "))
    if plain in _AT_START:
        return Trigger(Sort.START, "session start")
    if plain in _ON_REQUEST:
        return Trigger(Sort.ON_REQUEST, "on request")
    return Trigger(Sort.TOPIC, text)


def telling_stems(text: str) -> set[str]:
    return set(map(stem, meaningful_words([text]) - _ASKING_WORDS))


class Occasion:
    """The day, and what the caller is working on."""

    def __init__(
        self, today: date, topic: str | None, files: Sequence[str], folders: Iterable[str] = ()
    ) -> None:
        self.topic_stems = telling_stems(topic or "")
        self._today, self._files = today, [_slashed(path) for path in files]
        self._all_paths = "\n".join(self._files)
        self._folders = sorted((f"{_slashed(one).rstrip('/')}/" for one in folders), key=len)

    def is_due(self, trigger: Trigger) -> bool:
        return trigger.day is not None and trigger.day <= self._today + NOTICE

    def is_about(self, trigger: Trigger) -> bool:
        """ "CI/CD" and "Makefile" could each be a topic or a file, so both are tried."""
        if trigger.sort not in (Sort.FILE, Sort.TOPIC):
            return False
        if self.topic_stems and not self.topic_stems.isdisjoint(telling_stems(trigger.text)):
            return True
        pattern = _slashed(trigger.text)
        if trigger.sort is Sort.TOPIC:
            return pattern in self._endings
        # Far quicker than compiling each of a large project's patterns.
        plain_parts = _WILDCARD.split(pattern)
        if not (self._files and all(part in self._all_paths for part in plain_parts)):
            return False
        return any(
            ending == one or fnmatchcase(ending, one)
            for one in _spellings(pattern)
            for ending in self._endings
        )

    @cached_property
    def _endings(self) -> set[str]:
        """Each path whole and from each of its folders on, but from none above the project's."""
        endings = set(self._files)
        for path in self._files:
            root = next((one for one in self._folders if path.startswith(one)), "")
            parts = path.removeprefix(root).split("/")[-_DEEPEST_PATH:]
            endings.update("/".join(parts[start:]) for start in range(len(parts)))
        return endings


def _slashed(path: str) -> str:
    return path.strip().replace("\\", "/").removeprefix("./").casefold()


def _spellings(pattern: str) -> set[str]:
    """A folder stands for what is in it, and "**/" also for no folder at all."""
    forms = {pattern, pattern.replace("**/", ""), pattern.lstrip("/")}
    return forms | {f"{form.rstrip('/')}/*" for form in forms}
