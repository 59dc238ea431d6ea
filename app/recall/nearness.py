"""What meaning adds to a question's words: more candidates, and how close each candidate is."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING

from app.meaning.gist import gists, without_names
from app.recall.candidates import Candidates
from app.recall.content import Content
from app.recall.names import Named
from app.recall.reading import Need, Part, Reading
from app.recall.topic import telling_in, topic_of
from store.records import Memory
from store.tables.conditions import AnyOf, Terms
from store.tables.pools import Pool
from store.transaction import Transaction
from store.words import stem

if TYPE_CHECKING:
    from app.meaning.finding import Meaning, Ranking, Vector

# Closeness at which a memory is worth returning on its own.
_CLOSE = 0.41
# Less will do for keywords or a task, if the memory tells a wish or chance has few to pick from.
_FAIRLY_CLOSE = 0.29
_FEW_MEMORIES = 100
# Of the telling words alone: "the travel limit" comes close to any limit, but "travel" does not.
_ON_TOPIC = 0.25
# It may follow a better one.
_NEAR = 0.2
# What a share of the words, and being about the right person, are worth in closeness.
_WORDS, _PERSON = 0.3, 0.3
# The closest of one person's memories gains this share of a clear lead over the next.
_LEAD, _CLEAR_LEAD = 0.25, 0.2
_NEAREST, _NEAREST_IN_OTHER_WORDS = 12, 6
_MOST_OLD_WORDINGS = 30


class Fit(IntEnum):
    NONE = 0
    # Worth giving after a better one.
    SLIGHT = 1
    # Worth giving on its own, unless its meaning is known to be far off.
    FAIR = 2
    GOOD = 3


@dataclass(frozen=True, slots=True, repr=False)
class Nearby:
    """The empty one leaves everything to the words, as does a memory that has no vector yet."""

    # The candidates that the words did not find.
    more: Sequence[Memory] = ()
    # To the question, by id.
    closeness: dict[str, float] = field(default_factory=dict)
    # Of some memories to the question, and of one to its telling words alone.
    measure: Callable[[Collection[Memory]], dict[str, float]] = lambda _: {}
    to_topic: Callable[[Memory], float] | None = None
    is_question: bool = True
    among_few: bool = False
    asks_advice: bool = False
    # By id, for the one that is closest among a person's memories.
    lead: Mapping[str, float] = field(default_factory=dict)

    def take_in(self, memories: Collection[Memory]) -> None:
        """Not if the others were judged by words alone, as their scores would not compare."""
        if self.closeness:
            self.closeness.update(self.measure(memories))

    def fit(self, content: Content, worded: Fit, share: float, *, may_stand_in: bool) -> Fit:
        """`worded` is the fit by words alone, and `share` how many of them it has, by weight."""
        id_ = content.memory.id
        if worded is Fit.GOOD or (closeness := self.closeness.get(id_)) is None:
            return worded
        is_task = self.asks_advice or not self.is_question
        lenient = (self.among_few and not self.is_question) or (is_task and content.tells_a_wish())
        enough = _FAIRLY_CLOSE if lenient else _CLOSE - _LEAD * self.lead.get(id_, 0)
        is_close = closeness + _WORDS * share >= enough
        if worded is Fit.FAIR:
            return Fit.FAIR if is_close else Fit.SLIGHT
        if not may_stand_in or closeness < _NEAR:
            return worded
        if not is_close:
            return Fit.SLIGHT
        to_topic = self.to_topic(content.memory) if self.to_topic else closeness
        return Fit.FAIR if to_topic >= _ON_TOPIC else Fit.SLIGHT

    def score(self, memory: Memory, share: float, *, is_asked: bool) -> float | None:
        if not self.closeness:
            return None
        # Until it has a vector, a memory is taken to be about as close as its words suggest.
        closeness = self.closeness.get(memory.id, _NEAR + _CLOSE * share)
        return closeness + _WORDS * share + _PERSON * is_asked

    def is_far(self, memory: Memory) -> bool:
        return self.closeness.get(memory.id, 1) < _CLOSE


class Nearness:
    """For one question. Only memories of the pool are compared, or counted."""

    def __init__(self, tx: Transaction, meaning: "Meaning", text: str, reading: Reading) -> None:
        self._tx, self._meaning, self._text, self._reading = tx, meaning, text, reading
        self._vectors: dict[str, Vector | None] = {}

    def around(self, found: Candidates, pool: Pool, *, of_person: bool = False) -> Nearby:
        reading, named = self._reading, found.named
        rest = [need for need in reading.needs if need not in named.needs]
        telling = [one for one in telling_in(topic_of(rest, reading), reading) if self._means(one)]
        if not telling:
            return Nearby()
        gist = without_names(self._text, (need.written for need in named.needs))
        if not self._meaning.model.knows_words_of(gist) or (asked := self._vector(gist)) is None:
            return Nearby()
        ranking = self._meaning.memories(asked, pool, self._among(named))
        known = {memory.id for memory in found.memories}
        ids = [id_ for id_ in self._nearest(ranking, telling) if id_ not in known]
        # The ranking knows the pool by a short cut. What is given out must pass the grant itself.
        loaded = self._tx.memories.as_they_stood(self._tx.recall.inside(pool, ids), pool.worded_at)
        more = [loaded[id_] for id_ in ids if id_ in loaded]
        measure = partial(self._closeness, asked, pool)
        closeness = measure([*found.memories, *more])
        to_topic: dict[str, float] = {}

        def measure_to_topic(memory: Memory) -> float:
            """Many questions never need it, and it takes another reading by the model."""
            if memory.id not in to_topic:
                topic = self._vector(" ".join(need.written for need in telling))
                if topic is not None:
                    some = [memory] if to_topic else [memory, *found.memories, *more]
                    to_topic.update(self._closeness(topic, pool, some))
            return to_topic.get(memory.id, closeness[memory.id])

        says_more = any(need.part is not Part.MINOR and need not in telling for need in rest)
        return Nearby(
            more,
            closeness,
            measure,
            measure_to_topic if says_more else None,
            reading.is_question,
            among_few=len(ranking.closeness.seqs) <= _FEW_MEMORIES,
            asks_advice=reading.asks_advice,
            lead=_lead(ranking) if (of_person or named.people) and not pool.worded_at else {},
        )

    def _means(self, need: Need) -> bool:
        """A name, or "preferences", has no meaning to be close to."""
        is_measure = stem(need.folded) in self._reading.lexicon.measures
        return not need.is_subject and (need.part is Part.TOPIC or is_measure)

    def _vector(self, text: str) -> "Vector | None":
        if text not in self._vectors:
            self._vectors[text] = self._meaning.vector(text)
        return self._vectors[text]

    def _among(self, named: Named) -> str | None:
        """Vectors are made without names, so what is said of others would be just as close."""
        family = self._tx.entities.family_ids(named.people or named.projects)
        if not family:
            return None
        recall = self._tx.recall
        return recall.listed_about(family) if named.people else recall.listed_for(family)

    def _nearest(self, ranking: "Ranking", telling: Sequence[Need]) -> list[str]:
        """The closest; and the closest without the words, which those with them would bury."""
        seqs = [seq for seq, _ in ranking.closeness.best(_NEAREST, _NEAR)]
        if len(seqs) == _NEAREST:
            forms: list[Terms] = [form for need in telling for form in need.forms]
            others = ranking.closeness.without(self._tx.recall.listed_with(AnyOf(tuple(forms))))
            best = others.best(_NEAREST + _NEAREST_IN_OTHER_WORDS, _NEAR)
            seqs += [seq for seq, _ in best if seq not in seqs][:_NEAREST_IN_OTHER_WORDS]
        ids = self._tx.recall.ids_at(seqs)
        return [ids[seq] for seq in seqs]

    def _closeness(
        self, to: "Vector", pool: Pool, memories: Collection[Memory]
    ) -> dict[str, float]:
        """A stored vector is of today's wording, so an earlier wording is read afresh."""
        closeness = self._meaning.closeness_of((memory.id for memory in memories), to)
        if pool.worded_at:
            today = self._tx.memories.get(closeness)
            old = [
                one
                for one in memories
                if one.id in today and today[one.id].statement != one.statement
            ]
            for memory in old:
                closeness.pop(memory.id, None)
            for id_, gist in gists(self._tx, old[:_MOST_OLD_WORDINGS]).items():
                if (vector := self._vector(gist)) is not None:
                    closeness[id_] = float(vector @ to)
        return closeness


def _lead(ranking: "Ranking") -> dict[str, float]:
    """Chance seldom puts one memory far ahead of all the others."""
    best = ranking.best(2)
    lead = best[0].closeness - best[1].closeness if len(best) > 1 else 0
    return {best[0].id: lead} if lead >= _CLEAR_LEAD else {}
