"""Sorts the memories in a brief's scope by their claim to a place in it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from functools import cache

from app.briefs.shortlist import own_ids
from app.briefs.triggers import Occasion, Sort, read_trigger, telling_stems
from store.records import Entity
from store.tables.briefing import Outline
from store.transaction import Transaction
from store.vocabulary import Kind

_MOST_TOPIC_WORDS = 32
_WORK = (Kind.DECISION, Kind.CONSTRAINT, Kind.OPEN_LOOP)


class Standing(Enum):
    PINNED = auto()
    # The topic or a file sets off its trigger; or it has the topic's words or meaning.
    TRIGGERED = auto()
    ON_TOPIC = auto()
    # Its date is near or past.
    DUE = auto()
    ALWAYS = auto()
    # In a project's brief: how the owner likes to work anywhere, and who they are.
    HABIT = auto()
    BACKGROUND = auto()
    # The project's own work, which waits on a topic or a file but is shown if there is room.
    IF_ROOM = auto()
    HELD_BACK = auto()
    # In a project's brief: the owner's other affairs.
    UNRELATED = auto()


class Candidates:
    def __init__(
        self,
        tx: Transaction,
        outlines: Sequence[Outline],
        project: Entity | None,
        occasion: Occasion,
        *,
        everything: bool,
        close: Collection[int] = (),
        had: Mapping[int, int] | None = None,
    ) -> None:
        """`close` has the `seq` of those that are close to the topic in meaning.

        `had` is what `topic_words_had` gives, if that was asked already.
        """
        had = topic_words_had(tx, project, occasion) if had is None else had
        self._project, self._occasion, self._everything = project, occasion, everything
        self._own = {None, *own_ids(tx)}
        self._by_triggers = cache(self._judge_triggers)
        self._on_topic = dict.fromkeys(close, 0) | _having_topic_words(outlines, had)
        self._groups: dict[Standing, list[Outline]] = defaultdict(list)
        for outline in outlines:
            self._groups[self._standing(outline)].append(outline)
        for standing in (Standing.PINNED, Standing.HABIT):
            self._groups[standing].sort(key=_rules_first)
        self._groups[Standing.ON_TOPIC].sort(key=lambda one: -self._on_topic[one.seq])

    def of(self, *standings: Standing) -> list[Outline]:
        """In that order, and the weightiest first within each."""
        return [outline for standing in standings for outline in self._groups[standing]]

    def _standing(self, outline: Outline) -> Standing:
        if outline.pinned:
            return Standing.PINNED
        standing = self._by_triggers(outline.triggers) if outline.triggers else Standing.ALWAYS
        if standing is not Standing.TRIGGERED and outline.seq in self._on_topic:
            return Standing.ON_TOPIC
        if standing is Standing.IF_ROOM:
            is_work = outline.project_id and outline.kind in _WORK
            return standing if is_work else Standing.HELD_BACK
        if standing is Standing.ALWAYS and self._project and not outline.project_id:
            return self._beside_a_project(outline)
        return standing

    def _beside_a_project(self, outline: Outline) -> Standing:
        if outline.triggers or outline.kind is Kind.CONSTRAINT:
            return Standing.HABIT
        if outline.subject_id not in self._own or outline.kind is Kind.OPEN_LOOP:
            return Standing.UNRELATED
        return Standing.HABIT if outline.kind is Kind.PREFERENCE else Standing.BACKGROUND

    def _judge_triggers(self, written: tuple[str, ...]) -> Standing:
        triggers = [read_trigger(text) for text in written]
        sorts = {trigger.sort for trigger in triggers}
        if any(map(self._occasion.is_about, triggers)):
            return Standing.TRIGGERED
        if any(map(self._occasion.is_due, triggers)):
            return Standing.DUE
        if self._everything or Sort.START in sorts:
            return Standing.ALWAYS
        return Standing.IF_ROOM if sorts <= {Sort.TOPIC, Sort.FILE} else Standing.HELD_BACK


def topic_words_had(tx: Transaction, project: Entity | None, occasion: Occasion) -> Counter[int]:
    """How many of the topic's words each memory has, by its `seq`."""
    # The index finds every memory of a project by the project's name.
    names = (project.name, *project.aliases) if project else ()
    stems = occasion.topic_stems - telling_stems(" ".join(names))
    return tx.briefing.words_had(sorted(stems)[:_MOST_TOPIC_WORDS])


def _having_topic_words(outlines: Sequence[Outline], had: Mapping[int, int]) -> dict[int, int]:
    """Those with more than half as many of them as the best has."""
    counts = {one.seq: had[one.seq] for one in outlines if one.seq in had}
    best = max(counts.values(), default=0)
    return {seq: count for seq, count in counts.items() if 2 * count > best}


def _rules_first(outline: Outline) -> tuple[bool, bool]:
    return outline.kind is not Kind.CONSTRAINT, outline.project_id is None


def commonest_triggers(outlines: Sequence[Outline], most: int) -> tuple[str, ...]:
    written = Counter(text for outline in outlines for text in outline.triggers)
    return tuple(dict.fromkeys(read_trigger(text).text for text, _ in written.most_common(most)))
