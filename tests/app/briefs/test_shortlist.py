"""A brief among more personal memories than it weighs."""

import random
from collections import Counter
from datetime import date

import pytest

from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import retire
from app.beliefs.names import OWNER_NAME
from app.briefs import shortlist
from app.briefs.compiling import BriefRequest, owners_brief
from app.vocabulary import Kind
from store.schema.of_beliefs import ORDINARY, SPECIAL
from store.tables.conditions import Readable
from tests.benchmarks.realistic import realistic_rows
from tests.support.vaults import add, import_rows, pass_time, sql


def weigh_few(monkeypatch, most):
    monkeypatch.setattr(shortlist, "ALL_UP_TO", 0)
    monkeypatch.setattr(shortlist, "MOST_EACH", most)


@pytest.mark.parametrize("topic", [None, "budget review"])
def test_a_projects_brief_and_all_counts_stay_the_same(vault, tmp_path, monkeypatch, topic):
    rows = list(realistic_rows(500))
    import_rows(vault, tmp_path / "rows.jsonl", rows)
    add(vault, "Likes short answers", OWNER_NAME, kind=Kind.PREFERENCE)
    project = find_entity(vault, next(row["project"] for row in rows if "project" in row))

    def briefs():
        request = BriefRequest(topic=topic)
        personal = owners_brief(vault, None, request)
        return owners_brief(vault, project.id, request), len(
            personal.memory_ids
        ) + personal.left_out.total

    plain = briefs()
    weigh_few(monkeypatch, 20)
    assert briefs() == plain


def test_old_memories_that_matter_are_still_weighed(vault, tmp_path, monkeypatch):
    pinned = add(vault, "Has the spare key", "Ida", pinned=True)
    own = add(vault, "Writes left-handed", OWNER_NAME)
    on_topic = add(vault, "Breeds axolotls", "Ida")
    passed_over = add(vault, "Owns a canoe", "Ida")
    home = {"person": "Tom", "attribute": "home"}
    import_rows(vault, tmp_path / "a.jsonl", [{"statement": "In Oslo", "value": "Oslo", **home}])
    pass_time(vault, days=1)
    import_rows(vault, tmp_path / "b.jsonl", [{"statement": "In Rome", "value": "Rome", **home}])
    weigh_few(monkeypatch, 1)

    made = owners_brief(vault, None, BriefRequest(topic="axolotls"))

    assert {pinned, own, on_topic} <= set(made.memory_ids)
    assert passed_over not in made.memory_ids
    assert made.left_out.for_room == {Kind.FACT: 1}
    assert "VERSUS" in made.text


def test_projects_are_counted_by_what_may_be_read_and_is_in_effect(vault):
    chance, expected = random.Random(1), Counter()
    for number in range(40):
        project = chance.choice(["Cedar", "Birch", "Alder"])
        fate = chance.choice(["plain", "pinned", "sensitive", "retired", "later"])
        fields = {fate: True} if fate in ("pinned", "sensitive") else {}
        if fate == "later":
            fields = {"valid_from": date(2999, 1, 1)}
        id_ = add(vault, f"Note {number}", project=project, **fields)
        if fate == "retired":
            retire(vault, [id_])
        if fate in ("plain", "pinned") and project != "Alder":
            expected[find_entity(vault, project).id] += 1

    with vault.read() as tx:
        reader = Readable(frozenset(expected), sensitive=False)
        assert tx.briefing.counts_by_project(reader, vault.clock()) == expected


def test_the_migration_words_its_indexes_as_the_queries_do(vault):
    for index, where in (
        ("ix_memories_special", SPECIAL),
        ("ix_memories_ordinary", f"project_id IS NULL AND {ORDINARY}"),
    ):
        # SQLite refuses an index that does not fit.
        query = f"SELECT count(*) FROM memories INDEXED BY {index} WHERE {where}"
        assert sql(vault, query) == [(0,)]
