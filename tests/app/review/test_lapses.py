import pytest

from app.beliefs.lifecycle import reinstate
from app.review.inbox import approve, inbox_counts, reject, snooze
from app.review.lapses import erase_lapsed, mark_seen
from app.vault import unlock_vault
from tests.support.service import DirectAgent
from tests.support.vaults import PASSPHRASE, add, decrypted_bytes, pass_time, statements


def left_after(vault, days):
    pass_time(vault, days=days)
    erase_lapsed(vault)
    return len(statements(vault, status=None))


@pytest.fixture
def allergy(vault):
    return DirectAgent(vault).remember("I am allergic to walnuts")["id"]


def test_an_unseen_health_detail_is_erased_after_sixty_days_and_that_is_reported(vault, allergy):
    assert b"walnuts" in decrypted_bytes(vault)
    assert (left_after(vault, 59), left_after(vault, 1)) == (1, 0)
    assert b"walnut" not in decrypted_bytes(vault)
    assert inbox_counts(vault).lapsed_this_month == 1


def test_the_week_counts_from_the_first_look(vault, allergy):
    pass_time(vault, days=58)
    mark_seen(vault, [allergy])
    assert left_after(vault, 6) == 1
    mark_seen(vault, [allergy])
    assert left_after(vault, 1) == 0


def test_a_rejected_one_goes_too(vault, allergy):
    reject(vault, [allergy])
    assert (left_after(vault, 6), left_after(vault, 1)) == (1, 0)


def test_a_snoozed_one_comes_back_before_it_goes(vault, allergy):
    mark_seen(vault, [allergy])
    snooze(vault, [allergy], days=10)
    assert (left_after(vault, 16), left_after(vault, 1)) == (1, 0)


def test_approved_and_ordinary_ones_never_lapse(vault, allergy):
    approve(vault, [allergy])
    add(vault, "The safe is in the attic", review=True, sensitive=True)
    DirectAgent(vault, "Other").remember("Owns a canoe", person="Jonas")
    assert left_after(vault, 400) == 3


def test_what_is_set_aside_can_be_had_back_for_thirty_days(vault):
    agent = DirectAgent(vault)
    wanted = agent.remember("Now running the tests")["id"]
    agent.remember("Quentin is tired today", person="Quentin")
    assert left_after(vault, 29) == 2
    reinstate(vault, [wanted])
    pass_time(vault, days=1)
    with unlock_vault(vault.folder.path, PASSPHRASE, clock=vault.clock):
        assert statements(vault, status=None) == ["Now running the tests"]
    assert b"quentin" not in decrypted_bytes(vault)
    assert inbox_counts(vault).lapsed_this_month == 0
