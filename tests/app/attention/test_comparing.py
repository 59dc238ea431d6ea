import pytest

from app.attention import comparing
from app.attention.comparing import Arrivals, compare_few, compare_new
from app.attention.items import Reason
from app.attention.looking import needs_a_look
from app.attention.settling import keep_both
from app.beliefs.directory import find_entity
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import reinstate, retire
from app.errors import CancelledError
from app.progress import Progress
from app.vault import vault_version
from app.vocabulary import Certainty
from tests.support.attention import conflict, duplicate, imported, launch, listed
from tests.support.vaults import add, at_stage, edit


def reasons(vault):
    compare_few(vault)
    return [item.reason for item in needs_a_look(vault).items]


def notes(count):
    return [{"statement": f"Note {n}", "person": f"Person {n}"} for n in range(count)]


@pytest.mark.parametrize(
    ("one", "other", "found"),
    [
        ("The database is Postgres 16", "The database is Postgres 17", [Reason.CONFLICT]),
        ("Mira loves sushi", "Mira hates sushi", [Reason.CONFLICT]),
        ("The database is Postgres 16", "the database is postgres16", [Reason.DUPLICATE]),
        ("Backups run every night", "Database backups run every night", [Reason.DUPLICATE]),
        ("Backups run every night", "Backups never run every night", [Reason.CONFLICT]),
        ("The team meets in the lab weekly", "The team meets in Lab 204 weekly", []),
        ("Mira rows on Sundays", "The boiler is old", []),
    ],
)
def test_what_an_import_brings_is_compared(vault, tmp_path, one, other, found):
    imported(vault, tmp_path, [{"statement": one}, {"statement": other}])
    assert reasons(vault) == found
    assert needs_a_look(vault).uncompared == 0


@pytest.mark.parametrize("apart", [{"project": "Heron"}, {"certainty": Certainty.PROPOSED}])
def test_another_scope_or_certainty_makes_no_duplicate(vault, apart):
    duplicate(vault, **apart)
    assert listed(vault) == []


def test_an_edit_raises_a_conflict_and_another_ends_it(vault):
    first, second = add(vault, "The database is Postgres 16"), add(vault, "The boiler is old")
    assert listed(vault) == []
    edit(vault, second, statement="The database is Postgres 17")
    assert listed(vault, Reason.CONFLICT) == [(first, second)]
    edit(vault, second, statement="The boiler is new")
    assert needs_a_look(vault).items == ()
    assert listed(vault) == []


def test_reinstating_raises_a_conflict(vault):
    first = launch(vault, 15)
    retire(vault, [first])
    second = launch(vault, 29)
    assert listed(vault) == []
    reinstate(vault, [first])
    assert listed(vault) == [(first, second)]


@pytest.mark.parametrize("field", ["person", "project"])
def test_a_merge_raises_a_conflict(vault, field):
    first = add(vault, "The database is Postgres 16", **{field: "Ida"})
    second = add(vault, "The database is Postgres 17", **{field: "Bo"})
    assert listed(vault) == []
    merge_entities(vault, find_entity(vault, "Ida").id, find_entity(vault, "Bo").id)
    assert listed(vault) == [(first, second)]


def test_the_same_words_about_many_others_hide_no_conflict(vault, tmp_path):
    rows = [
        {"statement": "The database is Postgres 16", "person": f"Person {n}"} for n in range(20)
    ]
    imported(
        vault, tmp_path, [*rows, {"statement": "The database is Postgres 17", "person": "Person 7"}]
    )
    assert reasons(vault) == [Reason.CONFLICT]


def test_what_waits_in_the_inbox_is_not_listed(vault):
    launch(vault, 15)
    launch(vault, 29, review=True)
    assert listed(vault) == []


def test_pairs_that_were_let_stand_do_not_hide_others(vault, tmp_path):
    rows = [{"statement": f"Day {n}", "attribute": "launch", "value": f"{n}"} for n in range(6)]
    imported(vault, tmp_path, rows)
    asked = set()
    for _ in range(20):
        if pairs := listed(vault, Reason.CONFLICT):
            asked.add(pairs[0])
            keep_both(vault, *pairs[0])
    assert len(asked) == 15


def test_a_large_import_waits_while_later_changes_are_compared(vault, tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "FEW", 10)
    imported(vault, tmp_path, notes(20))
    arrivals = Arrivals(vault)
    assert [arrivals.compare_few() for _ in range(3)] == [5, 0, 0]
    pair = conflict(vault)
    assert [arrivals.compare_few() for _ in range(2)] == [2, 0]
    look = needs_a_look(vault)
    assert ([item.ids for item in look.items], look.uncompared) == ([pair], 15)
    assert compare_new(vault) == 15


def test_cancelling_keeps_what_was_done(vault, tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "_BATCH", 2)
    imported(vault, tmp_path, notes(6))
    progress = Progress(lambda _, done, total: done == 3 and progress.cancel())
    with pytest.raises(CancelledError):
        compare_new(vault, progress)
    assert needs_a_look(vault).uncompared == 2


def test_a_memory_edited_while_it_is_compared_is_compared_again(vault):
    first, second = duplicate(vault)
    reword = at_stage("Comparing memories", lambda _: edit(vault, second, statement="Ida rows"))
    compare_new(vault, reword)
    look = needs_a_look(vault)
    assert (look.items, look.uncompared) == ((), 2)
    assert first not in sum(listed(vault), ())


def test_windows_are_told_only_when_something_was_found(vault):
    add(vault, "The boiler is old")
    before = vault_version(vault)
    assert (compare_few(vault), vault_version(vault)) == (1, before)
    duplicate(vault)
    before = vault_version(vault)
    compare_few(vault)
    assert vault_version(vault).changes > before.changes
