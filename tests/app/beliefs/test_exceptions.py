"""An exception ends, and its rule goes on."""

from datetime import date

import pytest

from app.beliefs.then import Then
from app.beliefs.views import memory_views
from app.review.inbox import approve
from store.records import ExceptionCase
from tests.support.days import go_to
from tests.support.service import DirectAgent
from tests.support.vaults import add, statements, summary, view

RULE = "Reports use metric units"
FOR_NOW = ExceptionCase("the client edition shows both", date(2027, 3, 31))
FOR_GOOD = ExceptionCase("screens are in inches")


@pytest.fixture
def rule(vault):
    go_to(vault, "2027-03-01")
    return add(vault, RULE, project="Cedar", exceptions=(FOR_NOW, FOR_GOOD))


def test_it_lasts_through_its_last_day_in_summaries_and_views(vault, rule):
    go_to(vault, "2027-03-31")
    assert FOR_NOW.text in summary(vault, "Cedar")
    go_to(vault, "2027-04-01")
    assert summary(vault, "Cedar") == f"{RULE} (exception: {FOR_GOOD.text})."
    shown = view(vault, rule)
    assert (shown.exceptions, shown.exceptions_in_force) == ((FOR_NOW, FOR_GOOD), (FOR_GOOD,))
    [then] = memory_views(vault, [rule], Then(date(2027, 3, 31)))
    assert then.exceptions_in_force == (FOR_NOW, FOR_GOOD)


@pytest.mark.parametrize("until", [None, "2027-03-31"])
def test_no_echo_revives_it(vault, rule, until):
    go_to(vault, "2027-04-01")
    echo = {"project": "Cedar", "exception": FOR_NOW.text, "exception_until": until}
    assert DirectAgent(vault).remember(RULE, **echo)["status"] == "duplicate"
    assert statements(vault, status=None) == [RULE]


def test_with_a_new_end_it_is_proposed_again(vault, rule):
    go_to(vault, "2027-04-01")
    again = {"project": "Cedar", "exception": FOR_NOW.text, "exception_until": "2027-06-30"}
    card = DirectAgent(vault).remember(RULE, **again)["id"]
    assert FOR_NOW.text not in summary(vault, "Cedar")
    approve(vault, [card])
    assert summary(vault, "Cedar").count(FOR_NOW.text) == 1
    go_to(vault, "2027-07-01")
    assert view(vault, card).exceptions_in_force == (FOR_GOOD,)


def test_one_that_the_owner_makes_lasting_is_told_once(vault, rule):
    add(vault, RULE, project="Cedar", exceptions=(ExceptionCase(FOR_NOW.text),))
    for day in ("2027-03-02", "2027-04-01"):
        go_to(vault, day)
        assert summary(vault, "Cedar").count(FOR_NOW.text) == 1
