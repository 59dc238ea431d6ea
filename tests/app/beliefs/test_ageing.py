from datetime import date

import pytest

from app.beliefs.ageing import Ending
from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import confirm, pin, retire, unpin
from app.beliefs.stages import close_project
from app.beliefs.undo import undo
from app.errors import MemlensError
from app.vocabulary import Certainty, Kind, SourceType
from tests.support.days import go_to
from tests.support.vaults import add, edit, pass_time, view


@pytest.fixture(autouse=True)
def _new_year(vault):
    go_to(vault, "2027-01-01")


@pytest.mark.parametrize(
    ("kind", "half_life", "review", "in_a_project"),
    [
        (Kind.FACT, 540, date(2028, 1, 1), Ending.PROJECT),
        (Kind.PREFERENCE, 730, date(2028, 1, 1), Ending.PROJECT),
        (Kind.CONSTRAINT, 730, date(2028, 1, 1), Ending.PROJECT),
        (Kind.DECISION, 730, date(2028, 1, 1), Ending.REVIEW),
        (Kind.OPEN_LOOP, 90, date(2027, 1, 31), Ending.PROJECT),
        (Kind.EPISODE, 365, date(2027, 6, 30), Ending.REVIEW),
    ],
)
def test_each_kind_fades_and_ends_in_its_own_way(vault, kind, half_life, review, in_a_project):
    personal = add(vault, "Rows on Sundays", kind=kind)
    filed = view(vault, add(vault, "Maps are folded", kind=kind, project="Cedar"))
    assert (view(vault, personal).ending, filed.ending) == (Ending.REVIEW, in_a_project)
    assert view(vault, personal).next_review == review
    is_reviewed = in_a_project is Ending.REVIEW or kind is Kind.OPEN_LOOP
    assert filed.next_review == (review if is_reviewed else None)
    pass_time(vault, days=half_life)
    assert (view(vault, personal).confidence, view(vault, personal).fading) == (0.475, False)
    pass_time(vault, days=half_life // 10)
    assert view(vault, personal).fading


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({"expires": date(2027, 5, 1), "milestone": "Draft", "pinned": True}, Ending.DATE),
        ({"milestone": "Draft", "pinned": True}, Ending.MILESTONE),
        ({"pinned": True}, Ending.PINNED),
    ],
)
def test_a_stated_end_or_a_pin_takes_the_place_of_a_review(vault, fields, ending):
    shown = view(vault, add(vault, "Maps are folded", project="Cedar", **fields))
    assert (shown.ending, shown.next_review) == (ending, None)


def test_one_that_outlives_its_project_is_reviewed_instead(vault):
    memory = add(vault, "Maps are folded", project="Cedar")
    close_project(vault, find_entity(vault, "Cedar").id, keep=[memory])
    assert view(vault, memory).next_review == date(2028, 1, 1)


def test_a_guess_is_not_fading_while_it_is_new(vault):
    guess = add(vault, "May like jazz", source_type=SourceType.INFERRED, said_at=date(2020, 1, 1))
    assert view(vault, guess).fading
    fresh = add(vault, "Might row", source_type=SourceType.INFERRED, certainty=Certainty.UNVERIFIED)
    assert (view(vault, fresh).confidence, view(vault, fresh).fading) == (0.36, False)


def test_still_true_renews_and_can_be_undone(vault):
    memory = add(vault, "Rows on Sundays", source_type=SourceType.OBSERVED)
    go_to(vault, "2029-01-01")
    faded = view(vault, memory)
    confirm(vault, [memory])
    shown = view(vault, memory)
    assert (shown.confidence, shown.fading, shown.next_review) == (0.95, False, date(2030, 1, 1))
    undo(vault)
    assert (view(vault, memory).confidence, faded.fading) == (faded.confidence, True)


@pytest.mark.parametrize(
    "release", [lambda v, m: unpin(v, [m]), lambda v, m: edit(v, m, pinned=False)]
)
def test_a_pinned_memory_starts_to_fade_only_when_it_is_released(vault, release):
    memory = add(vault, "Rows on Sundays")
    pin(vault, [memory])
    go_to(vault, "2037-01-01")
    assert view(vault, memory).confidence == 0.95
    release(vault, memory)
    assert view(vault, memory).confidence == 0.95
    pass_time(vault, days=540)
    assert view(vault, memory).confidence == 0.475


@pytest.mark.parametrize("action", [pin, confirm])
def test_only_a_current_memory_is_pinned_or_still_true(vault, action):
    memory = add(vault, "Rows on Sundays")
    retire(vault, [memory])
    with pytest.raises(MemlensError, match="must be current"):
        action(vault, [memory])
