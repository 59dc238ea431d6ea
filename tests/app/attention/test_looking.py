import pytest

from app.attention.items import Reason
from app.attention.looking import attention_counts, needs_a_look
from app.attention.reasons import why_it_is_old
from app.attention.settling import put_off
from app.beliefs.directory import find_entity
from app.beliefs.entities import rename_entity, retire_entity
from app.beliefs.lifecycle import confirm, mark_done, pin, retire
from app.beliefs.stages import close_project
from app.beliefs.undo import undo
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vocabulary import Kind
from tests.support.attention import conflict, duplicate, listed, old
from tests.support.vaults import add, pass_time, view


@pytest.mark.parametrize(
    ("days", "fields", "reason", "words"),
    [
        (360, {}, None, ""),
        (370, {}, Reason.DUE, "was due for a check on"),
        (370, {"project": "Cedar"}, Reason.UNTOUCHED, "for 12 months"),
        (800, {}, Reason.FADING, "for 2 years"),
        (800, {"pinned": True}, Reason.UNTOUCHED, "for 2 years"),
        (25, {"kind": Kind.OPEN_LOOP}, None, ""),
        (35, {"kind": Kind.OPEN_LOOP, "project": "Cedar"}, Reason.DUE, "open for 35 days"),
        (120, {"kind": Kind.OPEN_LOOP}, Reason.FADING, "for 3 months"),
    ],
)
def test_an_old_memory_is_listed_once(vault, days, fields, reason, words):
    memory_id = add(vault, "The boiler is old", **fields)
    assert listed(vault) == []
    pass_time(vault, days=days)
    assert [item.reason for item in needs_a_look(vault).items] == [reason] * bool(reason)
    if reason:
        assert words in why_it_is_old(reason, view(vault, memory_id), vault.clock())


@pytest.mark.parametrize("settle", [confirm, pin, retire, mark_done, put_off])
def test_settling_an_old_memory_takes_it_out_and_undo_brings_it_back(vault, settle):
    memory_id = old(vault, 200, "Ask for a quote", kind=Kind.OPEN_LOOP)
    assert listed(vault) == [(memory_id,)]
    settle(vault, [memory_id])
    assert listed(vault) == []
    undo(vault)
    assert listed(vault, Reason.FADING) == [(memory_id,)]


def test_what_was_put_off_comes_back(vault):
    memory_id = old(vault, 800, "The boiler is old")
    put_off(vault, [memory_id], days=3)
    pass_time(vault, days=2)
    assert listed(vault) == []
    pass_time(vault, days=2)
    assert listed(vault) == [(memory_id,)]


def test_a_changed_memory_or_project_is_judged_again(vault):
    memory_id = old(vault, 400, "The report is long", project="Cedar")
    assert listed(vault, Reason.UNTOUCHED) == [(memory_id,)]
    close_project(vault, find_entity(vault, "Cedar").id, keep=[memory_id])
    assert listed(vault, Reason.DUE) == [(memory_id,)]


def test_the_order_is_by_reason_and_then_the_oldest_first(vault):
    fading, faded = old(vault, 700, "Ida rows"), old(vault, 900, "The boiler is old")
    due = old(vault, 400, "Bo cycles")
    twins, rivals = duplicate(vault), conflict(vault)
    assert listed(vault) == [rivals, twins, (due,), (faded,), (fading,)]
    assert list(attention_counts(vault).values()) == [1, 1, 0, 1, 2, 0]


def test_what_was_forgotten_is_not_listed(vault):
    first, _ = conflict(vault)
    faded = old(vault, 800, "The boiler is old")
    assert len(listed(vault)) == 2
    assert forget(vault, Target((first, faded))).verified
    assert listed(vault) == []


def name_people(vault, *names, **fields):
    for number, name in enumerate(names):
        add(vault, f"Badge {number}", name, **fields)


@pytest.mark.parametrize(
    ("names", "suggested"),
    [
        (("Tomas Brandt", "Thomas Brandt"), 1),
        (("Tomas Brandt", "Tomas Bradnt"), 1),
        (("Zoë Müller", "Zoe Muller"), 1),
        (("Mira Okafor", "Mira"), 1),
        (("Roman", "Oman"), 0),
        (("Lab 204", "Lab 205"), 0),
        (("Laboratory 2045", "Laboratory 2046"), 0),
        (("Building A", "Building B"), 0),
        (("Sam Lee", "Sam Ortiz", "Sam"), 0),
        (("C", "C++"), 0),
        (("🙂", "🚀"), 0),
    ],
)
def test_similar_names(vault, names, suggested):
    name_people(vault, *names)
    assert len(listed(vault, Reason.NAMESAKE)) == suggested


def test_a_retired_namesake_still_makes_a_first_name_unclear(vault):
    name_people(vault, "Sam Lee", "Sam Ortiz", "Sam")
    retire_entity(vault, find_entity(vault, "Sam Lee").id)
    assert listed(vault, Reason.NAMESAKE) == []


def test_a_name_that_only_a_proposal_has_is_left_to_the_inbox(vault):
    name_people(vault, "Tomas Brandt")
    name_people(vault, "Thomas Brandt", review=True)
    assert listed(vault) == []


def test_renaming_changes_the_suggestions(vault):
    name_people(vault, "Tomas Brandt", "Ida Lind")
    assert listed(vault) == []
    rename_entity(vault, find_entity(vault, "Ida Lind").id, "Thomas Brandt")
    assert len(listed(vault, Reason.NAMESAKE)) == 1
