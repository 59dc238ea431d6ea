"""What recall leaves unread or unlisted must change nothing that the plain way decides."""

import random
from datetime import timedelta

import pytest

from app.agents.registry import Access, add_agent
from app.agents.sharing import share_memories
from app.beliefs.lifecycle import retire
from app.meaning.access import meaning_of
from app.recall import Question
from app.recall.answering import Role, answer
from app.recall.search import Search
from store.tables.conditions import About, AllOf, Readable
from store.tables.recall import Pool
from tests.benchmarks.realistic import realistic_queries, realistic_rows
from tests.support.meaning import with_meaning
from tests.support.vaults import add, edit, import_rows


class Thorough(Search):
    def matches(self, enough=None):
        return super().matches()


def decided(finding):
    leading = [(one.memory.id, one.role) for one in finding.given if one.role is not Role.RELATED]
    return finding.outcome, finding.reason, leading, len(finding.given)


@pytest.mark.parametrize("by_meaning", [False, True])
def test_unread_candidates_change_no_outcome_answer_or_lesson(vault, tmp_path, by_meaning):
    import_rows(vault, tmp_path / "rows.jsonl", list(realistic_rows(500)))
    if by_meaning:
        with_meaning(vault)
    now, cut_short = vault.clock(), 0

    with vault.read() as tx:
        for query in realistic_queries(20, 500):
            for text in (query.keywords, query.question):
                asked = tx, Question(text), Readable(), now
                search = Search(*asked)

                assert decided(answer(search)) == decided(answer(Thorough(*asked)))
                cut_short += len(search.matches(10)[0]) < len(search.matches()[0])
    assert cut_short >= 5


def test_an_outlined_pool_holds_exactly_what_a_listed_one_does(vault, tmp_path):
    chance = random.Random(0)
    rows = [
        {"statement": f"Crate {number} holds walnuts."}
        | chance.choice(({}, {"project": "Cedar"}, {"project": "Birch"}))
        | chance.choice(({}, {"person": "Mira"}))
        | chance.choice(({}, {}, {"expires": "2090-01-01"}))
        for number in range(60)
    ]
    import_rows(vault, tmp_path / "rows.jsonl", rows)
    with vault.read() as tx:
        ids = tx.memories.all_ids()
    add(vault, "The cellar holds pears.", review=True)
    sensitive, agent = chance.sample(ids, 16), add_agent(vault, "Scout", Access(personal=True))
    for id_ in sensitive:
        edit(vault, id_, sensitive=True)
    share_memories(vault, sensitive[:6], [agent.id])
    retire(vault, chance.sample(ids, 10))
    with_meaning(vault)
    now, sizes = vault.clock(), set()

    with vault.read() as tx:
        meaning = meaning_of(tx)
        asked = meaning.vector("nuts")
        cedar, mira = (
            frozenset(one.id for one in tx.entities.named(name)) for name in ("Cedar", "Mira")
        )
        narrowings = [
            (AllOf(), None),
            (About(mira), tx.recall.listed_about(mira)),
            (Readable(cedar), tx.recall.listed_for(cedar)),
        ]
        for _ in range(80):
            reader = Readable(
                chance.choice((None, cedar, frozenset())),
                personal=chance.random() < 0.8,
                sensitive=chance.random() < 0.3,
                agent_id=chance.choice((None, agent.id)),
            )
            at = chance.choice((None, now, now, now + timedelta(days=36_500)))
            pool = Pool(reader, at, looking_back=chance.random() < 0.1)
            condition, among = chance.choice(narrowings)
            listed = tx.recall.listed(pool.narrowed(condition))

            compared = meaning.memories(asked, pool, among).closeness.seqs.tolist()

            assert compared == sorted(map(int, filter(None, listed.split(","))))
            sizes.add(len(compared))
    assert len(sizes) > 15
