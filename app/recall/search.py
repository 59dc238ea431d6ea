"""One question, put to the memories that one caller may read."""

from dataclasses import replace
from datetime import datetime

from app.recall.matching import Match, find_matches
from app.recall.names import find_person
from app.recall.question import MOST_MEMORIES, Question
from app.recall.reading import read_question
from store.tables.conditions import AllOf, Condition, ProposedBy, Readable
from store.tables.recall import Pool
from store.transaction import Transaction
from store.vocabulary import Status

# The same for every limit, so that asking for fewer never changes the outcome.
_CANDIDATES = MOST_MEMORIES + 20


class Search:
    def __init__(self, tx: Transaction, question: Question, scope: Readable, now: datetime) -> None:
        self.tx, self.question, self.scope = tx, question, scope
        self.at = question.moment(now)
        self.readable = Pool(scope, self.at, looking_back=question.as_of is not None)
        self.in_one_project = scope.project_ids is not None and (
            len({one.id for one in tx.entities.resolve(scope.project_ids).values()}) == 1
        )
        self._reading = read_question(question.text)
        self.person = find_person(tx, question.person, self.readable) if question.person else None
        self.person_unknown = bool(question.person) and self.person is None

    def matches(self) -> tuple[list[Match], tuple[str, ...]]:
        """With the people whom a name could mean, when there are several."""
        person = self.person
        pool = self.readable.narrowed(person.memories) if person else self.readable
        found, named = find_matches(
            self.tx, self._reading, pool, self.at, _CANDIDATES, of_person=person is not None
        )
        return found, (person.namesakes if person else ()) or named.namesakes

    def matches_in(self, pool: Pool) -> list[Match]:
        """Among other memories than those that can be given, whomever they are about."""
        return find_matches(self.tx, self._reading, pool, self.at, _CANDIDATES, of_person=False)[0]

    def waiting(self) -> int:
        """The proposals that fit and still wait: an agent's own, or for the owner anyone's."""
        within: Condition = AllOf((Status.PENDING, self.scope))
        if agent_id := self.scope.agent_id:
            # It wrote them, so it knows of those that it could not read once they are approved.
            own = replace(self.scope, personal=True, sensitive=True)
            within = AllOf((Status.PENDING, ProposedBy(agent_id), own))
        pool = Pool(within, small=True)
        if not self.tx.listing.count(within):
            return 0
        if self.question.person:
            person = find_person(self.tx, self.question.person, pool)
            if person is None:
                return 0
            pool = pool.narrowed(person.memories)
        found, _ = find_matches(
            self.tx, self._reading, pool, self.at, _CANDIDATES, of_person=bool(self.question.person)
        )
        return sum(match.relevant and not match.elsewhere for match in found)
