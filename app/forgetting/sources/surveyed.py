"""What is known of a source that was read again: its texts, its items and what they hold."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from app.exchange.reading import Item, Reading
from app.forgetting.sources.checks import (
    Obstacle,
)
from app.forgetting.sources.likeness import telling_sentences
from app.forgetting.sources.recognising import Match, Recogniser
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.text_file import TextFile
from app.forgetting.sources.trail import Trail
from store.needles import Matcher, Needles
from store.vocabulary import SourceFormat
from store.words import normal_form

_FEWEST_WORDS = 3
_SHORTEST_CODE = 6


@dataclass(frozen=True, slots=True)
class Found:
    item: Item
    format: SourceFormat
    match: Match
    # The first look showed that it is no forgotten statement.
    cleared: bool = False

    @property
    def forgotten(self) -> bool:
        return self.match in (Match.FORGOTTEN, Match.EARLIER, Match.REWORDED)

    @property
    def lines(self) -> range:
        return range(self.item.line, (self.item.last_line or self.item.line) + 1)


@dataclass(repr=False)
class Survey:
    path: Path
    format: SourceFormat
    trail: Trail
    recogniser: Recogniser
    readings: list[Reading] = field(default_factory=list)
    # Both by real path, so that a file with a link to it counts once.
    texts: dict[Path, TextFile] = field(default_factory=dict)
    items: dict[Path, list[Found]] = field(default_factory=lambda: defaultdict(list))
    spots: list[Spot] = field(default_factory=list)
    # Why a part of it could not be searched.
    obstacle: Obstacle | None = None
    source_id: str = ""
    # The forgotten statements that fingerprints found outside any memory.
    recovered: set[str] = field(default_factory=set)

    @property
    def forgotten(self) -> list[Item]:
        return [one.item for items in self.items.values() for one in items if one.forgotten]

    @cached_property
    def statements(self) -> frozenset[str]:
        """An item that was known by its fingerprint gives its words back."""
        every = [one for items in self.items.values() for one in items]
        own = (one for one in every if one.match in (Match.FORGOTTEN, Match.REWORDED))
        return self.trail.statements.union(self.recovered, (o.item.proposal.statement for o in own))

    @cached_property
    def phrases(self) -> frozenset[str]:
        own = self.statements - self.trail.statements
        return self.trail.phrases.union(
            map(normal_form, [*own, *telling_sentences(self.statements)])
        )

    @property
    def shared(self) -> list[Spot]:
        """Other memories that have the very same words, and so do not count as holding it."""
        phrases, was_imported = self.phrases, self.recogniser.tombstones.was_imported
        return [
            Spot(file, SpotKind.INSIDE, one.item.line, key=one.item.key)
            for file, items in self.items.items()
            for one in items
            if one.match is Match.NONE
            and (
                normal_form(said := one.item.proposal.statement) in phrases
                or (not one.cleared and was_imported(said))
            )
        ]

    @cached_property
    def matcher(self) -> Matcher:
        """For text outside the forgotten items, where a word or two would be no copy."""
        telling = {one for one in self.phrases if one in self.trail.names or _is_telling(one)}
        if self.texts and not self.readings:
            # No reader has told its memories apart, so the shortest counts as well.
            telling = set(self.phrases)
        if telling:
            others = (one for items in self.items.values() for one in items if not one.forgotten)
            telling -= {normal_form(one.item.proposal.statement) for one in others}
        return Matcher(Needles(frozenset(telling)))


def _is_telling(phrase: str) -> bool:
    is_code = len(phrase) >= _SHORTEST_CODE and any(map(str.isdigit, phrase))
    return is_code or phrase.count(" ") + 1 >= _FEWEST_WORDS
