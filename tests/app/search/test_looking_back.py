"""What was true on a day, and what was believed on it."""

from datetime import date, datetime
from functools import partial

import pytest

from app.beliefs.detail import memory_detail
from app.beliefs.lifecycle import expire_due, mark_done, reinstate, retire
from app.beliefs.then import Then
from app.beliefs.undo import undo
from app.errors import InvalidInputError
from app.exchange.export import export_vault
from app.exchange.importing import ImportOptions, import_file, load_file
from app.review.inbox import approve
from app.vocabulary import Status
from tests.support.days import go_to, listed_on
from tests.support.vaults import add, edit, view

true_on = listed_on
believed_on = partial(listed_on, believed=True)


@pytest.fixture
def jobs(vault):
    """The move to Birch in March was learnt only in June."""
    go_to(vault, "2027-02-01")
    acme = add(vault, "Works at Acme", "Mira", said_at=date(2027, 1, 1))
    go_to(vault, "2027-06-01")
    birch = add(vault, "Works at Birch", "Mira", said_at=date(2027, 3, 1), replaces=acme)
    go_to(vault, "2027-09-01")
    return acme, birch


@pytest.mark.parametrize(
    ("day", "true", "believed"),
    [
        ("2026-12-31", [], []),
        ("2027-01-01", ["Works at Acme"], []),
        ("2027-02-28", ["Works at Acme"], ["Works at Acme"]),
        ("2027-03-01", ["Works at Birch"], ["Works at Acme"]),
        ("2027-06-01", ["Works at Birch"], ["Works at Birch"]),
    ],
)
def test_a_backdated_correction_changes_what_was_true_alone(vault, jobs, day, true, believed):
    assert (true_on(vault, day), believed_on(vault, day)) == (true, believed)


def test_redating_a_correction_moves_the_end_of_what_it_replaced(vault, jobs):
    acme, birch = jobs
    edit(vault, birch, said_at=date(2027, 5, 1))
    assert true_on(vault, "2027-04-30") == ["Works at Acme"]
    assert true_on(vault, "2027-05-01") == ["Works at Birch"]
    assert memory_detail(vault, acme).history[-1].changed == ("last day",)
    edit(vault, birch, said_at=None)
    assert true_on(vault, "2027-05-31") == ["Works at Acme"]
    undo(vault)
    undo(vault)
    assert true_on(vault, "2027-04-30") == ["Works at Birch"]


def test_a_correction_dated_before_the_last_one_cuts_short_both(vault, jobs):
    add(vault, "Works at Cobalt", "Mira", said_at=date(2027, 2, 1), replaces=jobs[1])
    assert true_on(vault, "2027-01-31") == ["Works at Acme"]
    assert true_on(vault, "2027-02-15") == true_on(vault, "2027-04-01") == ["Works at Cobalt"]
    undo(vault)
    assert true_on(vault, "2027-02-15") == ["Works at Acme"]


def test_a_correction_from_the_last_day_of_the_old_one_has_that_day_to_itself(vault):
    go_to(vault, "2027-02-01")
    old = add(vault, "Parks in the yard", expires=date(2027, 3, 1))
    add(vault, "Parks underground", said_at=date(2027, 3, 1), replaces=old)
    assert true_on(vault, "2027-03-01") == ["Parks underground"]


def test_undated_memories_count_from_when_they_were_stored(vault):
    go_to(vault, "2027-02-01")
    tea = add(vault, "Drinks tea")
    go_to(vault, "2027-03-01")
    add(vault, "Drinks cocoa", replaces=tea)
    add(vault, "Had a desk upstairs", expires=date(2026, 6, 30))
    assert true_on(vault, "2026-06-30") == ["Had a desk upstairs"]
    assert true_on(vault, "2027-01-31") == believed_on(vault, "2026-06-30") == []
    assert true_on(vault, "2027-02-28") == ["Drinks tea"]
    assert true_on(vault, "2027-03-01") == ["Drinks cocoa"]


def test_a_retired_memory_was_believed_but_one_that_is_done_was_also_true(vault):
    go_to(vault, "2027-02-01")
    mistake, task = add(vault, "Owns a canoe"), add(vault, "Paint the shed")
    go_to(vault, "2027-03-01")
    retire(vault, [mistake])
    mark_done(vault, [task])
    both = ["Owns a canoe", "Paint the shed"]
    assert true_on(vault, "2027-02-15") == ["Paint the shed"]
    assert believed_on(vault, "2027-02-15") == true_on(vault, "2027-02-15", status=None) == both
    assert true_on(vault, "2027-02-15", status=Status.RETIRED) == ["Owns a canoe"]
    go_to(vault, "2027-04-01")
    reinstate(vault, [mistake])
    assert true_on(vault, "2027-03-15") == ["Owns a canoe"]
    assert believed_on(vault, "2027-03-15") == []


def test_what_was_believed_has_the_words_of_the_time_and_outlasts_undo(vault):
    go_to(vault, "2027-02-01")
    memory = add(vault, "Plays the oboe", review=True)
    go_to(vault, "2027-03-01")
    approve(vault, [memory])
    go_to(vault, "2027-04-01")
    edit(vault, memory, statement="Plays the bassoon")
    go_to(vault, "2027-05-01")
    undo(vault)
    assert [believed_on(vault, f"2027-0{month}-15") for month in (2, 3, 4, 5)] == [
        *([], ["Plays the oboe"], ["Plays the bassoon"], ["Plays the oboe"])
    ]
    assert true_on(vault, "2027-04-15") == ["Plays the oboe"]


@pytest.mark.parametrize("look", [true_on, believed_on], ids=["true", "believed"])
def test_an_end_date_counts_though_the_vault_was_locked_then(vault, look):
    go_to(vault, "2027-02-01")
    add(vault, "The lift is out", expires=date(2027, 2, 10))
    go_to(vault, "2027-05-01")
    for _ in range(2):
        assert (look(vault, "2027-02-10"), look(vault, "2027-02-11")) == (["The lift is out"], [])
        expire_due(vault)


def test_both_times_and_the_successor_come_through_an_export(vault, jobs, open_new_vault, tmp_path):
    export_vault(vault, tmp_path / "all.json")
    copy = open_new_vault()
    go_to(copy, "2028-01-01")
    import_file(copy, load_file(tmp_path / "all.json"), ImportOptions())
    assert view(copy, jobs[0]).replaced_by_id == jobs[1]
    assert true_on(copy, "2027-04-01") == ["Works at Birch"]
    assert believed_on(copy, "2027-04-01") == ["Works at Acme"]


def test_today_means_now_and_the_two_times_cannot_be_mixed():
    now = datetime(2027, 3, 1, 9).astimezone()
    assert Then(date(2027, 3, 1)).instant(now) == now
    with pytest.raises(InvalidInputError, match="not both"):
        Then.of(date(2027, 1, 1), date(2027, 1, 2))
