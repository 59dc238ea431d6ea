import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.agents import checkpoints
from app.agents.checkpoints import erase_checkpoints, list_checkpoints
from app.agents.protocol import LimitError
from app.agents.registry import Access, set_access
from app.errors import InvalidInputError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.forgetting.verify import find_phrase
from tests.support.service import DirectAgent
from tests.support.vaults import add, decrypted_bytes, pass_time


@pytest.fixture
def agent(vault):
    return DirectAgent(vault)


def saved(agent, state, thread="main"):
    agent.call("save_checkpoint", thread=thread, state=state)
    return agent.call("load_checkpoint", thread=thread)["state"]


_TEXTS = st.text('nrt\\"\n\t{}é 林', max_size=8)


@settings(max_examples=60)
@given(
    st.recursive(
        _TEXTS | st.integers(0, 99) | st.booleans(),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_TEXTS, inner, max_size=3),
        max_leaves=6,
    )
)
def test_a_state_comes_back_as_it_was_saved(agent, state):
    assert saved(agent, state) == state


def test_what_the_gate_would_stop_is_blanked(vault, agent):
    state = saved(
        agent,
        {
            "notes": ["Step two is done. My colleague was diagnosed with psoriasis."],
            "password": "Tq7!marsh-Wader92",
        },
    )
    assert state["notes"][0].startswith("Step two is done.")
    stored = decrypted_bytes(vault)
    assert b"psoriasis" not in stored
    assert b"wader92" not in stored


def test_forgetting_finds_a_copy_after_a_line_break_in_json(vault, agent):
    memory = add(vault, "Harpsichords hide keys")
    saved(agent, {"notes": "First line\nHarpsichords hide keys\nLast line"})
    assert forget(vault, Target((memory,))).verified
    assert agent.call("load_checkpoint", thread="main")["state"] == {
        "notes": "First line\n[…]\nLast line"
    }


@pytest.mark.parametrize("how", ["erased", "ran out"])
def test_one_that_is_erased_or_runs_out_leaves_nothing(vault, agent, how):
    saved(agent, "Next, tune the harpsichord")
    assert not find_phrase(vault, "harpsichord").verified
    if how == "erased":
        assert erase_checkpoints(vault, [one.id for one in list_checkpoints(vault)])
    else:
        pass_time(vault, days=30)
    assert agent.call("load_checkpoint", thread="main") == {"state": None}
    agent.service.tidy()
    assert b"harpsichord" not in decrypted_bytes(vault)


def test_limits_refuse_and_lose_nothing(agent, monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_THREADS", 1)
    saved(agent, "one")
    with pytest.raises(LimitError, match="limit"):
        saved(agent, "two", thread="other")
    with pytest.raises(InvalidInputError, match="100,000"):
        saved(agent, "x" * 100_001)
    assert agent.call("load_checkpoint", thread="main")["state"] == "one"
    assert saved(agent, "three") == "three"


@settings(max_examples=40)
@given(st.text('nu\\"\n\t\x01é林😀 a', max_size=10), st.booleans())
def test_a_text_that_is_json_itself_comes_back_the_same(agent, text, ascii_only):
    state = json.dumps({"notes": text}, ensure_ascii=ascii_only)
    assert (saved(agent, state), saved(agent, [state])) == (state, [state])


def test_forgetting_sees_through_the_escapes_of_such_a_text(vault, agent):
    memories = [add(vault, text) for text in ("Harpsichords hide keys", "Søren bor på Ærø")]
    saved(agent, json.dumps({"notes": "Done\nHarpsichords hide keys", "who": "Søren bor på Ærø"}))
    assert not find_phrase(vault, "Søren bor").verified
    assert forget(vault, Target(tuple(memories))).verified
    state = agent.call("load_checkpoint", thread="main")["state"]
    assert json.loads(state) == {"notes": "Done\n[…]", "who": "[…]"}
    assert saved(agent, ["So: søren bor på ærø."]) == ["So: […]."]


def test_a_checkpoint_ends_with_the_grant_of_its_project(vault):
    agent = DirectAgent(vault, projects=("Cedar",))
    assert saved(agent, {"password": ["Tq7!marsh-Wader92"]}) != {"password": ["Tq7!marsh-Wader92"]}
    set_access(vault, agent.id, Access(projects=("Heron",)))
    assert agent.call("load_checkpoint", thread="main") == {"state": None}
