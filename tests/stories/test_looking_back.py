"""What was true when, and dates that hold in every time zone."""

import time

import pytest

from tests.support.timed import Terminal, ids_in

AUCKLAND, LOS_ANGELES = "Pacific/Auckland", "America/Los_Angeles"


@pytest.fixture
def memlens(vault, monkeypatch):
    return Terminal(vault, monkeypatch)


@pytest.fixture
def travel_to(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("The zone cannot be changed here.")
    with monkeypatch.context() as patch:

        def travel_to(zone):
            patch.setenv("TZ", zone)
            time.tzset()
            assert time.timezone, "This computer does not know that zone."

        yield travel_to
    time.tzset()


def test_three_employers_in_turn(memlens):
    question = "Where does Ida work?"
    details = ("--person", "Ida", "--attribute", "employer", "--value", "Alder")
    jobs = [memlens.add("Ida works at Alder", *details, "--said-at", "2026-01-10")]
    for firm, day in (("Birch", "2026-04-01"), ("Cypress", "2026-09-01")):
        change = ("--value", firm, "--said-at", day, "--replaces", jobs[-1])
        jobs.append(memlens.add(f"Ida works at {firm}", *change))

    with memlens.agent() as agent:
        for day, job in zip(("2026-03-31", "2026-05-15", None), jobs, strict=True):
            then, option = ({"as_of": day}, ("--as-of", day)) if day else ({}, ())
            for answer in (
                agent.call("recall", query=question, **then),
                memlens("recall", question, *option),
            ):
                assert (answer["outcome"], ids_in(answer)) == ("confirmed", [job])
            assert memlens.ids("list", "--person", "Ida", *option) == [job]
    # All three were only told in October.
    assert memlens("recall", question, "--believed-at", "2026-05-15")["outcome"] == "not_found"

    for job in jobs:
        assert [one["id"] for one in memlens("show", job)["lineage"]] == jobs
        shown = memlens.text("show", job)
        assert "Alder  [superseded · from 10 Jan 2026 until 1 Apr 2026" in shown
        assert "Birch  [superseded · from 1 Apr 2026 until 1 Sep 2026" in shown
        assert "Cypress  [current · since 1 Sep 2026" in shown


def test_a_fact_keeps_its_date_and_its_last_instant_across_the_pacific(memlens, travel_to):
    travel_to(AUCKLAND)
    memlens.set_clock("2026-10-04T11:30Z")
    times = ("--said-at", "2026-10-05T00:30", "--expires", "2026-11-05T00:30")
    fact = memlens.add("The harbour office is on Quay Street", *times)
    with memlens.agent() as agent:
        undated = agent.call("remember", statement="The ferry leaves from pier four")["id"]
        memlens("approve", undated)

        # There it is still 4 October, and summer time ends before the fact does.
        travel_to(LOS_ANGELES)
        [heard] = agent.call("recall", query="harbour office")["memories"]
        assert heard["date"] == memlens("show", fact)["said_at"] == "2026-10-05T00:30:00+13:00"
        assert "Said         5 Oct 2026" in memlens.text("show", fact)
        assert "on 5 Nov 2026 at 00:30 UTC+13:00" in memlens.text("show", fact)
        assert "5 Oct 2026" in memlens.text("recall", "harbour office")
        assert "5 Oct 2026" in memlens.text("recall", "ferry")
        assert agent.call("recall", query="ferry")["memories"][0]["date"] == "2026-10-05"
        assert "Writer · 5 Oct 2026" in memlens.text("show", undated)

        for instant, held in (("2026-11-04T11:29:59Z", [fact]), ("2026-11-04T11:30Z", [])):
            for zone in (LOS_ANGELES, AUCKLAND):
                travel_to(zone)
                memlens.set_clock(instant)
                assert ids_in(agent.call("recall", query="harbour office")) == held
                assert memlens.ids("list") == [undated, *held]


@pytest.mark.parametrize(
    ("today", "last_day", "midnight"),
    [
        ("2026-10-05T12:00Z", "2026-11-01", "2026-11-02T00:00-08:00"),
        ("2027-02-05T12:00Z", "2027-03-14", "2027-03-15T00:00-07:00"),
    ],
    ids=["a day of 25 hours", "a day of 23 hours"],
)
def test_a_date_lasts_to_its_own_midnight_when_the_clocks_change(
    memlens, travel_to, today, last_day, midnight
):
    travel_to(LOS_ANGELES)
    memlens.set_clock(today)
    offset = midnight[-6:]
    fact = memlens.add("The pool is open late", "--expires", last_day)
    memlens.add("No dogs in the park", "--exception-until", "on the beach", last_day)
    noon = memlens("add", "Bins go out", "--expires", f"{last_day} 12:00", "--review")
    assert noon["expires"] == f"{last_day}T12:00:00{offset}"

    def holding(*then):
        [rule] = memlens("search", "dogs", *then)["memories"]
        return memlens.ids("search", "pool", *then), rule["exceptions"]

    memlens.set_clock(f"{last_day}T23:59:59{offset}")
    assert holding() == ([fact], ["on the beach"])
    memlens.set_clock(midnight)
    assert holding() == holding("--as-of", midnight[:10]) == ([], [])
    for option in ("--as-of", "--believed-at"):
        assert holding(option, last_day) == ([fact], ["on the beach"])
    assert memlens("show", fact)["valid_until"] == last_day
