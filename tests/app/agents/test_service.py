from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.agents import log, service
from app.agents.link.messages import encode_request
from app.agents.log import agent_log
from app.agents.protocol import LimitError, NotAllowedError
from app.agents.rates import Rate
from app.agents.registry import (
    Access,
    pause_agent,
    renew_token,
    resume_agent,
    revoke_agent,
    set_access,
)
from app.beliefs.detail import memory_detail
from app.errors import InvalidInputError, MemlensError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.forgetting.verify import find_phrase
from app.progress import Progress
from app.review import from_agents
from app.review.inbox import InboxTab, approve, inbox_counts, reject, waiting_from
from app.vault import unlock_vault
from app.vocabulary import Answer, Status, Tool
from store.drop import Drop
from tests.support.service import DirectAgent
from tests.support.vaults import (
    PASSPHRASE,
    add,
    decrypted_bytes,
    edit,
    pass_time,
    sql,
    statements,
    view,
)

TOPICS = ("kettle", "ladder", "barometer", "trowel", "lantern")


@pytest.fixture
def agent(vault):
    return DirectAgent(vault)


def queue(vault, request):
    Drop(vault.folder).leave(encode_request(request))
    return request.id


def test_pausing_revoking_and_narrowing_hold_from_the_next_call(vault, agent):
    add(vault, "Backups run nightly")
    pause_agent(vault, agent.id)
    with pytest.raises(NotAllowedError, match="paused"):
        agent.remember("Owns a canoe")
    resume_agent(vault, agent.id)
    assert agent.recalled("backups") == ["Backups run nightly"]
    set_access(vault, agent.id, Access(all_projects=True, may_propose=False))
    assert agent.recalled("backups") == []
    for tool in ("remember", "request_change", "save_checkpoint"):
        with pytest.raises(NotAllowedError, match="only read"):
            agent.call(tool, statement="Owns a canoe")
    revoke_agent(vault, agent.id)
    with pytest.raises(NotAllowedError, match="revoked"):
        agent.recalled("backups")
    entries = agent_log(vault, agent.id)
    assert (entries[0].why, entries[-1].why) == (
        "The agent had been revoked.",
        "The agent was paused.",
    )


def test_an_old_token_is_unknown_and_no_token_is_stored(vault, agent):
    new = renew_token(vault, agent.id)
    with pytest.raises(NotAllowedError, match="does not know"):
        agent.recalled("anything")
    assert agent.service.greet(new)["name"] == "Helper"
    assert new.encode() not in decrypted_bytes(vault)


def test_the_log_shows_what_was_asked_and_got_and_the_memory_who_read_it(vault, agent):
    memory = add(vault, "Backups run nightly")
    agent.recalled("When do backups run?")
    agent.recalled("backups")
    card = agent.remember("Owns a canoe")["id"]
    proposed, _, asked = agent_log(vault, agent.id)
    assert (asked.query, [one.id for one in asked.given]) == ("When do backups run?", [memory])
    assert (proposed.answer, proposed.about.id, proposed.given) == (Answer.PENDING, card, ())
    assert [(one.agent, one.times) for one in memory_detail(vault, memory).read_by] == [
        ("Helper", 2)
    ]


def test_the_log_is_cut_to_a_length_but_a_receipt_still_names_the_reader(vault, agent, monkeypatch):
    monkeypatch.setattr(log, "KEPT_CALLS", 3)
    memory = add(vault, "Backups run nightly")
    for query in ("backups", *TOPICS):
        agent.recalled(query)
    assert [one.query for one in agent_log(vault, agent.id)] == ["lantern", "trowel", "barometer"]
    assert "Helper was given it" in forget(vault, Target((memory,))).beyond_reach[0]


def test_the_log_keeps_no_question_that_is_sensitive_or_was_forgotten(vault, agent):
    forget(vault, Target((add(vault, "The key is in the harpsichord"),)))
    for query in (
        "the key is in the harpsichord",
        "Was my colleague diagnosed with psoriasis?",
        "Is the password Tq7!marsh-Wader92 still good? password: Tq7!marsh-Wader92",
    ):
        agent.recalled(query)
    assert [one.query for one in agent_log(vault, agent.id)] == [None] * 3


def test_the_log_learns_of_an_erasure_between_two_calls(vault, agent):
    memory_id = add(vault, "The key is in the harpsichord")
    agent.recalled("where is the piano")
    assert agent_log(vault, agent.id)[0].query == "where is the piano"
    forget(vault, Target((memory_id,)))
    agent.recalled("the key is in the harpsichord")
    assert agent_log(vault, agent.id)[0].query is None


def test_a_write_that_is_sent_twice_is_carried_out_once(vault, agent):
    request = agent.request("remember", statement="Owns a canoe")
    first, second = agent.service.answer(request), agent.service.answer(request)
    assert (second["status"], second["id"]) == ("pending", first["id"])
    assert view(vault, first["id"]).times_proposed == 1
    other = DirectAgent(vault, "Other")
    borrowed = replace(other.request("remember", statement="Plays chess"), id=request.id)
    assert other.service.answer(borrowed)["id"] != first["id"]


def test_a_flood_fills_only_its_own_share_of_the_inbox(vault, agent, monkeypatch):
    monkeypatch.setattr(from_agents, "MOST_WAITING", 3)
    monkeypatch.setattr(from_agents, "MOST_SET_ASIDE", 1)
    replies = [agent.remember(f"The {topic} is in the shed", person=topic) for topic in TOPICS]
    assert [one["status"] for one in replies] == ["pending"] * 3 + ["refused"] * 2
    assert b"lantern" not in decrypted_bytes(vault)
    noise = [agent.remember(text)["status"] for text in ("HEARTBEAT_OK", "Now running the tests")]
    assert noise == ["set_aside", "refused"]
    assert DirectAgent(vault, "Other").remember("Owns a canoe")["status"] == "pending"
    reject(vault, waiting_from(vault, agent_id=agent.id))
    assert inbox_counts(vault).tabs[InboxTab.WAITING] == 1
    assert agent.remember("Plays chess")["status"] == "pending"


def test_calls_beyond_the_rate_are_turned_away_unwritten_until_time_passes(
    vault, agent, monkeypatch
):
    monkeypatch.setattr(service, "WRITES", Rate("writes", burst=2, per_minute=1))
    agent.remember("Owns a canoe")
    agent.remember("Plays chess")
    with pytest.raises(LimitError, match="Wait 60 s"):
        agent.remember("Keeps bees")
    assert sql(vault, "SELECT count(*) FROM reads") == [(2,)]
    assert agent.recalled("canoe") == []
    pass_time(vault, minutes=1)
    assert agent.remember("Keeps bees")["status"] == "pending"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"statement": " "}, "“statement” is missing"),
        ({"statement": "x" * 20_001}, "the limit is 20,000"),
        ({"kind": "rumour"}, "“kind” must be one of"),
        ({"expires": "soonish"}, "soonish"),
        ({"attribute": "colour"}, "go together"),
        ({"person": ["Ida"]}, "“person” must be text"),
    ],
)
def test_a_bad_argument_is_named(vault, agent, arguments, cause):
    with pytest.raises(InvalidInputError, match=cause):
        agent.call("remember", **{"statement": "Owns a canoe", **arguments})
    assert statements(vault, status=None) == []


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=20) | st.sampled_from(TOPICS),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)
_NAMES = (
    *("statement", "person", "project", "kind", "attribute", "value", "exception", "quote"),
    *(
        "expires",
        "replaces",
        "query",
        "limit",
        "as_of",
        "id",
        "action",
        "reason",
        "thread",
        "state",
    ),
)


@settings(max_examples=150)
@given(
    st.sampled_from(["remember", "recall", "request_change", "proposal_status", "save_checkpoint"]),
    st.dictionaries(st.sampled_from(_NAMES), _VALUES, max_size=4),
)
def test_no_arguments_crash_it_or_make_a_belief(vault, agent, tool, arguments):
    usual = dict.fromkeys(("statement", "query", "thread", "state", "id"), "kettle")
    with suppress(MemlensError):
        assert isinstance(agent.call(tool, **usual | arguments), dict)
    assert statements(vault) == []


def test_the_drop_is_opened_through_the_token_and_the_gate(vault, agent):
    revoked = DirectAgent(vault, "Other")
    kept = queue(vault, agent.request("remember", statement="Owns a canoe"))
    gossip = queue(vault, agent.request("remember", statement="Tom thinks that Mira is lazy"))
    invalid = queue(vault, agent.request("remember", kind="rumour"))
    queue(vault, revoked.request("remember", statement="Plays chess"))
    queue(vault, replace(agent.request("remember", statement="Keeps bees"), token="made up"))
    Drop(vault.folder).leave(b"not a request")
    revoke_agent(vault, revoked.id)
    agent.service.open_drop()
    assert (statements(vault, status=None), Drop(vault.folder).count()) == (["Owns a canoe"], 0)
    approve(vault, waiting_from(vault))
    fates = [agent.call("proposal_status", id=id_) for id_ in (kept, gossip, invalid)]
    assert [one["status"] for one in fates] == ["saved", "refused", "refused"]
    assert "remark" in fates[1]["reason"]


def test_forgetting_reaches_a_copy_that_waits_in_the_drop(vault, agent):
    memory = add(vault, "The key is in the harpsichord")
    state = "Noted that the key is in the harpsichord."
    queue(vault, agent.request("save_checkpoint", thread="house", state=state))
    assert forget(vault, Target((memory,))).verified
    assert agent.call("load_checkpoint", thread="house")["state"] == "Noted that […]."
    assert agent.remember("The key is in the harpsichord")["status"] == "refused"
    assert statements(vault, status=Status.PENDING) == []


def test_a_queued_write_that_meets_a_fault_does_not_lock_the_owner_out(vault, agent, monkeypatch):
    monkeypatch.setitem(service._HANDLERS, Tool.SAVE_CHECKPOINT, lambda call: 1 / 0)
    faulty = queue(vault, agent.request("save_checkpoint", thread="a", state="b"))
    queue(vault, agent.request("remember", statement="Owns a canoe"))
    stages = []
    with unlock_vault(vault.folder.path, PASSPHRASE, Progress(lambda *step: stages.append(step))):
        assert statements(vault, status=Status.PENDING) == ["Owns a canoe"]
    assert ("Taking in what agents queued", 1, 2) in stages
    assert agent.call("proposal_status", id=faulty)["status"] == "refused"


def test_a_forgotten_statement_does_not_return_inside_other_text(vault, agent):
    lease, other = "The harbour lease ends in October", add(vault, "Backups run nightly")
    memory = add(vault, lease)
    reject(vault, [agent.remember("We can stay until May")["id"]], reason=f"No. {lease}")
    receipt = forget(vault, Target((memory,)))
    assert (receipt.verified, receipt.kept_mentions) == (True, 0)
    assert agent.recalled(f"Is it true that {lease.lower()}?") == []
    assert agent.remember(f"Remember: {lease}.")["status"] == "refused"
    assert agent.remember("We must move", quote=f"{lease}, so we must move")["status"] == "pending"
    agent.call("request_change", id=other, action="retire", reason=f"Because {lease}")
    assert find_phrase(vault, "harbour lease").verified


def test_a_reason_that_is_sensitive_is_told_to_no_agent(vault, agent):
    card = agent.remember("The party is on the roof")["id"]
    reject(vault, [card], reason="Ingrid is having chemotherapy and cannot climb stairs")
    replies = [agent.remember("The party is on the roof"), agent.call("proposal_status", id=card)]
    assert "Ingrid" not in str((replies, agent.recalled("party on the roof")))


def test_the_log_shows_a_memory_as_it_was_given(vault, agent):
    memory = add(vault, "Backups run nightly")
    agent.recalled("backups")
    edit(vault, memory, statement="Backups run hourly")
    agent.recalled("backups")
    assert [one.given[0].statement for one in agent_log(vault, agent.id)] == [
        "Backups run hourly",
        "Backups run nightly",
    ]
