"""What one memory's words show: which of a question's it has, and what sort of answer it gives."""

from collections.abc import Collection, Iterable
from datetime import datetime
from functools import cached_property
from itertools import chain, pairwise

import regex

from app.beliefs.ageing import in_force
from app.recall.lexicon import Sort
from app.recall.reading import Need, Reading, key_of
from app.review.detectors import judge
from store.records import Entity, ExceptionCase, Memory
from store.tables.conditions import Terms
from store.vocabulary import Authority, EntityKind, Kind, Worth
from store.words import fold, identity, stem, stems_of, words

_DATE_OR_TIME = regex.compile(
    r"\b(?:(?:19|20)\d\d|\d\d?[:/]\d\d?|\d\d?\.\d\d?\.\d+|\d\d?(?:st|nd|rd|th| ?[ap]\.?m))\b"
    r"|\d[年月日]|\b(?:in|by|from|of|\d\d?) (?:may|maj|mar|jan|jun)\b|\b(?:may|mar|jan|jun) \d",
    regex.IGNORECASE,
)
_CAPITALISED = regex.compile(r"\b[\p{Lu}\p{Lo}]\w*")
_PATH = regex.compile(r"\w[/\\]\w|://")
_QUOTED = regex.compile(r'["“`]')
_HOURS = frozenset(map(str, range(25)))
_REACH = 3  # words
_LONGEST_ON_ONE_MATTER = 6  # words, without grammar and names
_LONGEST_IN_GENERAL = 4  # for one that gives no name, number or time
_SPREAD = 3  # words of the statement, for each word of the question
_DECIDING = (Authority.DECISION, Authority.POLICY)


def exceptions_at(cases: Iterable[ExceptionCase], at: datetime) -> list[str]:
    return [case.text for case in in_force(cases, at)]


class Wording:
    """Some texts, ready to be asked for index terms."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.words: list[str] = []
        self.terms = ""
        for text in texts:
            part = words(text)
            self.words += part
            self.terms += f" {' '.join(part)} | {' '.join(stems_of(part))} |"

    def extend(self, other: "Wording") -> None:
        self.words += other.words
        self.terms += other.terms

    def has(self, terms: Terms) -> bool:
        return key_of(terms) in self.terms


def is_form_of(word: str, need: Need) -> bool:
    """For one folded word."""
    return any(map(f" {word} | {stem(word)} |".__contains__, need.keys))


def names_wording(entities: Iterable[Entity]) -> Wording:
    return Wording({name for one in entities for name in (one.name, *one.aliases)})


class Content:
    def __init__(
        self,
        memory: Memory,
        entities: Collection[Entity],
        at: datetime,
        reading: Reading,
        names: Wording | None = None,
    ) -> None:
        """`names` are those of the entities, for a caller who has them ready."""
        self.memory, self._reading, self._lexicon = memory, reading, reading.lexicon
        cases = exceptions_at(memory.exceptions, at) if memory.exceptions else ()
        details = (memory.attribute, memory.value, *cases)
        self._texts = [memory.statement, *filter(None, details)]
        self.said = Wording(self._texts)
        self._entities = entities
        self._names = names or names_wording(entities)
        self._terms = self.said.terms + self._names.terms

    def has_word(self, need: Need) -> bool:
        """The word itself, in any of its forms."""
        if need.signed:
            return any(identity(need.written) in identity(text) for text in self._texts)
        return need.keys[0] in self._terms

    def has_stand_in(self, need: Need) -> bool:
        if need.folded in self._lexicon.deadline_nouns and self._sets_deadline():
            return True
        if need.folded in self._lexicon.role_nouns and judge(self.memory.statement) is Worth.ROLE:
            return True
        return need.kind is self.memory.kind or any(map(self._terms.__contains__, need.keys[1:]))

    def is_settled(self) -> bool:
        """It tells of something that was decided on: not still open, and not turned down."""
        memory, said, lexicon = self.memory, self.said.words, self._lexicon
        if memory.kind is Kind.OPEN_LOOP:
            return False
        if places := [at for at, word in enumerate(said) if word in lexicon.settled]:
            undoing = lexicon.denials | lexicon.turned_down
            return any(
                undoing.isdisjoint(said[max(at - _REACH, 0) : at])
                and lexicon.turned_down.isdisjoint(said[at : at + 2])
                for at in places
            )
        decided = memory.kind is Kind.DECISION or memory.authority in _DECIDING
        return decided and lexicon.turned_down.isdisjoint(said)

    def denies(self) -> bool:
        said, lexicon = self.said.words, self._lexicon
        return lexicon.negates(said) or not lexicon.ruling_out.isdisjoint(said)

    def speaks_of_amount(self) -> bool:
        amounts = self._lexicon.amounts
        return self._gives_number() or any(stem(word) in amounts for word in self.said.words)

    def only_qualifies(self, need: Need) -> bool:
        """ "The budget review is on Monday" is about a review, and does not give the budget."""
        said, lexicon = self.said.words, self._lexicon
        after = [said[at + 1 : at + 3] for at, word in enumerate(said) if word == need.folded]
        return bool(after) and all(
            following[1:]
            and following[1] in lexicon.be
            and following[0].isalpha()
            and following[0] not in (*lexicon.empty, *lexicon.minor, *self._reading.folded)
            and stem(following[0]) not in lexicon.broad
            for following in after
        )

    def buries(self, need: Need) -> bool:
        """A long statement that comes to the word late is mostly about something else."""
        telling = self._telling
        if not self.rambles([need]):
            return False
        opening = Wording([*telling[:2], self.memory.attribute or ""])
        return not any(map(opening.has, need.forms)) and not self._names.has(need.forms[0])

    def rambles(self, needs: Collection[Need]) -> bool:
        """A long statement that is mostly other words than these."""
        if any(need.kind is self.memory.kind for need in needs):
            return False
        length = len(self._telling)
        if len(needs) == 1 and _LONGEST_IN_GENERAL < length <= _LONGEST_ON_ONE_MATTER:
            return not (self.gives(Sort.NAME) or self.gives(Sort.NUMBER) or self.gives(Sort.TIME))
        return length > max(_LONGEST_ON_ONE_MATTER, 2 * len(needs))

    def scatters(self, needs: Collection[Need]) -> bool:
        """It has the words so far apart that they do not speak of one thing."""
        telling = self._telling
        places = [
            found
            for need in needs
            if (found := [at for at, word in enumerate(telling) if is_form_of(word, need)])
        ]
        reach = _SPREAD * len(places)
        return bool(places) and not any(
            all(any(start <= at < start + reach for at in found) for found in places)
            for start in chain(*places)
        )

    def counts(self, need: Need) -> bool:
        """It has a number beside the word."""
        said = self.said.words
        return any(
            any(map(Wording(said[max(at - _REACH, 0) : at + _REACH + 1]).has, need.forms))
            for at, word in enumerate(said)
            if word[0].isdecimal() or word in self._lexicon.numerals
        )

    def tells_a_wish(self) -> bool:
        """How someone likes things, or how they are to be done."""
        wishing = not self._lexicon.wishing.isdisjoint(self.said.words)
        return wishing or self.memory.kind in (Kind.PREFERENCE, Kind.CONSTRAINT)

    def gives(self, sort: Sort) -> bool:
        memory, text = self.memory, " ".join(self._texts)
        shown = not self._lexicon.shows.get(sort, frozenset()).isdisjoint(self.said.words)
        match sort:
            case Sort.TIME:
                return shown or bool(_DATE_OR_TIME.search(text)) or self._gives_hour()
            case Sort.NUMBER:
                return self._gives_number()
            case Sort.PLACE:
                return bool(memory.link or _PATH.search(text)) or self._places()
            case Sort.PERSON:
                pairs = pairwise(self.said.words)
                places = [word for link, word in pairs if link in self._lexicon.before_place]
                return shown or self._names_another(text, places)
            case Sort.NAME:
                return bool(_QUOTED.search(text)) or self._names_another(text)
        return shown

    @cached_property
    def _telling(self) -> list[str]:
        lexicon, names = self._lexicon, self._names.words
        return [
            word
            for word in words(self.memory.statement)
            if word not in lexicon.empty and word not in lexicon.minor and word not in names
        ]

    def _is_dated(self, start: int, end: int) -> bool:
        return not self._lexicon.calendar.isdisjoint(self.said.words[max(start, 0) : end])

    def _sets_deadline(self) -> bool:
        return any(
            word in self._lexicon.deadline_links and self._is_dated(at + 1, at + 1 + _REACH)
            for at, word in enumerate(self.said.words)
        )

    def _gives_hour(self) -> bool:
        """As "at seven" does, but not "at 20 metres" or "at two sites"."""
        said, lexicon = self.said.words, self._lexicon
        return any(
            link in lexicon.before_hour
            and (hour in lexicon.numerals or hour in _HOURS)
            and (not following or following in lexicon.empty)
            for link, hour, following in zip(said, said[1:], [*said[2:], ""], strict=False)
        )

    def _gives_number(self) -> bool:
        """Other than the day or year of a date."""
        return any(
            (word[0].isdecimal() or word in self._lexicon.shows[Sort.NUMBER])
            and not (len(word) <= len("2026") and self._is_dated(at - 1, at + 2))
            for at, word in enumerate(self.said.words)
        )

    def _places(self) -> bool:
        """ "In Oslo" and "at the office" do, but not "in March" or "at 10"."""
        said, lexicon = self.said.words, self._lexicon
        times = lexicon.shows[Sort.TIME] | lexicon.calendar
        for at, word in enumerate(said):
            if word in lexicon.places:
                return True
            if word in lexicon.shows[Sort.PLACE]:
                following = said[at + 1 : at + 1 + _REACH]
                heads = [one for one in following if one.isalpha() and one not in lexicon.empty]
                if heads and heads[0] not in times and heads[0] not in self._reading.folded:
                    return True
        return False

    def _names_another(self, text: str, ignoring: Collection[str] = ()) -> bool:
        """Someone or something that the question does not name itself."""
        asked, lexicon = set(self._reading.folded), self._lexicon
        unasked = (
            one
            for one in self._entities
            if one.kind is not EntityKind.PROJECT and asked.isdisjoint(words(one.name))
        )
        capitalised = set(map(fold, _CAPITALISED.findall(text))).difference(ignoring)
        others = capitalised.difference(asked, self._names.words, lexicon.empty, lexicon.calendar)
        return bool(others) or any(unasked)
