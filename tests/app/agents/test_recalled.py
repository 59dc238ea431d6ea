import random
from datetime import timedelta

from app.agents.recalled import as_json, day_told
from app.agents.registry import Access, add_agent
from app.beliefs.views import describe
from app.codec import to_plain
from app.recall.answering import Given, Role
from app.review.inbox import approve, propose
from app.review.proposal import Proposal
from store.ids import new_id
from store.records import Evidence
from store.vocabulary import EntityKind
from tests.benchmarks.realistic import realistic_rows
from tests.support.vaults import add, import_rows, pass_time

ALIKE = (
    *("id", "statement", "status", "kind", "attribute", "value", "authority", "source_type"),
    *("source_ref", "confidence", "link", "expires", "valid_from", "valid_until"),
)


def test_an_agent_is_told_what_the_owner_sees(vault, tmp_path):
    import_rows(vault, tmp_path / "rows.jsonl", realistic_rows(120))
    add(vault, "The lease ends soon.", pinned=True, expires=vault.clock() + timedelta(9000))
    chance = random.Random(1)

    for _ in range(3):
        pass_time(vault, days=chance.randrange(900))
        now = vault.clock()
        with vault.read() as tx:
            memories = list(tx.memories.get(tx.memories.all_ids()).values())
            told = as_json(tx, [Given(one, Role.ANSWER, None) for one in memories], now, now)
            views = describe(tx, memories, now)

        for fields, view in zip(told, views, strict=True):
            assert [fields[name] for name in ALIKE] == [to_plain(getattr(view, n)) for n in ALIKE]
            assert fields["date"] == to_plain(view.said_at or day_told(view))
            assert fields["project"] == (view.project and view.project.name)
            is_person = view.subject and view.subject.kind is EntityKind.PERSON
            subject = fields["person"] if is_person else fields.get("about")
            assert subject == (view.subject and view.subject.name)
            marks = {mark for mark in ("sensitive", "pinned", "fading") if getattr(view, mark)}
            assert set(fields["flags"]) == marks | set(view.flags)


def test_a_source_that_an_agent_adds_after_approval_is_not_passed_on(vault):
    agent = add_agent(vault, "Scout", Access(personal=True))
    statement = "Invoices are sent on the first Monday."
    id_ = propose(vault, agent.id, Proposal(statement)).memory_id
    approve(vault, [id_])
    pass_time(vault, days=1)
    later = {"recorded_at": vault.clock(), "agent_id": agent.id, "source_ref": "unreviewed.md"}

    with vault.write() as tx:
        tx.provenance.add_evidence([Evidence(id=new_id(), memory_id=id_, **later)])
        given = [Given(tx.memories.get([id_])[id_], Role.ANSWER, None)]
        [fields] = as_json(tx, given, vault.clock(), vault.clock())

    assert (fields["source_ref"], fields["said_by"]) == (None, "an agent")
