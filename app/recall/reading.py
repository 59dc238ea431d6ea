"""Turns a question into what an answer must have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby

import regex

from app.recall.lexicon import Lexicon, Sort, lexicon_for, lexicons
from store.tables.conditions import AnyOf, Terms
from store.vocabulary import Kind
from store.words import Word, locate_words, stem, words

_SYLLABIC = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ーｰ"
_ALPHABETIC = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED_RUN = regex.compile(rf"([{_SYLLABIC}]+)|[{_ALPHABETIC}]+")
_SIGNS = regex.compile(r"(?:\+\+|#)(?!\w)")
_SENTENCE_END = regex.compile(r"[.?!:\n]")
_SHORTEST_LIST = 4
_OPENING = 3  # words


class Part(Enum):
    """The part that a word plays in a question."""

    TOPIC = auto()
    # Needed, but too general to make a memory relevant: "limit" in "travel limit".
    BROAD = auto()
    # Asks for what was decided: "approved", "choose".
    SETTLED = auto()
    # Names the sort of answer: "date", "name".
    SORT = auto()
    MINOR = auto()


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Need:
    written: str
    folded: str
    # Its own index terms first, then those of the words that can stand for it.
    forms: tuple[Terms, ...]
    part: Part = Part.TOPIC
    # Any memory of this kind has it: "preferences".
    kind: Kind | None = None
    # Written as the name of what the question is about.
    is_subject: bool = False
    # The index cannot tell C++ from C#.
    signed: bool = False
    # Each form as it is looked for in a text of terms.
    keys: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "keys", tuple(map(key_of, self.forms)))

    @property
    def condition(self) -> AnyOf:
        return AnyOf(self.forms)


@dataclass(frozen=True, slots=True, repr=False)
class Reading:
    lexicon: Lexicon
    folded: tuple[str, ...]
    needs: tuple[Need, ...]
    sort: Sort | None
    # It opens with "what" or "which".
    asks_thing: bool
    about_owner: bool
    # With no capitals to go by, any word may be a name.
    uncased: bool

    @property
    def is_question(self) -> bool:
        """It asks for one fact, as keywords and the description of a task do not."""
        opens = not self.lexicon.asks_any.isdisjoint(self.folded[:1])
        return opens or self.asks_thing or self.sort is not None

    @property
    def asks_advice(self) -> bool:
        """ "How should I write it?" describes a task, though it is a question."""
        return self.lexicon.asks_advice.occur_in(self.folded[:_OPENING])

    @property
    def is_list(self) -> bool:
        """Keywords for anything that may bear on a task, which no one memory will have all of."""
        return len(self.needs) >= _SHORTEST_LIST and len(self.needs) == len(set(self.folded))


def key_of(terms: Terms) -> str:
    return f" {' '.join(terms.terms)}{'' if terms.prefix else ' '}"


def read_question(text: str) -> Reading:
    spaced = _UNSPACED_RUN.sub(lambda run: " " * len(run[0]), text)
    located = locate_words(spaced)
    folded = [word.folded for word in located]
    lexicon = lexicon_for(folded)
    owner_at = {
        at + offset
        for at in range(len(folded))
        for offset in range(lexicon.owner_asked.at(folded, at)[0])
    }
    needs = [
        replace(need, part=Part.MINOR) if at in owner_at else need
        for at in range(len(located))
        if not lexicon.lead_ins.at(folded, at)[0] and (need := _need(spaced, located, at, lexicon))
    ]
    needs += _unspaced_needs(text)
    if not needs and not owner_at and (everything := tuple(words(text))):
        # "The Who" and "IT" are made of words that usually say nothing.
        needs = [Need(text, " ".join(everything), (Terms(everything),))]
    distinct: dict[object, Need] = {}
    for need in needs:
        distinct.setdefault((need.forms, need.signed and need.written), need)
    return Reading(
        lexicon,
        tuple(words(text)),
        tuple(distinct.values()),
        _sort(folded, lexicon),
        asks_thing=not lexicon.asks_thing.isdisjoint(folded[:1]),
        about_owner=bool(owner_at),
        uncased=text[1:] == text[1:].lower(),
    )


def _need(text: str, located: Sequence[Word], at: int, lexicon: Lexicon) -> Need | None:
    word, before = located[at], located[at - 1] if at else None
    folded, written = word.folded, text[word.start : word.end]
    opens = before is None or bool(_SENTENCE_END.search(text, before.end, word.start))
    following = located[at + 1].folded if at + 1 < len(located) else ""
    if sign := _SIGNS.match(text, word.end):
        return Need(written + sign[0], folded, (Terms((folded,)),), signed=True)
    if folded in lexicon.empty:
        return _named_like_grammar(text, word, before, lexicon) if not opens else None
    forms = [Terms((stem(folded),)), *map(Terms, lexicon.others(folded))]
    if root := lexicon.root(folded):
        forms.append(Terms((root,), prefix=True))
    placed = following == "s" or bool(before and before.folded in lexicon.before_subject)
    is_subject = placed and written.istitle() and folded not in lexicon.calendar
    part = Part.TOPIC if is_subject else _part(folded, lexicon)
    return Need(written, folded, tuple(forms), part, lexicon.kinds.get(folded), is_subject)


def _named_like_grammar(
    text: str, word: Word, before: Word | None, lexicon: Lexicon
) -> Need | None:
    """Survey A, Will, May and the US."""
    written = text[word.start : word.end]
    if before is None or not written[0].isupper() or text.isupper() or text.istitle():
        return None
    if len(written) > 1:
        return Need(written, word.folded, (Terms((word.folded,)),))
    if word.folded in lexicon.owner_told or before.folded in lexicon.empty:
        return None
    label = text[before.start : word.end]
    return Need(label, word.folded, (Terms((before.folded, word.folded)),))


def _part(folded: str, lexicon: Lexicon) -> Part:
    if folded in lexicon.settled or folded in lexicon.settling:
        return Part.SETTLED
    if any(folded in nouns for nouns in lexicon.nouns.values()):
        return Part.SORT
    if folded in lexicon.minor:
        return Part.MINOR
    return Part.BROAD if stem(folded) in lexicon.broad or folded in lexicon.kinds else Part.TOPIC


def _unspaced_needs(text: str) -> Iterator[Need]:
    """Where words begin is unknown, so a long run is sought as short phrases that overlap."""
    asking = "|".join(word for lexicon in lexicons() for word in lexicon.unspaced)
    for run in _UNSPACED_RUN.finditer(text):
        size = 2 if run[1] else 4
        parts = [part for part in regex.split(asking, run[0]) if part]
        for part in parts if len(run[0]) > size else [run[0]]:
            letters = locate_words(part)
            for at in range(max(len(letters) - size, 0) + 1 if letters else 0):
                phrase = letters[at : at + size]
                terms = tuple(letter.folded for letter in phrase)
                yield Need(part[phrase[0].start : phrase[-1].end], " ".join(terms), (Terms(terms),))


def _sort(folded: Sequence[str], lexicon: Lexicon) -> Sort | None:
    """By the question word among the opening words. Later, "when" and "who" only join clauses."""
    _, opening = next(groupby(folded, lexicon.empty.__contains__), (False, iter(())))
    for at in range(min(len(list(opening)), 3)):
        for sort, phrases in lexicon.asks.items():
            if phrases.at(folded, at)[0]:
                return sort
    return None
