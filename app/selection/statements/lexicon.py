"""One language's lists for wording statements. The English file explains the notation."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from app.review.detectors.text import Sentence, likely_languages
from resources.words import word_lists_by_language

_ARROW = re.compile(r" =>(?: |$)")
_OTHER_LIST = re.compile(r"(?<!\?P)<([a-z_]+)>")
# An edge of a word is asked for only where the match has a letter there.
_WHOLE = r"(?:(?<![\w'’-])|(?![\w'’]))(?:{})(?:(?![\w-]|['’]\w)|(?<!\w))"
_NOTHING = "(?!)"
_DEFAULT = "en"
_TELLING = "<slight>|<verbs>|<marks>|<preference>|<decision>"


class Lexicon:
    def __init__(self, lists: Mapping[str, list[str]]) -> None:
        self._lists = lists
        self._patterns: dict[str, re.Pattern[str]] = {}
        self._rows: dict[str, list[tuple[re.Pattern[str], str]]] = {}
        self.rewords = "be_forms" in lists

    def pattern(self, name: str) -> re.Pattern[str]:
        """Of a list, or of an expression that names lists in angle brackets."""
        if name not in self._patterns:
            self._patterns[name] = self._compile(f"<{name}>" if name.isidentifier() else name)
        return self._patterns[name]

    def source(self, name: str) -> str:
        """The same as `pattern`, not yet compiled."""
        return self._source(f"<{name}>" if name.isidentifier() else name)

    def find(self, name: str, text: str) -> re.Match[str] | None:
        return self.pattern(name).search(text)

    def opens(self, name: str, text: str) -> re.Match[str] | None:
        return self.pattern(name).match(text)

    def covers(self, name: str, text: str) -> bool:
        return self.pattern(name).fullmatch(text) is not None

    def ends(self, name: str, text: str) -> bool:
        """Whether the last words are of the list."""
        return self.find(f"<{name}>$", text.rstrip(" :")[-40:]) is not None

    def rows(self, name: str) -> list[tuple[re.Pattern[str], str]]:
        """Each entry by itself, with what it means."""
        if name not in self._rows:
            self._rows[name] = [(self._compile(one), means) for one, means in self._entries(name)]
        return self._rows[name]

    def meaning(self, name: str, text: str) -> str | None:
        return next((means for one, means in self.rows(name) if one.fullmatch(text)), None)

    def text(self, name: str) -> str:
        """Of a list that holds one wording."""
        return next(iter(self._lists.get(name, ())), "")

    def _entries(self, name: str) -> Iterator[tuple[str, str]]:
        for entry in self._lists.get(name, ()):
            source, *means = _ARROW.split(entry, maxsplit=1)
            yield source, "".join(means)

    def _expand(self, source: str) -> str:
        def listed(name: re.Match[str]) -> str:
            choices = "|".join(self._expand(one) for one, _ in self._entries(name[1]))
            return f"(?:{choices or _NOTHING})"

        return _OTHER_LIST.sub(listed, source)

    def _compile(self, source: str) -> re.Pattern[str]:
        return re.compile(self._source(source), re.IGNORECASE)

    def _source(self, source: str) -> str:
        return _WHOLE.format(self._expand(source).replace("'", "['’]"))


@cache
def lexicons() -> dict[str, Lexicon]:
    return {name: Lexicon(lists) for name, lists in word_lists_by_language("statements").items()}


def lexicon_for(text: str) -> Lexicon:
    known = lexicons()
    if likely_languages(Sentence(text)) == {_DEFAULT}:
        return known[_DEFAULT]
    # A name such as Søren does not make a sentence Danish.
    plain = " ".join(word for at, word in enumerate(text.split()) if not (at and word.istitle()))
    counts = {name: len(one.pattern(_TELLING).findall(plain)) for name, one in known.items()}
    return known[max(known, key=lambda name: (counts[name], name == _DEFAULT))]
