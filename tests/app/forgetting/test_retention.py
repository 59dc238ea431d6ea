from datetime import date, timedelta

import pytest

from app.beliefs.detail import memory_detail
from app.beliefs.lifecycle import expire_due, reinstate, retire
from app.errors import InvalidInputError
from app.forgetting.receipts import read_saved_receipt, receipts, save_receipt
from app.forgetting.retention import (
    Overdue,
    apply_retention,
    apply_retention_daily,
    overdue,
    retention,
    set_retention,
)
from app.review.inbox import approve
from app.vault import unlock_vault
from app.vocabulary import Status
from store.locks import file_lock
from store.records import ExceptionCase
from tests.support.days import go_to
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, edit, statements

RULE = "Reports use metric units"


@pytest.fixture(autouse=True)
def _six_months(vault):
    go_to(vault, "2027-01-01")
    set_retention(vault, {Status.RETIRED: 6, Status.SUPERSEDED: 6})


def retired(vault, statement, **fields):
    memory = add(vault, statement, **fields)
    retire(vault, [memory])
    return memory


def test_what_is_past_its_limit_is_erased_with_a_receipt(vault, tmp_path):
    old = retired(vault, "Collects harmonicas", quote="I bought another zydeco one")
    kept = [
        add(vault, "Rows on Sundays"),
        add(vault, "The lift is out", expires=date(2027, 1, 2)),
        add(vault, "Waits for a word", review=True),
    ]
    go_to(vault, "2027-01-03")
    expire_due(vault)
    kept.append(retired(vault, "Owns a canoe"))
    go_to(vault, "2027-06-30")
    assert (apply_retention(vault), receipts(vault)) == (None, [])
    go_to(vault, "2027-07-02")
    assert overdue(vault) == Overdue((old,), 0)
    assert set(overdue(vault, {Status.EXPIRED: 1, Status.RETIRED: None}).ids) == {kept[1]}
    histories = [memory_detail(vault, one).history for one in kept]
    receipt = apply_retention(vault)
    assert (receipt.verified, receipt.what) == (True, "1 memory older than your limit")
    assert [memory_detail(vault, one).history for one in kept] == histories
    pages = decrypted_bytes(vault)
    assert (b"harmonica" in pages, b"zydeco" in pages, b"canoe" in pages) == (False, False, True)
    save_receipt(vault, receipt, tmp_path / "receipt.json")
    assert read_saved_receipt(vault, tmp_path / "receipt.json").by_retention


def test_reinstating_starts_the_time_again(vault):
    memory = retired(vault, "Collects harmonicas")
    go_to(vault, "2027-12-01")
    reinstate(vault, [memory])
    retire(vault, [memory])
    assert overdue(vault) == Overdue((), 0)


def grown_and_reworded(vault, old):
    card = DirectAgent(vault).remember(RULE, exception="the client edition shows both")["id"]
    approve(vault, [card])
    edit(vault, card, statement="Measures are SI")
    return card


def once_worded_alike(vault, old):
    new = add(vault, RULE, project="Cedar", replaces=old)
    edit(vault, new, statement="Measures are SI")
    return new


def extended(vault, old):
    return add(vault, f"{RULE} and ISO dates", replaces=old, quote=f"{RULE}, remember")


def once_with_its_exception(vault, old):
    cases = (ExceptionCase("screens are given in inches"),)
    edit(vault, old, exceptions=cases)
    new = add(vault, "Measures are SI", replaces=old, exceptions=cases)
    edit(vault, new, exceptions=())
    return new


@pytest.mark.parametrize(
    "succeed", [grown_and_reworded, once_worded_alike, extended, once_with_its_exception]
)
def test_one_whose_erasure_would_touch_a_current_rule_is_held_back(vault, succeed):
    successor = succeed(vault, add(vault, RULE))
    other = retired(vault, "Collects harmonicas")
    go_to(vault, "2028-01-01")
    assert overdue(vault) == Overdue((other,), held_back=1)
    before = memory_detail(vault, successor)
    assert apply_retention(vault).headline == "No copy is left in this vault"
    assert memory_detail(vault, successor) == before


def test_one_that_is_held_back_holds_back_its_own_copies(vault):
    first = retired(vault, "Collects harmonicas")
    edit(vault, retired(vault, "Collects harmonicas"), statement=RULE)
    add(vault, f"{RULE} and ISO dates")
    go_to(vault, "2028-01-01")
    assert overdue(vault) == Overdue((), held_back=2)
    assert apply_retention(vault) is None
    assert memory_detail(vault, first).memory.statement == "Collects harmonicas"


def test_it_runs_by_itself_once_a_day_and_at_unlock(vault):
    retired(vault, "Collects harmonicas")
    go_to(vault, "2027-07-01")
    morning = vault.clock() - timedelta(hours=2)
    vault.clock = lambda: morning
    assert apply_retention_daily(vault) is None
    vault.clock = lambda: morning + timedelta(hours=8)
    assert overdue(vault).ids
    assert apply_retention_daily(vault) is None
    go_to(vault, "2027-07-03")
    vault.close()
    with unlock_vault(vault.folder.path, PASSPHRASE, clock=vault.clock) as opened:
        assert [(one.verified, one.by_retention) for one in receipts(opened)] == [(True, True)]
        assert statements(opened, status=None) == []


def test_the_daily_run_gives_way_to_another_erasure(vault):
    retired(vault, "Collects harmonicas")
    go_to(vault, "2028-01-01")
    with file_lock(vault.folder.erasure_lock, shared=False, wait_seconds=0, busy=""):
        assert apply_retention_daily(vault) is None
    assert apply_retention_daily(vault).memories == 1


@pytest.mark.parametrize(
    "wrong", [{Status.CURRENT: 6}, {Status.RETIRED: 0}, {Status.RETIRED: 1201}]
)
def test_a_limit_that_makes_no_sense_changes_nothing(vault, wrong):
    with pytest.raises(InvalidInputError, match="limit"):
        set_retention(vault, {Status.EXPIRED: 3} | wrong)
    set_retention(vault, {Status.SUPERSEDED: None})
    assert retention(vault) == {Status.EXPIRED: None, Status.RETIRED: 6, Status.SUPERSEDED: None}
