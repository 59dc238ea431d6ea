"""The memories that a new one is compared with are those that a plain search would rank first."""

import random
from dataclasses import replace

from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory
from app.beliefs.entities import merge_entities
from app.review.likeness import search_terms
from app.review.proposal import EntityRef, Proposal
from app.review.rivals import LIVE, Comparer, names_of
from store.tables import lookalikes
from store.tables.conditions import AllOf, AnyOf, InScope, Terms
from tests.benchmarks.realistic import realistic_rows
from tests.support.vaults import add, import_rows


def test_neighbours_are_the_best_matches_under_its_subject_or_none(vault, tmp_path):
    # Without dates, both ways break a tie alike.
    rows = [{**row, "said_at": None} for row in realistic_rows(600)]
    import_rows(vault, tmp_path / "rows.jsonl", rows)
    with vault.read() as tx:
        memories = tx.memories.get(tx.memories.all_ids())
        for memory in map(memories.get, random.Random(1).sample(tx.memories.all_ids(), 60)):
            terms = search_terms(memory.statement, names_of(tx, memory.entity_ids))
            sought = AnyOf(tuple(Terms((term,)) for term in terms))
            scope = InScope(frozenset(filter(None, [memory.project_id])))
            ranked = [
                id_
                for id_, _ in tx.listing.find(AllOf((sought, LIVE, scope)))
                if not memory.subject_id or memories[id_].subject_id in (None, memory.subject_id)
            ]
            found = [one.id for one in Comparer(tx).neighbours(memory)]
            assert found == [id_ for id_ in ranked[:16] if id_ != memory.id]
            assert memory.id in ranked


def test_the_same_words_about_many_others_hide_no_clash(vault, tmp_path):
    add(vault, "Lives in Oslo", "Ida Marsh")
    rows = [{"statement": "Lives in Rome", "person": f"Tom Berg {n}"} for n in range(40)]
    import_rows(vault, tmp_path / "rows.jsonl", rows)

    done = add_memory(vault, Proposal("Lives in Rome", EntityRef("Ida Marsh")))

    assert "say otherwise" in done.notice


def test_a_large_vault_finds_the_clashes_of_a_small_one(vault, tmp_path, monkeypatch):
    rows = list(realistic_rows(400))
    changed = [{**row, "statement": row["statement"].replace(" is ", " is not ")} for row in rows]
    import_rows(vault, tmp_path / "rows.jsonl", rows + changed)

    def clashes():
        with vault.read() as tx:
            ids = random.Random(1).sample(tx.memories.all_ids(), 120)
            memories, comparer = tx.memories.get(ids), Comparer(tx)
            return [{one.id for one in comparer.clashing(memories[id_])} for id_ in ids]

    plain = clashes()
    monkeypatch.setattr(lookalikes, "LARGE", 0)
    assert clashes() == plain
    assert sum(map(bool, plain)) > 10


def test_a_large_vault_finds_a_clash_after_a_merge_or_under_nobody(vault, monkeypatch):
    monkeypatch.setattr(lookalikes, "LARGE", 0)
    add(vault, "The launch is on Monday", project="Cedar")
    add(vault, "The printer is booked", project="Birch")
    add(vault, "Ida Marsh lives in Oslo")
    add(vault, "Keeps bees", "Ida Marsh")
    merge_entities(vault, find_entity(vault, "Cedar").id, find_entity(vault, "Birch").id)

    for proposal in (
        Proposal("The launch is on Friday", project="Birch"),
        Proposal("Ida Marsh lives in Rome", EntityRef("Ida Marsh")),
    ):
        assert "say otherwise" in add_memory(vault, proposal).notice


def test_a_large_vault_finds_old_twins_by_name_and_recent_ones_without(vault, monkeypatch):
    monkeypatch.setattr(lookalikes, "LARGE", 0)
    monkeypatch.setattr(lookalikes, "LATEST", 3)
    old = add(vault, "The budget review needs a spreadsheet", project="Cedar")
    for number in range(5):
        add(vault, f"Budget review {number} has no spreadsheet", project="Birch")
    recent = add(vault, "The budget review needs a spreadsheet")

    with vault.read() as tx:
        draft = replace(tx.memories.get([old])[old], id="new")
        assert [one.id for one in Comparer(tx).possible_twins(draft, AllOf())] == [old, recent]
