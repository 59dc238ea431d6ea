"""A clock that is set back, or leaps ahead and returns."""

from datetime import timedelta

import pytest

from app.activity.chain import check_chain
from app.backups.listing import list_backups
from app.backups.making import back_up, back_up_if_due
from app.beliefs.detail import memory_detail
from app.beliefs.lifecycle import reinstate, retire
from app.beliefs.undo import undo
from app.doctor.examining import examine_open
from app.doctor.findings import State
from app.forgetting.erase import forget
from app.forgetting.receipts import receipts
from app.forgetting.retention import set_retention
from app.forgetting.target import Target
from app.vault import system_clock, unlock_vault
from app.vocabulary import Status
from tests.support.commands import run
from tests.support.harm import codes
from tests.support.talks import import_talks, talk, texts
from tests.support.vaults import (
    PASSPHRASE,
    add,
    at_stage,
    edit,
    pass_time,
    sql,
    statements,
    view,
)


def test_the_doctor_notices_a_clock_behind_the_last_write(vault):
    add(vault, "Ida keeps bees")
    pass_time(vault, minutes=-2)
    assert examine_open(vault).ok
    pass_time(vault, days=-400)
    assert codes(examine_open(vault)) == ["clock_behind"]
    add(vault, "Bo rows")
    assert "clock_was_ahead" in codes(examine_open(vault), State.WARNING)


def test_history_and_undo_keep_their_order(vault):
    id_ = add(vault, "Ida has 1 hive", "Ida")
    for hives in (2, 3):
        pass_time(vault, days=-400)
        edit(vault, id_, statement=f"Ida has {hives} hives")

    assert statements(vault) == ["Ida has 3 hives"]
    history = [step.statement for step in memory_detail(vault, id_).history]
    assert history == ["Ida has 1 hive", "Ida has 2 hives", "Ida has 3 hives"]
    undo(vault)
    assert statements(vault) == ["Ida has 2 hives"]
    undo(vault)
    assert statements(vault) == ["Ida has 1 hive"]
    assert check_chain(vault).ok


def test_what_was_saved_before_the_clock_went_back_is_still_found(vault):
    pass_time(vault, days=400)
    add(vault, "Ida keeps bees", "Ida")
    assert [m["statement"] for m in run(vault, "list").json["memories"]] == ["Ida keeps bees"]
    assert run(vault, "recall", "Does Ida keep bees?").json["memories"]


def test_a_leftover_is_not_excused_as_a_later_write(vault):
    other, secret = add(vault, "Ida keeps bees"), add(vault, "Bo hides marzipan")
    pass_time(vault, days=-400)
    leave = "UPDATE memories SET attribute = 'Bo hides marzipan' WHERE id = ?"
    planting = at_stage("Clearing old pages from the files", lambda _: sql(vault, leave, other))

    assert not forget(vault, Target((secret,)), planting).verified


def test_receipts_keep_their_order(vault):
    for statement in ("Bo hides marzipan", "Ida fears geese"):
        id_ = add(vault, statement)
        pass_time(vault, days=-400)
        assert forget(vault, Target((id_,))).verified
    assert [receipt.number for receipt in receipts(vault)] == [2, 1]


@pytest.fixture
def perishable(vault):
    """Something of each kind that time alone ends. Returns a look at what is left."""
    ending = add(vault, "The pass is valid", expires=vault.clock().date() + timedelta(days=90))
    retire(vault, [add(vault, "Bo rowed")])
    set_retention(vault, {Status.RETIRED: 12})
    import_talks(vault, talk("t", "The harbour froze early."))
    for _ in range(5):
        back_up(vault)

    def left():
        memories = sql(vault, "SELECT count(*) FROM memories")[0][0]
        backups = len(list_backups(vault.folder.path)) >= 5
        return view(vault, ending).status, memories, len(texts(vault)), backups

    return left


def unlock_after(vault, days):
    def clock():
        return system_clock() + timedelta(days=days)

    later = unlock_vault(vault.folder.path, PASSPHRASE, clock=clock)
    back_up_if_due(later)
    return later


def test_a_leap_of_years_ends_and_erases_nothing(vault, perishable):
    before = perishable()
    with unlock_after(vault, 3650) as later:
        add(later, "Quinces ripen late")
        assert "clock_leapt" in codes(examine_open(later), State.WARNING)
    unlock_after(vault, 3652).close()
    unlock_after(vault, 0).close()
    assert perishable() == (Status.CURRENT, before[1] + 1, 1, True)


def test_if_the_years_have_really_passed_it_only_waits_a_week(vault, perishable):
    before = perishable()
    with unlock_after(vault, 3650) as later:
        add(later, "Quinces ripen late")
    unlock_after(vault, 3658).close()
    assert perishable() == (Status.EXPIRED, before[1], 0, False)


def test_what_a_shorter_leap_expired_can_be_reinstated(vault):
    ending = add(vault, "The pass is valid", expires=vault.clock().date() + timedelta(days=90))
    unlock_after(vault, 400).close()
    assert view(vault, ending).status is Status.EXPIRED
    reinstate(vault, [ending])
    assert statements(vault) == ["The pass is valid"]
