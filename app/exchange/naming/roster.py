"""The names that an import knows of, and where a text mentions them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import regex

from app.exchange.naming.passages import opens_sentence
from app.exchange.naming.wordlists import Words, after, before, is_a, is_doubtful, is_everyday
from store.vocabulary import EntityKind
from store.words import identity

_TOKEN = regex.compile(r"(?<![\w@/.#-])\w++(?:[-.]\w++)*+")
_GOES_ON = regex.compile(r"[\w@/+#]|[-.]\w")
_NEXT_WORD = regex.compile(r" (\p{Lu}\p{Ll}++)")
_LAST_WORD = regex.compile(r"\b(\p{Lu}\p{Ll}++) ", regex.REVERSE)


class Name(NamedTuple):
    spelling: str
    kind: EntityKind
    known: bool = False
    is_owner: bool = False
    # Marked "never store".
    kept_out: bool = False


class Mention(NamedTuple):
    name: Name
    start: int
    end: int


class Roster:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._forms: dict[str, tuple[str, Name]] = {}
        # The lengths of the forms that begin with each word, so that thousands of Annas stay quick.
        self._lengths: dict[str, set[int]] = defaultdict(set)

    def get(self, form: str) -> Name | None:
        found = self._forms.get(identity(form))
        return found[1] if found else None

    def names(self) -> list[Name]:
        return list(dict.fromkeys(name for _, name in self._forms.values()))

    def add(self, form: str, name: Name) -> None:
        """The first meaning that a form is given stays."""
        self._forms.setdefault(identity(form), (form, name))
        if first := _TOKEN.match(form):
            self._lengths[identity(first[0])].add(len(form))

    def claim(self, name: Name) -> None:
        """Its spelling means it from now on, also if that was short for another name."""
        self._forms.pop(identity(name.spelling), None)
        self.add(name.spelling, name)

    def add_first_names(self) -> None:
        for first, people in by_first_name(self.names()).items():
            if len(people) == 1:
                self.add(first, people[0])

    def mentions_in(self, text: str) -> list[Mention]:
        found: list[Mention] = []
        for token in _TOKEN.finditer(text):
            lengths = self._lengths.get(token[0].casefold())
            if lengths and not (found and token.start() < found[-1].end):
                ends = (token.start() + length for length in sorted(lengths, reverse=True))
                mentions = (self._mention(text, token.start(), end) for end in ends)
                if mention := next(filter(None, mentions), None):
                    found.append(mention)
        return found

    def _mention(self, text: str, start: int, end: int) -> Mention | None:
        written = text[start:end]
        form, name = self._forms.get(identity(written), ("", None))
        if name is None or end > len(text) or _GOES_ON.match(text, end):
            return None
        # A garden is not the project Garden.
        if written.islower() and not form.islower() and form.istitle():
            return None
        mention = Mention(name, start, end)
        if " " in form:
            return mention
        is_meant = self._is_person if name.kind is EntityKind.PERSON else self._is_named
        return mention if is_meant(text, mention) else None

    def _is_person(self, text: str, mention: Mention) -> bool:
        """Maya Angelou is not Maya, nor is "Will do" Will."""
        _, start, end = mention
        written, words = text[start:end], self.words
        following, previous = _NEXT_WORD.match(text, end), _LAST_WORD.match(text, 0, start)
        if following and not words.is_ordinary(following[1]):
            return False
        if previous and not opens_sentence(text, previous.start()):
            return words.is_ordinary(previous[1])
        if not (is_doubtful(written) or is_everyday(written) or words.is_ordinary(written)):
            return True
        if opens_sentence(text, start):
            return end == len(text) or after("acting", text, end) is not None
        return not (words.is_a("times", written) or before("no_person_before", text, start))

    def _is_named(self, text: str, mention: Mention) -> bool:
        """A project called "website" is not meant by every website."""
        _, start, end = mention
        written = text[start:end]
        if written == text or not (is_everyday(written) or self.words.is_ordinary(written)):
            return True
        return bool(
            (written[0].isupper() and not opens_sentence(text, start))
            or before("project_word", text, start)
            or after("project_after", text, end)
        )


def by_first_name(names: Iterable[Name]) -> dict[str, list[Name]]:
    """Of the people who have more than one."""
    people: dict[str, list[Name]] = defaultdict(list)
    for name in names:
        first, _, rest = name.spelling.partition(" ")
        if (
            name.kind is EntityKind.PERSON
            and rest
            and first.isalpha()
            and not is_a("titles", first)
        ):
            people[first].append(name)
    return people
