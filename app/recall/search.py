"""One question, put to the memories that one caller may read."""

from dataclasses import replace
from datetime import datetime

from app.meaning.access import meaning_of
from app.recall.matching import Match, find_matches
from app.recall.names import Named, Person, find_person
from app.recall.nearness import Nearness
from app.recall.question import MOST_MEMORIES, Question
from app.recall.reading import read_question
from store.tables.conditions import AllOf, ProposedBy, Readable
from store.tables.pools import Pool
from store.transaction import Transaction
from store.vocabulary import Status

_FEWEST_CANDIDATES = 40
_SPARE_CANDIDATES = 20


class Search:
    def __init__(self, tx: Transaction, question: Question, scope: Readable, now: datetime) -> None:
        self.tx, self.question, self.scope = tx, question, scope
        self.at = question.moment(now)
        self.readable = Pool(
            scope,
            self.at,
            looking_back=question.as_of is not None,
            as_believed=question.believed_at is not None,
        )
        projects = {one.id for one in tx.entities.resolve(scope.project_ids or ()).values()}
        self.in_one_project = len(projects) == 1
        self.project_unknown = bool(question.project) and not projects
        self.person = find_person(tx, question.person, self.readable) if question.person else None
        self.person_unknown = bool(question.person) and self.person is None
        self._reading = read_question(question.text)
        self.is_task = self._reading.asks_advice or not self._reading.is_question
        meaning = meaning_of(tx)
        self._nearness = Nearness(tx, meaning, question.text, self._reading) if meaning else None

    def matches(self, enough: int | None = None) -> tuple[list[Match], tuple[str, ...]]:
        """With the people whom a name could mean, when there are several."""
        most = max(self.question.limit + _SPARE_CANDIDATES, _FEWEST_CANDIDATES)
        found, named = self._find(self.readable, self.person, most, enough)
        return found, (self.person.namesakes if self.person else ()) or named.namesakes

    def matches_anywhere(self) -> list[Match]:
        """Whatever their status, and whoever may read them."""
        return self._find(Pool(AllOf()), None, MOST_MEMORIES + _SPARE_CANDIDATES)[0]

    def waiting(self) -> int:
        """The proposals that fit and still wait: an agent's own, or for the owner anyone's."""
        within = AllOf((Status.PENDING, self.scope))
        if agent_id := self.scope.agent_id:
            # It wrote them, so it knows even of those that it could not read once approved.
            own = replace(self.scope, personal=True, sensitive=True)
            within = AllOf((Status.PENDING, ProposedBy(agent_id), own))
        pool, name = Pool(within, small=True), self.question.person
        if self.tx.recall.is_empty(pool):
            return 0
        person = find_person(self.tx, name, pool) if name else None
        if name and person is None:
            return 0
        found, _ = self._find(pool, person, MOST_MEMORIES)
        return sum(match.relevant and not match.elsewhere for match in found)

    def _find(
        self, pool: Pool, person: Person | None, most: int, enough: int | None = None
    ) -> tuple[list[Match], Named]:
        pool = pool.narrowed(person.memories) if person else pool
        return find_matches(
            self.tx,
            self._reading,
            pool,
            self.at,
            most,
            of_person=bool(person),
            nearness=self._nearness,
            enough=enough,
        )
