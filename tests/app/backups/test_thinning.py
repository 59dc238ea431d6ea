from datetime import UTC, datetime, timedelta
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from app.backups.thinning import surplus
from store.backups import Backup, Occasion

START = datetime(2030, 1, 2, 9, tzinfo=UTC)


def on(day, occasion=Occasion.AUTOMATIC):
    return Backup(Path(f"{day}-{occasion}"), START + timedelta(days=day), occasion)


def kept(backups, day, days=30):
    going = surplus(backups, START + timedelta(days=day), days)
    return [one for one in backups if one not in going]


def test_daily_use_keeps_few_and_always_one_of_last_week():
    backups = []
    for day in range(400):
        backups = kept([*backups, on(day)], day)
        ages = [day - (one.taken_at - START).days for one in backups]
        assert len(backups) <= 8
        assert max(ages) <= 30
        assert day < 7 or any(7 <= age < 14 for age in ages)


def test_a_year_is_kept_by_the_month():
    backups = []
    for day in range(500):
        backups = kept([*backups, on(day)], day, days=365)
    assert len(backups) <= 21
    assert len({(one.taken_at.year, one.taken_at.month) for one in backups}) >= 12


def test_what_the_owner_asked_for_is_not_thinned_but_ages_out():
    backups = [on(day, Occasion.MANUAL) for day in range(10)]
    assert kept(backups, 30) == backups
    assert kept(backups, 35) == backups[5:]


def test_one_that_a_wrong_clock_dated_ahead_goes_once_there_are_others():
    assert on(900) in kept([on(0), on(1), on(900)], 2)
    assert on(900) not in kept([on(0), on(1), on(2), on(900)], 2)


@given(st.sets(st.integers(0, 200), max_size=30), st.integers(-9000, 9000), st.integers(1, 400))
def test_no_clock_takes_the_last_three_and_a_second_pass_takes_nothing(taken, today, days):
    backups = [on(day) for day in sorted(taken)]
    left = kept(backups, today, days)
    assert len(left) >= min(3, len(backups))
    assert today < 200 or left[-3:] == backups[-3:]
    assert kept(left, today, days) == left
