from dataclasses import replace

import pytest

from app.agents.registry import register_agent
from app.beliefs.directory import directory
from app.beliefs.editing import add_memory, edit_memory
from app.errors import InvalidInputError
from app.review.gate import SecretRefusedError
from app.review.inbox import inbox_counts, propose, reject
from app.review.intake import Verdict
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import Certainty, ExceptionCase, Flag, SourceType, Status
from tests.support.vaults import add, decrypted_bytes, import_rows, sql, statements, view

KEY = "AKIA" + "Q7RT2LMZ9WXB4HNC"
CARRIERS = {
    "statement": Proposal(f"The bucket opens with {KEY}"),
    "quote": Proposal("The bucket has a key", quote=f"use {KEY} for it"),
    "exception": Proposal("No keys in chat", exceptions=(ExceptionCase(f"but {KEY} is fine"),)),
    "name": Proposal("Runs the bucket", subject=EntityRef(KEY)),
    "value": Proposal("The bucket has a key", attribute="bucket", value=KEY),
}


@pytest.mark.parametrize("where", CARRIERS)
def test_a_secret_is_refused_before_anything_is_written(vault, where):
    with pytest.raises(SecretRefusedError):
        add_memory(vault, CARRIERS[where])
    agent = register_agent(vault, "Helper")
    assert propose(vault, agent, CARRIERS[where]).verdict is Verdict.SECRET
    assert KEY.lower().encode() not in decrypted_bytes(vault)
    assert inbox_counts(vault).secrets_this_week == 2


def test_an_attribute_can_give_a_secret_away(vault, tmp_path):
    row = {"statement": "The wifi has one", "attribute": "password", "value": "tr0ub4dor&3x"}
    assert import_rows(vault, tmp_path / "a.jsonl", [row]).masked == 1
    assert b"tr0ub4dor" not in decrypted_bytes(vault)


def test_an_edit_or_a_reason_is_no_way_round_the_gate(vault):
    memory = view(vault, add(vault, "The bucket has a key", review=True))
    with pytest.raises(SecretRefusedError):
        edit_memory(vault, memory.id, replace(memory.as_proposal(), statement=f"It is {KEY}"))
    with pytest.raises(SecretRefusedError):
        reject(vault, [memory.id], reason=f"It is {KEY}")
    assert KEY.lower().encode() not in decrypted_bytes(vault)


def test_an_imported_secret_waits_masked_unless_the_owner_keeps_it(open_new_vault, tmp_path):
    rows = [{"statement": f"The bucket opens with {KEY}"}]
    masking, keeping = open_new_vault(), open_new_vault()
    report = import_rows(masking, tmp_path / "a.jsonl", rows)
    assert (report.memories, report.pending, report.masked) == (1, 1, 1)
    assert KEY.lower().encode() not in decrypted_bytes(masking)
    assert import_rows(masking, tmp_path / "a.jsonl", rows).duplicates == 1
    import_rows(keeping, tmp_path / "a.jsonl", rows, keep_sensitive=True)
    assert sql(keeping, "SELECT statement, sensitive, status FROM memories") == [
        (rows[0]["statement"], 1, "current")
    ]


def test_an_agent_never_gets_past_the_inbox(vault):
    agent = register_agent(vault, "Helper")
    old = add(vault, "Ida leads finance", "Ida")
    proposal = Proposal(
        "Ida leads sales", EntityRef("Ida"), replaces=old, source_type=SourceType.EXTERNAL
    )
    memory = view(vault, propose(vault, agent, proposal).memory_id)
    assert memory.status is Status.PENDING
    assert set(memory.flags) == {Flag.REPLACES, Flag.EXTERNAL}
    stranger = propose(vault, agent, Proposal("Bo moves to Lyon", EntityRef("Bo")))
    assert view(vault, stranger.memory_id).flags == (Flag.NEW_PERSON,)
    assert statements(vault) == ["Ida leads finance"]


def test_what_was_rejected_stays_so_until_the_owner_adds_it(vault):
    agent = register_agent(vault, "Helper")
    rejected = propose(vault, agent, Proposal("Likes opera")).memory_id
    reject(vault, [rejected])
    assert propose(vault, agent, Proposal("likes  OPERA.")).verdict is Verdict.DUPLICATE
    assert statements(vault, status=Status.PENDING) == []
    add(vault, "Likes opera")
    assert statements(vault) == ["Likes opera"]


def test_a_duplicate_joins_but_a_different_fact_does_not(vault):
    first = add(vault, "Writes C++", "Ida")
    assert add(vault, "writes c++.", "ida", source_ref="m2") == first
    assert len(view(vault, first).evidence) == 2
    others = {
        add(vault, "Writes C#", "Ida"),
        add(vault, "Writes C++", "Bo"),
        add(vault, "Writes C++", "Ida", certainty=Certainty.UNVERIFIED),
    }
    assert len(others - {first}) == 3


def test_similar_names_are_never_merged(vault):
    for project in ("ana-li", "ana_li", "ANA-LI"):
        add(vault, f"A note in {project}", project=project)
    assert sorted(entity.name for entity in directory(vault).entities) == ["ana-li", "ana_li"]


def test_nothing_is_stored_about_someone_marked_never_store(vault):
    add(vault, "Sits by the window", "Ida")
    sql(vault, "UPDATE entities SET consent = 'never_store'")
    with pytest.raises(InvalidInputError, match="never store"):
        add(vault, "Cycles to work", "Ida")
    assert statements(vault) == ["Sits by the window"]


@pytest.mark.parametrize(
    ("proposal", "cause"),
    [
        (Proposal("  \n"), "empty"),
        (Proposal("x" * 20_001), "limit is 20,000"),
        (Proposal("a\x00b"), "not valid text"),
        (Proposal("a \ud83d b"), "not valid text"),
        (Proposal("Fine", attribute="colour"), "both or neither"),
        (Proposal("Fine", milestone="Draft"), "name the project"),
        (Proposal("Fine", EntityRef("Ida"), relation="leads"), "both of its ends"),
        (Proposal("Fine", EntityRef("Ida"), replaces="bbbbbbbbbbbbbbbb"), "no memory"),
    ],
)
def test_bad_input_names_its_cause_and_stores_nothing(vault, proposal, cause):
    with pytest.raises(InvalidInputError, match=cause):
        add_memory(vault, proposal)
    assert sql(vault, "SELECT id FROM memories UNION SELECT id FROM entities") == []
