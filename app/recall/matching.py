"""How well each candidate fits a question: its subject, its words and its sort of answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from app.beliefs.names import is_owner
from app.recall.candidates import Candidates, fetch
from app.recall.content import Content, Wording
from app.recall.lexicon import Sort
from app.recall.names import Named
from app.recall.reading import Need, Part, Reading
from store.records import Entity, Memory
from store.tables.conditions import Terms
from store.tables.recall import Pool
from store.transaction import Transaction
from store.vocabulary import EntityKind, Kind
from store.words import stem

# The share of a question's topic, by weight, that makes a memory worth returning. Less will do
# when it is about the person who was asked about, or the question is a list of keywords.
_RELEVANT = 0.4
_BARELY_RELEVANT = 0.15
_STAND_IN = 0.8
_USUAL_LENGTH = 15  # words


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Match:
    memory: Memory
    # As the question writes them.
    matched: tuple[str, ...]
    missing: tuple[str, ...]
    # The sort of answer that was asked for and that it does not give.
    lacks: Sort | None
    # A decision was asked for, and it tells of none.
    undecided: bool
    # The question asks what is not so, and it only says what is.
    only_affirms: bool
    # It has the words, and speaks of something else by them.
    only_mentions: bool
    # About another person or project; or filed under another, and only mentioning this one.
    elsewhere: bool
    in_passing: bool
    # Its attribute is what was asked for.
    exact: bool
    # The question is the statement itself.
    verbatim: bool
    # It has a telling word of the question; and enough of them to be returned on its own.
    touches: bool
    relevant: bool
    score: float

    @property
    def covers(self) -> bool:
        gaps = self.missing or self.lacks or self.undecided or self.only_mentions
        return self.relevant and not (
            gaps or self.only_affirms or self.elsewhere or self.in_passing
        )


def find_matches(
    tx: Transaction, reading: Reading, pool: Pool, at: datetime, most: int, *, of_person: bool
) -> tuple[list[Match], Named]:
    """`of_person` says that the pool holds one person's memories only."""
    found = fetch(tx, reading, pool, most)
    ids = set().union(*(memory.entity_ids for memory in found.memories))
    unmerged = tx.entities.get(ids)
    merged = tx.entities.resolve(one.id for one in unmerged.values() if one.merged_into)
    matcher = _Matcher(reading, found, unmerged | merged, unmerged, of_person)
    return [matcher.match(memory, at) for memory in found.memories], found.named


class _Matcher:
    def __init__(
        self,
        reading: Reading,
        found: Candidates,
        entities: Mapping[str, Entity],
        unmerged: Mapping[str, Entity],
        of_person: bool,
    ) -> None:
        self._reading, self._weights, self._named = reading, found.weights, found.named
        self._entities, self._unmerged, self._of_person = entities, unmerged, of_person
        self._subjects = {*found.named.needs, *(one for one in reading.needs if one.is_subject)}
        rest = [need for need in reading.needs if need not in found.named.needs]
        self._topic = _topic(rest, reading)
        self._telling = _telling(self._topic, reading)
        self._required = [
            need for need in reading.needs if need in self._topic or need in found.named.needs
        ]
        self._asks_decision = any(need.part is Part.SETTLED for need in rest)
        lexicon = reading.lexicon
        self._sort_nouns = {
            need: sort
            for need in rest
            for sort, nouns in lexicon.nouns.items()
            if need.folded in nouns
        }
        asks_deadline = reading.asks_thing and not lexicon.deadline_nouns.isdisjoint(reading.folded)
        self._sort = Sort.TIME if asks_deadline else reading.sort
        self._is_negated = lexicon.negates(reading.folded)
        head = self._topic[-1] if reading.asks_thing and len(self._topic) > 1 else None
        self._amount = head if head and stem(head.folded) in lexicon.amounts else None

    def match(self, memory: Memory, at: datetime) -> Match:
        reading = self._reading
        filed = [one[id_] for id_ in memory.entity_ids for one in (self._entities, self._unmerged)]
        content = Content(memory, filed, at, reading)
        met = {
            need: self._weights[need] * (1 if own else _STAND_IN)
            for need in reading.needs
            if (own := content.has_word(need)) or content.has_stand_in(need)
        }
        subject = self._entities.get(memory.subject_id or "")
        of_owner = self._is_of_owner(subject, content)
        is_asked = bool(subject and subject.id in self._named.people) or self._of_person
        is_asked = is_asked or (reading.about_owner and of_owner)
        quoted = content.said.has(Terms(reading.folded)) and len(reading.folded) > 2
        missing = [need for need in self._required if need not in met]
        exact = not missing and self._is_attribute_asked(memory)

        if self._topic:
            touches = any(need in met for need in self._telling)
            share = self._sum(n for n in self._topic if n in met) / self._sum(self._topic)
            enough = share >= (_BARELY_RELEVANT if is_asked or reading.is_list else _RELEVANT)
            relevant = touches and (enough or sum(need in met for need in self._telling) > 1)
            if self._amount and self._amount not in met and not content.speaks_of_amount():
                # Who approves travel says nothing of the travel limit.
                relevant = relevant and memory.kind is Kind.EPISODE
        else:
            touches = relevant = not missing if self._required else is_asked
        passing = not (quoted or is_asked) and self._is_in_passing(memory, subject, of_owner)
        length = len(content.said.words) / _USUAL_LENGTH
        return Match(
            memory=memory,
            matched=tuple(need.written for need in met),
            missing=tuple(need.written for need in missing),
            lacks=None if quoted else self._lacking(content, met, exact=exact),
            undecided=self._asks_decision and not (quoted or content.is_settled()),
            only_affirms=self._is_negated and not content.denies(),
            only_mentions=not (quoted or exact) and self._only_mentions(memory, content),
            elsewhere=self._is_elsewhere(memory, subject, met) or (passing and exact),
            in_passing=passing,
            exact=exact,
            verbatim=quoted and Wording([memory.statement]).words == list(reading.folded),
            touches=touches,
            relevant=relevant,
            score=sum(met.values()) * (1.3 if is_asked else 1) / (0.85 + 0.15 * min(length, 4)),
        )

    def _sum(self, needs: Iterable[Need]) -> float:
        return sum(self._weights[need] for need in needs)

    def _is_of_owner(self, subject: Entity | None, content: Content) -> bool:
        told = not self._reading.lexicon.owner_told.isdisjoint(content.said.words)
        return told or bool(subject and is_owner(subject))

    def _is_elsewhere(
        self, memory: Memory, subject: Entity | None, met: Mapping[Need, float]
    ) -> bool:
        if not self._subjects:
            return False
        project = self._entities.get(memory.project_id or "")
        named = self._named
        if self._subjects.isdisjoint(met):
            # What is filed under nobody, or under the owner, may hold for any project.
            general = not project and not named.people and (not subject or is_owner(subject))
            return not general
        absent = {need for need in named.needs if need not in met}
        other_project = project and named.projects and project.id not in named.projects
        other_person = _is_person(subject) and named.people and not self._is_named(memory)
        return bool(absent and (other_project or other_person))

    def _is_in_passing(self, memory: Memory, subject: Entity | None, of_owner: bool) -> bool:
        """ "Tom likes Mira" does not say what Mira likes, though it does say who likes her."""
        if not _is_person(subject) or self._is_named(memory):
            return False
        if self._named.people:
            return self._reading.sort is not Sort.PERSON and bool(self._topic)
        return self._reading.about_owner and not of_owner

    def _is_named(self, memory: Memory) -> bool:
        return any(self._entities[id_].id in self._named.people for id_ in memory.entity_ids)

    def _is_attribute_asked(self, memory: Memory) -> bool:
        if not memory.attribute:
            return False
        reading, lexicon = self._reading, self._reading.lexicon
        asks_time = Sort.TIME in (self._sort, *self._sort_nouns.values())
        understood = lexicon.nouns[Sort.TIME] if asks_time else frozenset()
        asked = [
            any(Wording([word]).has(form) for need in reading.needs for form in need.forms)
            for word in Wording([memory.attribute]).words
            if word not in lexicon.empty and word not in understood
        ]
        return all(asked) and bool(asked or asks_time)

    def _lacking(self, content: Content, met: Mapping[Need, float], *, exact: bool) -> Sort | None:
        sorts = [sort for need, sort in self._sort_nouns.items() if need not in met]
        if self._sort and (self._topic or self._sort is not Sort.PERSON):
            sorts.append(self._sort)
        if exact:
            # Its value answers, in whatever words.
            sorts = [sort for sort in sorts if sort not in (Sort.PLACE, Sort.PERSON, Sort.NAME)]
        return next((sort for sort in sorts if not content.gives(sort)), None)

    def _only_mentions(self, memory: Memory, content: Content) -> bool:
        """The thing that was asked for is an aside, is in a task, or describes something else."""
        reading = self._reading
        if len(self._topic) == 1 and reading.asks_thing and content.buries(self._topic[0]):
            return True
        if not (self._topic and (reading.asks_thing or self._sort is Sort.NUMBER)):
            return False
        kind_asked = any(need.kind is memory.kind for need in reading.needs)
        if memory.kind is Kind.OPEN_LOOP and not (self._sort or self._sort_nouns or kind_asked):
            return True
        wanted = self._topic[-1]
        return wanted.part is Part.BROAD and content.only_qualifies(wanted)


def _topic(needs: Sequence[Need], reading: Reading) -> list[Need]:
    """The words that an answer must have. Lesser ones count when there is nothing else."""
    for parts in ((Part.TOPIC, Part.BROAD), (Part.SETTLED, Part.SORT), (Part.MINOR,)):
        chosen = [need for need in needs if need.part in parts and not need.is_subject]
        if parts == (Part.MINOR,):
            chosen = [need for need in chosen if need.folded not in reading.lexicon.owner_told]
        if chosen:
            return [need for need in needs if need in chosen or need.is_subject]
    return [need for need in needs if need.is_subject]


def _telling(topic: Sequence[Need], reading: Reading) -> list[Need]:
    """The words of which a relevant memory has at least one."""
    specific = {need.folded for need in topic if need.part is Part.TOPIC}

    def is_free_measure(need: Need) -> bool:
        if stem(need.folded) not in reading.lexicon.measures:
            return False
        at = reading.folded.index(need.folded) if need.folded in reading.folded else 0
        before, after = reading.folded[max(at - 1, 0) : at], reading.folded[at + 1 : at + 4]
        linked = after if after and after[0] in reading.lexicon.links else after[:1]
        return specific.isdisjoint((*before, *linked))

    if not specific:
        return list(topic)
    return [need for need in topic if need.part is Part.TOPIC or is_free_measure(need)]


def _is_person(entity: Entity | None) -> bool:
    return entity is not None and entity.kind is EntityKind.PERSON
