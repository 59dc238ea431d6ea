from dataclasses import replace
from itertools import islice, product

import pytest

from app.attention import settling
from app.attention.items import Reason
from app.beliefs.directory import directory, find_entity
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import retire
from app.beliefs.undo import next_step_number, undo
from app.beliefs.views import memory_views
from app.errors import MemlensError
from app.recall import Question, recall
from app.search.browse import Selection, browse
from app.vocabulary import Authority, ExceptionCase, Status
from tests.support.attention import conflict, duplicate, imported, launch, listed, retellings
from tests.support.vaults import add, edit, statements, view

WAYS = {
    "keep_one": settling.keep_one,
    "keep_the_other": lambda vault, one, other: settling.keep_one(vault, other, one),
    "neither": settling.keep_neither,
    "both": settling.keep_both,
    "new_project": lambda vault, *ids: settling.keep_both_in(vault, *ids, ("Heron", "Cedar")),
    "personal": lambda vault, *ids: settling.keep_both_in(vault, *ids, ("Cedar", None)),
}


def state(vault):
    """The items say which memories are disputed."""
    items = listed(vault)
    views = memory_views(vault, browse(vault, Selection(status=None)).ids)
    return items, [replace(one, revision=0, disputed=False) for one in views], directory(vault)


def answer(vault):
    found = recall(vault, Question("When is the launch?", project="Cedar"))
    return found.outcome, {memory.value for memory in found.memories}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("copies", [0, 4])
def test_each_way_ends_a_conflict_and_is_undone_exactly(vault, tmp_path, way, copies):
    pair = conflict(vault)
    if copies:
        imported(vault, tmp_path, retellings(copies))
    before = state(vault)
    assert pair in before[0]
    WAYS[way](vault, *pair)
    assert listed(vault, Reason.CONFLICT) == []
    undo(vault)
    items, *rest = state(vault)
    assert rest == list(before[1:])
    # A copy may stand in for the one that it repeats.
    assert any(pair[1] in ids for ids in items) if copies else items == before[0]


@pytest.mark.parametrize("settle", [settling.join, settling.keep_both])
def test_each_way_ends_a_duplicate_and_is_undone_exactly(vault, settle):
    pair = duplicate(vault, pinned=True)
    before = state(vault)
    assert before[0] == [pair]
    settle(vault, *pair)
    assert listed(vault) == []
    undo(vault)
    assert state(vault) == before


def test_keeping_one_links_the_two_and_ends_the_doubt(vault):
    first, second = conflict(vault)
    assert answer(vault)[0] == "conflict"
    settling.keep_one(vault, first, second)
    assert answer(vault) == ("confirmed", {"15 November"})
    loser = view(vault, second)
    assert (loser.status, loser.replaced_by_id) == (Status.SUPERSEDED, first)


def test_forty_copies_of_an_old_value_go_with_one_decision(vault, tmp_path):
    copies = imported(vault, tmp_path, retellings(40))
    new = launch(vault, 29)
    assert len(settling.side_by_side(vault, copies[0], new).copy_ids[0]) == 39
    assert len(settling.keep_one(vault, new, copies[0]).memory_ids) == 41
    assert (listed(vault), answer(vault)) == ([], ("confirmed", {"29 November"}))


def test_so_do_forty_spellings_without_a_named_value(vault, tmp_path):
    forms = product(
        ("The database is", "Database is", "Our database is", "The DB is"),
        ("Postgres", "PostgreSQL"),
        (" 16", "16", " v16", "-16", " version 16"),
    )
    rows = [{"statement": f"{lead} {name}{number}"} for lead, name, number in islice(forms, 40)]
    copies = imported(vault, tmp_path, rows)
    elsewhere = add(vault, "The database is Postgres 16", project="Heron")
    new = add(vault, "The database is Postgres 17")
    assert len(copies) > 30
    settling.keep_one(vault, new, copies[-1])
    assert set(browse(vault, Selection()).ids) == {new, elsewhere}


def test_neither_leaves_no_copy_to_be_believed(vault, tmp_path):
    pair = conflict(vault)
    imported(vault, tmp_path, retellings(3))
    settling.keep_neither(vault, *pair)
    assert statements(vault) == []


def test_a_copy_that_was_let_stand_stays(vault, tmp_path):
    first, second = conflict(vault)
    settling.keep_both(vault, first, second)
    [copy] = imported(vault, tmp_path, retellings(1))
    assert settling.keep_one(vault, second, copy).memory_ids == (second, copy)


@pytest.mark.parametrize("kept", [0, 1])
def test_many_values_are_asked_about_until_one_is_left(vault, kept):
    for day in range(1, 9):
        launch(vault, day)
    for _ in range(7):
        pair = listed(vault, Reason.CONFLICT)[0]
        settling.keep_one(vault, pair[kept], pair[1 - kept])
    assert (listed(vault), len(statements(vault))) == ([], 1)


@pytest.mark.parametrize("kept", [0, 1])
def test_many_duplicates_are_asked_about_until_one_is_left(vault, tmp_path, kept):
    imported(vault, tmp_path, retellings(5))
    for _ in range(4):
        pair = listed(vault, Reason.DUPLICATE)[0]
        settling.join(vault, pair[kept], pair[1 - kept])
    assert (listed(vault), len(statements(vault))) == ([], 1)


def test_joining_loses_no_exception_or_mark(vault):
    extras = {"exceptions": (ExceptionCase("not on holidays"),), "link": "notes/backups.md"}
    first, second = duplicate(vault, pinned=True, sensitive=True, **extras)
    settling.prefer(vault, first, second)
    kept = view(vault, first)
    assert (kept.exceptions, kept.link, kept.pinned, kept.sensitive) == (
        *extras.values(),
        *(True, True),
    )


def test_rewording_opens_again_what_was_let_stand(vault):
    pair = conflict(vault)
    settling.keep_both(vault, *pair)
    edit(vault, pair[1], statement="The launch is on 30 November", value="30 November")
    assert listed(vault) == [pair]


@pytest.mark.parametrize(("authority", "leads"), [(Authority.POLICY, 0), (Authority.DRAFT, 1)])
def test_the_side_with_more_weight_leads_meanwhile(vault, authority, leads):
    pair = conflict(vault)
    edit(vault, pair[0], authority=authority)
    assert settling.side_by_side(vault, *pair).leading_id == pair[leads]


def test_names_that_were_told_apart_or_merged_return_on_undo(vault):
    add(vault, "Rows", "Tomas Brandt")
    add(vault, "Cycles", "Thomas Brandt")
    [pair] = listed(vault)
    for settle in (settling.tell_apart, merge_entities):
        settle(vault, *pair)
        assert listed(vault) == []
        with pytest.raises(MemlensError, match="already"):
            settle(vault, *pair)
        undo(vault)
        assert listed(vault) == [pair]


def test_what_cannot_be_settled_is_refused_and_nothing_changes(vault):
    first, second = conflict(vault)
    other, gone = add(vault, "The boiler is old"), add(vault, "Ida rows")
    retire(vault, [gone])
    cedar = find_entity(vault, "Cedar").id
    before = state(vault), next_step_number(vault)
    for words, settle, *arguments in [
        ("one memory twice", settling.keep_one, first, first),
        ("retired, not current", settling.keep_neither, first, gone),
        ("no memory", settling.join, first, "zzzz"),
        ("neither disagree", settling.keep_both, first, other),
        ("different projects", settling.keep_both_in, first, second, ("Cedar", "cedar")),
        ("different projects", settling.keep_both_in, first, second, ("Heron", "HERON")),
        ("different projects", settling.keep_both_in, first, second, (None, None)),
        ("one of the two", settling.kept_first, other, (first, second)),
        ("one and the same", settling.tell_apart, cedar, cedar),
    ]:
        with pytest.raises(MemlensError, match=words):
            settle(vault, *arguments)
    assert (state(vault), next_step_number(vault)) == before
