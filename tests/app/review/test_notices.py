from datetime import UTC, datetime, timedelta

import pytest

from app.review.inbox import approve, snooze
from app.review.notices import Frequency, notice_due
from tests.support.service import DirectAgent
from tests.support.vaults import add, pass_time


@pytest.fixture
def agent(vault):
    vault.clock = lambda: datetime(2026, 3, 2, 9, tzinfo=UTC)
    return DirectAgent(vault)


def propose(agent, number):
    reply = agent.remember(f"Crate {number} is kept in the loft")
    assert reply["status"] == "pending"
    return reply["id"]


def settled(vault, last=None, frequency=Frequency.DAILY):
    pass_time(vault, seconds=5)
    return notice_due(vault, frequency, last)


def test_a_burst_gives_one_notice_once_it_has_settled(vault, agent):
    for number in range(6):
        propose(agent, number)
        pass_time(vault, seconds=3)
        assert notice_due(vault, Frequency.DAILY, None) is None
    notice = settled(vault)
    assert notice.text == "6 proposals wait for you"
    assert settled(vault, notice.at) is None


def test_a_stream_that_never_settles_is_told_of_all_the_same(vault, agent):
    propose(agent, 1)
    pass_time(vault, minutes=5)
    propose(agent, 2)
    assert notice_due(vault, Frequency.DAILY, None).proposals == 2


@pytest.mark.parametrize(("frequency", "days"), [(Frequency.DAILY, 1), (Frequency.WEEKLY, 7)])
def test_the_next_one_waits_for_its_turn(vault, agent, frequency, days):
    propose(agent, 1)
    first = settled(vault, None, frequency)
    assert first.text == "1 proposal waits for you"
    pass_time(vault, minutes=1)
    propose(agent, 2)
    pass_time(vault, days=days, minutes=-2)
    assert settled(vault, first.at, frequency) is None
    pass_time(vault, minutes=1)
    assert settled(vault, first.at, frequency).proposals == 2


def test_never_is_never(vault, agent):
    propose(agent, 1)
    assert settled(vault, None, Frequency.NEVER) is None
    assert settled(vault)


def test_what_was_told_of_or_is_said_again_is_not_new(vault, agent):
    propose(agent, 1)
    first = settled(vault)
    pass_time(vault, days=2)
    DirectAgent(vault, "Other").remember("Crate 1 is kept in the loft")
    assert settled(vault, first.at) is None


def test_only_what_an_agent_sent_and_still_waits_brings_a_notice(vault, agent):
    add(vault, "The ferry leaves at six", review=True)
    approve(vault, [propose(agent, 1)])
    snooze(vault, [propose(agent, 2)])
    assert agent.remember("HEARTBEAT_OK")["status"] == "set_aside"
    assert settled(vault) is None


def test_requests_count_too(vault, agent):
    memory_id = add(vault, "The ferry leaves at six")
    agent.call("request_change", id=memory_id, action="retire", reason="It no longer runs")
    assert settled(vault).text == "1 request waits for you"
    propose(agent, 1)
    assert settled(vault).text == "1 proposal and 1 request wait for you"


def test_a_clock_that_was_set_back_does_not_silence_it(vault, agent):
    propose(agent, 1)
    assert settled(vault, vault.clock() + timedelta(days=400))
