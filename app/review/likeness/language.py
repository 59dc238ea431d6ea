"""One language's word lists, ready for look-up. The English file explains each list."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

from app.review.likeness.pieces import Piece, phrase
from resources.words import word_lists
from store.words import fold

Phrase: TypeAlias = tuple[str, ...]


class Phrases:
    """Finds phrases in a row of words. Each stands for another phrase, which may be empty."""

    def __init__(self, meanings: Mapping[Phrase, Phrase]) -> None:
        self._meanings = meanings
        self._longest = {words[0]: len(words) for words in sorted(meanings, key=len)}

    @property
    def meanings(self) -> Mapping[Phrase, Phrase]:
        return self._meanings

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Phrases":
        return cls({phrase(text): () for text in texts})

    def at(self, words: Sequence[str], start: int) -> tuple[int, Phrase]:
        """The length and meaning of the longest phrase that starts here, or a length of 0."""
        longest = self._longest.get(words[start], 0) if start < len(words) else 0
        for length in range(min(longest, len(words) - start), 0, -1):
            meaning = self._meanings.get(tuple(words[start : start + length]))
            if meaning is not None:
                return length, meaning
        return 0, ()

    def occur_in(self, words: Sequence[str]) -> bool:
        return any(self.at(words, start)[0] for start in range(len(words)))

    def end(self, words: Sequence[str]) -> bool:
        return any(tuple(words[-length:]) in self._meanings for length in range(1, 5))


class Language:
    def __init__(self, lists: Mapping[str, list[str]]) -> None:
        self._lists = lists
        self.is_default = "foreign_negations" in lists
        self.articles = self._set("definite_articles", "indefinite_articles")
        self.definite_articles = self._set("definite_articles")
        self.be, self.helpers = self._set("be"), self._set("helpers")
        self.links, self.conjunctions = self._set("links"), self._set("conjunctions")
        self.both, self.of = self._set("both"), self._set("of")
        self.day_links, self.scope_links = self._set("day_links"), self._set("scope_links")
        self.negations = self._set("negations", "foreign_negations")
        self.relatives = self._set("relatives")
        self.fillers = self._set("fillers")
        self.minor = self._set("minor", "fillers", "inner_fillers")
        self.version_words = self._set("version_words")
        self.pronouns = self._groups("pronouns")
        self.owner = self._set("owner")
        self.inner_fillers = self._set("inner_fillers")
        self.verbs = self._set("verbs")
        self.openings = Phrases.of(lists["openings"])
        self.spellings = Phrases(
            {
                phrase(other): phrase(usual)
                for usual, *others in self._rows("spellings")
                for other in others
            }
        )
        self.other_spellings = {
            row[0].strip(): [fold(word) for word in row if word.strip().isalnum()]
            for row in self._rows("spellings")
        }
        self.endings = self._endings("endings")
        self.ongoing_endings = self._endings("ongoing_endings")
        self.past_endings = tuple(self._set("past_endings"))
        self.exact = self._set("exact")

        self.decimal_mark = lists["decimal_mark"][0]
        self.numbers = {word: int(value) for word, value in self._groups("numbers").items()}
        self.ordinals = self._positions("ordinals")
        self.ordinal_endings = self._set("ordinal_endings")
        self.months, self.weekdays = self._positions("months"), self._positions("weekdays")
        self.unclear_dates = self._set("unclear_dates")
        self.relative_dates = self._set("relative_dates")
        self.half_days = self._positions("half_days")
        self.currencies = self._set("currencies")
        self.units = self._set("units", "currencies")

        self.labels, self.versioned = self._set("labels"), self._set("versioned")
        self.past, self.once = self._set("past"), self._set("once")
        self.using = self._set("using")
        self.loose_endings = [word for row in lists["loose_endings"] for word in phrase(row)]
        self.past_be, self.not_past = self._set("past_be"), self._set("not_past")
        self.single_slots = Phrases.of(lists["single_slots"])
        self.single, self.several = self._set("single"), self._set("several")
        self.choices, self.bounds = self._set("choices"), self._set("bounds")
        self.comparisons = self._set("comparisons")
        self.rankings = self._set("comparisons", "rankings")
        self.opposite_prefixes = tuple(self._set("opposite_prefixes"))
        self.opposites = {
            word: (f"<{number}>", bool(side))
            for number, row in enumerate(lists["opposites"])
            for side, words in enumerate(row.split("|"))
            for word in phrase(words)
        }

        self.classes = [
            {word: group.strip() for group in row for word in phrase(group)}
            for row in self._rows("classes")
        ]
        self.class_nouns, self.choosing = self._set("class_nouns"), self._set("choosing")
        self.choice_links, self.holding = self._set("choice_links"), self._set("holding")
        self.purpose_links, self.sole = self._set("purpose_links"), self._set("sole")
        self.adding, self.long_ago = self._set("adding"), self._set("long_ago")
        self.from_now = Phrases.of(lists["from_now"])
        self.changes = Phrases(
            {
                phrase(f"{helper} {change}"): tuple(" ".join(phrase(one)) for one in states)
                for change, *states in self._rows("changes")
                for helper in ("", *lists["change_helpers"])
            }
        )

        self.certainties = {
            name: Phrases.of(lists[name]) for name in ("proposed", "considered", "unverified")
        }
        self.not_hedges = Phrases.of(lists["not_hedges"])
        self.settled, self.pending = self._set("settled"), self._set("pending")

        self.grammar = self.articles.union(
            self.be, self.helpers, self.links, self.conjunctions, self.negations, self.pronouns
        )
        self.known = self.grammar.union(
            self.minor, self.months, self.weekdays, self.opposites, self.numbers
        ).union(*map(phrase, lists["single_slots"]), self.past, self.single, self.verbs)
        self.known |= {text for name in self.certainties for text in map(fold, lists[name])}

    def _set(self, *names: str) -> frozenset[str]:
        return frozenset(
            word for name in names for text in self._lists.get(name, ()) for word in phrase(text)
        )

    def _rows(self, name: str) -> list[list[str]]:
        return [row.split("|") for row in self._lists[name]]

    def _groups(self, name: str) -> dict[str, str]:
        """Each word of a row, to the row's first word."""
        rows = map(phrase, self._lists[name])
        return {word: row[0] for row in rows for word in row if word.isalpha()}

    def _positions(self, name: str) -> dict[str, int]:
        rows = enumerate(map(phrase, self._lists[name]), 1)
        return {word: position for position, row in rows for word in row}

    def _endings(self, name: str) -> list[tuple[str, str]]:
        return [(ending.strip(), base.strip()) for ending, base in self._rows(name)]


@cache
def languages() -> list[Language]:
    """English comes first, and so wins a tie."""
    return sorted(map(Language, word_lists("likeness")), key=lambda one: not one.is_default)


def evidence(pieces: Sequence[Piece]) -> list[int]:
    """How many of the words each language knows. "I", "to" and "no" differ between them."""
    words = [piece.folded for piece in pieces]
    plain = [piece.folded for piece in pieces if piece.written.isascii()]  # Børn is not born.
    return [
        sum(word in language.known for word in (plain if language.is_default else words))
        for language in languages()
    ]


def likeliest(*evidences: Sequence[int]) -> Language:
    totals = [sum(counts) for counts in zip(*evidences, strict=True)]
    return languages()[totals.index(max(totals))]
