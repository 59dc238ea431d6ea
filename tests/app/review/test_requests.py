import pytest

from app.beliefs.lifecycle import confirm
from app.beliefs.undo import undo
from app.errors import InvalidInputError, MemlensError, NotFoundError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.inbox import inbox_counts
from app.review.requests import decline_requests, grant_requests, waiting_requests
from app.vocabulary import Flag, Status
from tests.support.service import DirectAgent
from tests.support.vaults import add, decrypted_bytes, edit, view


@pytest.fixture
def agent(vault):
    return DirectAgent(vault)


@pytest.fixture
def memory(vault):
    return add(vault, "The launch is on 15 November", attribute="launch", value="15 November")


def ask(agent, memory, action, **more):
    return agent.call("request_change", **{"id": memory, "action": action, "reason": "So", **more})


@pytest.mark.parametrize(("action", "after"), [("retire", "retired"), ("complete", "expired")])
def test_nothing_changes_until_it_is_granted_and_undo_asks_again(
    vault, agent, memory, action, after
):
    request = ask(agent, memory, action)["id"]
    assert ask(agent, memory, action)["id"] == request
    assert (view(vault, memory).status, inbox_counts(vault).waiting) == (Status.CURRENT, 1)
    grant_requests(vault, [request])
    assert (view(vault, memory).status, inbox_counts(vault).waiting) == (after, 0)
    assert agent.call("proposal_status", id=request)["status"] == "saved"
    undo(vault)
    assert (view(vault, memory).status, inbox_counts(vault).waiting) == (Status.CURRENT, 1)
    assert not waiting_requests(vault)[0].stale


def test_a_new_wording_does_not_leave_the_old_value_behind(vault, agent, memory):
    grant_requests(
        vault, [ask(agent, memory, "edit", statement="The launch is on 29 November")["id"]]
    )
    edited = view(vault, memory)
    assert (edited.statement, edited.value) == ("The launch is on 29 November", None)


def test_a_declined_request_tells_why_and_does_not_come_back(vault, agent, memory):
    request = ask(agent, memory, "retire")["id"]
    decline_requests(vault, [request], reason="It still holds")
    assert "It still holds" in agent.call("proposal_status", id=request)["reason"]
    assert ask(agent, memory, "retire")["status"] == "refused"
    with pytest.raises(NotFoundError):
        DirectAgent(vault, "Other").call("proposal_status", id=request)
    undo(vault)
    assert len(waiting_requests(vault)) == 1


def test_it_is_stale_when_the_memory_changed_after_the_agent_read_it(vault, agent, memory):
    agent.recalled("launch")
    confirm(vault, [memory])
    request = ask(agent, memory, "edit", statement="The launch is on 20 November")["id"]
    assert not waiting_requests(vault)[0].stale
    edit(vault, memory, statement="The launch is on 29 November", value="29 November")
    replacement = agent.remember("The launch is on 21 November", replaces=memory)["id"]
    assert waiting_requests(vault)[0].stale
    assert Flag.STALE in view(vault, replacement).flags
    with pytest.raises(MemlensError, match="has changed"):
        grant_requests(vault, [request])
    grant_requests(vault, [request], even_if_stale=True)
    assert "20 November" in view(vault, memory).statement


def test_a_request_to_forget_erases_nothing_and_goes_with_its_memory(vault, agent, memory):
    request = ask(agent, memory, "forget", reason="Quillon asked for that")["id"]
    with pytest.raises(MemlensError, match="by forgetting"):
        grant_requests(vault, [request])
    assert forget(vault, Target((memory,))).verified
    assert waiting_requests(vault) == []
    assert b"quillon" not in decrypted_bytes(vault)


def test_its_wording_and_reason_pass_the_gate(vault, agent, memory):
    diagnosis = "My colleague was diagnosed with psoriasis"
    assert ask(agent, memory, "edit", statement=diagnosis)["status"] == "refused"
    with pytest.raises(InvalidInputError, match="sensitive"):
        ask(agent, memory, "edit", statement="I am allergic to walnuts")
    ask(
        agent, memory, "retire", reason=f"It is off. {diagnosis}. The password is Tq7!marsh-Wader92"
    )
    assert waiting_requests(vault)[0].reason.startswith("It is off.")
    stored = decrypted_bytes(vault)
    assert not any(word in stored for word in (b"psoriasis", b"walnuts", b"wader92"))


def test_a_replacement_goes_stale_while_it_waits_and_fresh_again_by_undo(vault, agent, memory):
    card = agent.remember("The launch is on 21 November", replaces=memory)["id"]
    confirm(vault, [memory])
    assert Flag.STALE not in view(vault, card).flags
    edit(vault, memory, statement="The launch is on 29 November", value="29 November")
    confirm(vault, [memory])
    undo(vault)
    assert Flag.STALE in view(vault, card).flags
    undo(vault)
    assert Flag.STALE not in view(vault, card).flags
