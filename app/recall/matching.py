"""How well each candidate fits a question: its subject, its words and its sort of answer."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from app.beliefs.names import is_owner
from app.recall.candidates import Candidates, fetch
from app.recall.content import Content, Wording, is_form_of, names_wording
from app.recall.lexicon import Sort
from app.recall.match import Match as Match
from app.recall.names import Named
from app.recall.nearness import Fit, Nearby, Nearness
from app.recall.reading import Need, Part, Reading
from app.recall.topic import counted_in, is_date, telling_in, topic_of
from store.records import Entity, Memory
from store.tables.conditions import Terms
from store.tables.pools import Pool
from store.transaction import Transaction
from store.vocabulary import EntityKind, Kind
from store.words import stem, words

# The share of a question's topic, by weight, that makes a memory worth returning. Less will do
# when it is about the person who was asked about, or the question is a list of keywords.
_RELEVANT = 0.4
_BARELY_RELEVANT = 0.2
_RELEVANT_TO_LIST = 0.15
_STAND_IN = 0.8
_USUAL_LENGTH = 15  # words
_SPARE = 5  # candidates


def find_matches(
    tx: Transaction,
    reading: Reading,
    pool: Pool,
    at: datetime,
    most: int,
    *,
    of_person: bool,
    nearness: Nearness | None = None,
    enough: int | None = None,
) -> tuple[list[Match], Named]:
    """`of_person` says that the pool holds one person's memories only.

    Once the question is answered and `enough` memories are relevant, the lesser candidates are
    left unread. They could change neither the outcome nor the answers.
    """
    found = fetch(tx, reading, pool, most, enough and enough + _SPARE)
    nearby = nearness.around(found, pool, of_person=of_person) if nearness else Nearby()
    matcher = _Matcher(reading, found, nearby, of_person)
    matches = matcher.match_all(tx, [*found.memories, *nearby.more], at)
    judged = {memory.id for memory in nearby.more}
    reserve = [id_ for id_ in found.reserve if id_ not in judged]
    if reserve and not (enough and _suffice(matches, enough)):
        loaded = tx.memories.get(reserve)
        nearby.take_in(loaded.values())
        matches += matcher.match_all(tx, [loaded[id_] for id_ in reserve], at)
    return matches, found.named


def _suffice(matches: Iterable[Match], enough: int) -> bool:
    fitting = [
        match
        for match in matches
        if match.relevant and not match.elsewhere and match.memory.kind is not Kind.EPISODE
    ]
    return len(fitting) >= enough and any(match.covers for match in fitting)


class _Matcher:
    def __init__(
        self,
        reading: Reading,
        found: Candidates,
        nearby: Nearby,
        of_person: bool,
    ) -> None:
        self._reading, self._weights, self._named = reading, found.weights, found.named
        self._nearby, self._of_person = nearby, of_person
        # By id: after merges; and before and after them, with all their names.
        self._entities: dict[str, Entity] = {}
        self._filed: dict[str, tuple[list[Entity], Wording]] = {}
        self._attributes_asked: dict[str, bool] = {}
        self._subjects = {*found.named.needs, *(one for one in reading.needs if one.is_subject)}
        rest = self._rest = [need for need in reading.needs if need not in found.named.needs]
        self._topic = topic_of(rest, reading)
        self._telling = telling_in(self._topic, reading)
        # A question often dates its matter, and a memory seldom does.
        self._matter = [one for one in self._topic if not is_date(one, reading)] or self._topic
        self._matter_weight, self._rest_weight = self._sum(self._matter), self._sum(rest) or 1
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
        # "Which is her favourite book?" turns on one word, as "Which book?" does.
        specific = [one for one in self._topic if one.part is Part.TOPIC and not one.is_subject]
        self._one_word = next((few[0] for few in (specific, self._topic) if len(few) == 1), None)
        self._counted = counted_in(self._topic, reading)
        self._whole = Terms(reading.folded)
        self._is_negated = lexicon.negates(reading.folded)
        head = self._topic[-1] if reading.asks_thing and len(self._topic) > 1 else None
        self._amount = head if head and stem(head.folded) in lexicon.amounts else None

    def match_all(self, tx: Transaction, memories: Sequence[Memory], at: datetime) -> list[Match]:
        ids = {id_ for one in memories for id_ in (one.subject_id, one.object_id, one.project_id)}
        unmerged = tx.entities.get(id_ for id_ in ids if id_ and id_ not in self._entities)
        merged = tx.entities.resolve(one.id for one in unmerged.values() if one.merged_into)
        self._entities |= unmerged | merged
        for id_, entity in unmerged.items():
            filed = [merged[id_], entity] if id_ in merged else [entity]
            self._filed[id_] = filed, names_wording(filed)
        return [self.match(memory, at) for memory in memories]

    def match(self, memory: Memory, at: datetime) -> Match:
        reading = self._reading
        content = self._content(memory, at)
        met = {
            need: self._weights[need] * (1 if own else _STAND_IN)
            for need in reading.needs
            if (own := content.has_word(need)) or content.has_stand_in(need)
        }
        subject = self._entities.get(memory.subject_id or "")
        of_owner = reading.about_owner and self._is_of_owner(subject, content)
        is_asked = bool(subject and subject.id in self._named.people) or self._of_person or of_owner
        missing = [need for need in self._required if need not in met]
        quoted = len(reading.folded) > 2 and content.said.has(self._whole)
        exact = not missing and self._is_attribute_asked(memory)
        passing = not (quoted or is_asked) and self._is_in_passing(memory, subject, of_owner)

        worded = self._by_words(met, is_asked, complete=not missing)
        length = 0.85 + 0.15 * min(len(content.said.words) / _USUAL_LENGTH, 4)
        share = sum(met[need] for need in self._rest if need in met) / self._rest_weight / length
        fit = worded
        if self._nearby.closeness:
            same_subject = not passing and self._may_mean(met, is_asked)
            fit = self._nearby.fit(content, worded, share, may_stand_in=same_subject)
        relevant = fit >= Fit.FAIR
        if relevant and self._amount and self._amount not in met and not content.speaks_of_amount():
            # Who approves travel says nothing of the travel limit.
            relevant = memory.kind is Kind.EPISODE
        score = self._nearby.score(memory, share, is_asked=is_asked)
        if score is None:
            score = sum(met.values()) * (1.3 if is_asked else 1) / length
        # The rest only matters for a memory that has all of the words.
        checked = not missing and not quoted
        loose = checked and not exact and self._is_loose(content)
        return Match(
            memory=memory,
            matched=tuple(need.written for need in met),
            missing=tuple(need.written for need in missing),
            lacks=self._lacking(content, met, exact=exact) if checked else None,
            undecided=checked and self._asks_decision and not content.is_settled(),
            only_affirms=not missing and self._is_negated and not content.denies(),
            only_mentions=checked and not exact and self._only_mentions(memory, content, loose),
            elsewhere=self._is_elsewhere(memory, subject, met) or (passing and exact),
            in_passing=passing,
            exact=exact,
            verbatim=quoted and words(memory.statement) == list(reading.folded),
            touches=fit > Fit.NONE,
            relevant=relevant,
            score=score,
            by_meaning=worded < min(fit, Fit.FAIR),
            in_other_words=worded is Fit.NONE,
            rambles=loose,
            on_one_word=self._one_word is not None,
        )

    def _content(self, memory: Memory, at: datetime) -> Content:
        filed: list[Entity] = []
        names = Wording(())
        for id_ in (memory.subject_id, memory.object_id, memory.project_id):
            if id_:
                entities, wording = self._filed[id_]
                filed += entities
                names.extend(wording)
        return Content(memory, filed, at, self._reading, names)

    def _by_words(self, met: Mapping[Need, float], is_asked: bool, *, complete: bool) -> Fit:
        if not self._topic:
            return Fit.GOOD if (complete if self._required else is_asked) else Fit.NONE
        if not (telling := sum(map(met.__contains__, self._telling))):
            return Fit.NONE
        share = self._sum(filter(met.__contains__, self._matter)) / self._matter_weight
        if share >= _RELEVANT:
            return Fit.GOOD
        if self._reading.is_list and (share >= _RELEVANT_TO_LIST or telling > 1):
            return Fit.GOOD
        return Fit.FAIR if telling > 1 or (is_asked and share >= _BARELY_RELEVANT) else Fit.SLIGHT

    def _may_mean(self, met: Mapping[Need, float], is_asked: bool) -> bool:
        """Other words may say the same thing, but not of someone else."""
        is_settled = is_asked or not self._named.people
        names = self._subjects - self._named.needs if is_settled else self._subjects
        return names <= met.keys()

    def _is_loose(self, content: Content) -> bool:
        asked = [self._one_word] if self._one_word else self._topic
        return self._reading.is_question and bool(asked) and content.rambles(asked)

    def _sum(self, needs: Iterable[Need]) -> float:
        return sum(map(self._weights.__getitem__, needs))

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
        if memory.attribute not in self._attributes_asked:
            self._attributes_asked[memory.attribute] = self._asks_for(memory.attribute)
        return self._attributes_asked[memory.attribute]

    def _asks_for(self, attribute: str) -> bool:
        reading, lexicon = self._reading, self._reading.lexicon
        asks_time = Sort.TIME in (self._sort, *self._sort_nouns.values())
        understood = lexicon.nouns[Sort.TIME] if asks_time else frozenset()
        asked = [
            any(is_form_of(word, need) for need in reading.needs)
            for word in words(attribute)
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

    def _only_mentions(self, memory: Memory, content: Content, loose: bool) -> bool:
        """The thing that was asked for is an aside, is in a task, or describes something else."""
        reading = self._reading
        if loose and self._one_word and all(map(content.buries, self._topic)):
            return True
        if loose and self._counted and not content.counts(self._counted):
            return True
        if loose and (content.scatters(self._topic) or self._nearby.is_far(memory)):
            return True
        if not (self._topic and (reading.asks_thing or self._sort is Sort.NUMBER)):
            return False
        kind_asked = any(need.kind is memory.kind for need in reading.needs)
        if memory.kind is Kind.OPEN_LOOP and not (self._sort or self._sort_nouns or kind_asked):
            return True
        wanted = self._topic[-1]
        return wanted.part is Part.BROAD and content.only_qualifies(wanted)


def _is_person(entity: Entity | None) -> bool:
    return entity is not None and entity.kind is EntityKind.PERSON
