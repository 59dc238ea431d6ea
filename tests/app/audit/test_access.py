import random

import pytest

from app.agents.protocol import NotAllowedError
from app.agents.registry import Access, pause_agent, revoke_agent, set_access
from app.agents.sharing import share_memories
from app.audit.auditing import take_survey
from app.beliefs.lifecycle import mark_done, retire
from tests.support.audits import findings
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, pass_time


def reach(vault, agent):
    return next(one for one in take_survey(vault).agents if one.id == agent.id)


def test_the_counts_are_what_each_agent_really_gets(vault):
    dice = random.Random(7)
    projects = ["Cedar", "Heron", None]
    marks = {}
    for number in range(14):
        fields = {"project": dice.choice(projects), "sensitive": dice.random() < 0.4}
        marks[add(vault, f"Lantern number {number} hangs high", **fields)] = fields["sensitive"]
    retire(vault, [add(vault, "A retired lantern")])
    add(vault, "A waiting lantern", review=True)
    agents = [
        DirectAgent(
            vault,
            f"Agent {number}",
            projects=tuple(dice.sample(projects[:2], dice.randint(1, 2))),
            **{name: dice.random() < 0.4 for name in ("all_projects", "personal", "sensitive")},
        )
        for number in range(8)
    ]
    for id_ in (id_ for id_, sensitive in marks.items() if sensitive):
        share_memories(vault, [id_], [one.id for one in dice.sample(agents, 2)])
    counts = set()
    for agent in agents:
        assert reach(vault, agent).has_read == 0
        got = [one["id"] for one in agent.call("recall", query="lantern", limit=50)["memories"]]
        found, sensitive = reach(vault, agent), sum(marks[id_] for id_ in got)
        assert (found.can_read, found.can_read_sensitive) == (len(got), sensitive)
        assert (found.has_read, found.has_read_sensitive) == (len(got), sensitive)
        counts.add(len(got))
    assert len(counts) > 3


def test_past_memories_and_messages_count_only_within_the_grant(vault):
    mark_done(vault, [add(vault, "The launch is in May", project="Cedar")])
    mark_done(vault, [add(vault, "The audit is in June", project="Heron")])
    import_talks(vault, talk("one", "Hello there", "> Hello"), project="Cedar")
    import_talks(vault, talk("two", "Good morning"), name="other.jsonl", project="Heron")
    plain = DirectAgent(vault, "Plain", projects=("Cedar",))
    searching = DirectAgent(vault, "Searching", projects=("Cedar",), conversations=True)
    searching.call("search_conversations", query="hello")
    with pytest.raises(NotAllowedError):
        plain.call("search_conversations", query="hello")
    one, other = reach(vault, plain), reach(vault, searching)
    assert (one.can_read, one.can_read_past, one.can_search_messages) == (0, 1, 0)
    assert (one.turned_away, one.conversation_searches) == (1, 0)
    assert (other.can_search_messages, other.conversation_searches) == (2, 1)
    assert [c.name for c in findings(vault)["agent_reads_conversations"].cases] == ["Searching"]


def test_what_an_agent_read_is_still_told_after_its_access_narrows(vault):
    add(vault, "The launch is in May", project="Cedar")
    add(vault, "The launch party is mine")
    agent = DirectAgent(vault)
    agent.recalled("launch")
    assert "agent_read_earlier" not in findings(vault)
    set_access(vault, agent.id, Access(personal=True))
    assert reach(vault, agent).has_read_beyond_grant == 1
    pause_agent(vault, agent.id)
    assert reach(vault, agent).reach_in_words == "Once resumed, can read 1 current memory."
    revoke_agent(vault, agent.id)
    found = reach(vault, agent)
    assert (found.can_read, found.has_read, found.has_read_beyond_grant) == (0, 2, 2)
    assert findings(vault)["agent_read_earlier"].count == 1


def test_a_token_that_nobody_uses_is_noted(vault):
    idle, busy = DirectAgent(vault, "Idle"), DirectAgent(vault, "Busy")
    pass_time(vault, days=91)
    busy.recalled("anything")
    assert findings(vault)["agent_unused"].first_fix.ids == (idle.id,)
    revoke_agent(vault, idle.id)
    assert "agent_unused" not in findings(vault)
