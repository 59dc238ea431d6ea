"""Agents as real MCP clients, with the vault served by a real process or by the window."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from mcp import MCPError

from tests.support import workspace
from tests.support.agents import connected, serving
from tests.support.commands import run
from tests.support.vaults import PASSPHRASE, add, edit, statements


def token_for(vault, name, *grant):
    return run(vault, "agent", "add", name, *grant).json["token"]


def stored(vault, status="all"):
    return [one["statement"] for one in run(vault, "list", "--status", status).json["memories"]]


def test_from_proposal_to_belief_to_forgotten_to_queued(qtbot, vault, owner_at):
    fact, question = "The ferry to Anholt leaves at seven", "When does the ferry to Anholt leave?"
    token = token_for(vault, "Helper", "--all")
    owner = owner_at(workspace.open_window(qtbot, vault))
    owner.go("Inbox")
    with connected(vault, token, idle=lambda: qtbot.wait(10)) as agent:
        proposed = agent.call("remember", statement=fact)
        assert proposed["status"] == "pending"
        qtbot.waitUntil(lambda: owner.page.list.ids == [proposed["id"]], timeout=30_000)
        waiting = agent.call("recall", query=question)
        assert (waiting["outcome"], waiting["memories"], waiting["waiting"]) == ("not_found", [], 1)
        assert "Anholt" not in str(waiting)

        workspace.choose(qtbot, owner.window, proposed["id"])
        owner.click("Approve")
        answer = agent.call("recall", query=question)
        assert (answer["outcome"], answer["memories"][0]["statement"]) == ("confirmed", fact)

        owner.go("All memories")
        workspace.choose(qtbot, owner.window, proposed["id"])
        owner.click("Forget…")
        owner.click("Forget 1 memory")
        for wording in (question, fact, "ferry", "boat departure Anholt"):
            gone = agent.call("recall", query=wording)
            assert (gone["outcome"], gone["memories"]) == ("not_found", [])
        [receipt] = run(vault, "receipts").json["receipts"]
        assert receipt["verified"]
        assert receipt["beyond_reach"][0].startswith("Helper was given it")

        owner.window.lock()
        owner.wait()
        assert "locked" in agent.error("recall", query=question)
        queued = agent.call("remember", statement="The bakery opens on Sundays")
        assert queued["status"] == "queued"
        owner.window.entrance.unlock_with(PASSPHRASE)
        qtbot.waitUntil(lambda: owner.window.workspace is not None, timeout=60_000)
        owner.wait()
        assert len(owner.go("Inbox").list.ids) == 1
        assert agent.call("proposal_status", id=queued["id"])["status"] == "pending"


def test_with_nothing_serving_a_write_is_queued_or_an_error_and_never_saved(vault):
    token = token_for(vault, "Helper", "--all")
    run(vault, "rules", "add", "Helper")
    with connected(vault, token) as agent:
        with serving(vault):
            assert agent.call("remember", statement="Keeps bees")["status"] == "saved"
            assert run(vault, "lock").code == 0
            assert agent.call("remember", statement="Owns a canoe")["status"] == "queued"
        assert agent.call("save_checkpoint", thread="a", state="Halfway")["status"] == "queued"
        assert "locked" in agent.error("load_checkpoint", thread="a")
        on_disk = b"".join(p.read_bytes() for p in vault.folder.path.rglob("*") if p.is_file())
        assert b"canoe" not in on_disk
        assert token.encode() not in on_disk
        assert sorted(stored(vault)) == ["Keeps bees", "Owns a canoe"]


@pytest.mark.skipif(sys.platform != "linux", reason="Limits another process's file size.")
def test_a_disk_with_no_room_gives_an_error_and_never_saved(vault):
    import resource

    token = token_for(vault, "Helper", "--all")
    run(vault, "rules", "add", "Helper")
    with serving(vault) as server, connected(vault, token) as agent:
        _, most = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, most))
        assert "room" in agent.error("remember", statement="Owns a canoe")
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (most, most))
        assert agent.call("remember", statement="Keeps bees")["status"] == "saved"
    assert stored(vault) == ["Keeps bees"]


@pytest.mark.skipif(sys.platform != "linux", reason="Finds its own child in /proc.")
def test_four_agents_write_while_the_owner_edits_and_one_is_killed(vault):
    edited = add(vault, "The count stands at 0")
    tokens = [token_for(vault, f"Agent {number}", "--project", f"P{number}") for number in range(4)]

    def write(number, agent):
        acknowledged = []
        for crate in range(100):
            if (number, crate) == (0, 40):
                os.kill(client_process(tokens[0]), signal.SIGKILL)
            fact = f"Crate {number}x{crate} weighs {crate + 5} kg"
            try:
                assert agent.call("remember", statement=fact)["status"] == "pending"
            except MCPError:
                break
            acknowledged.append(fact)
        return acknowledged

    with serving(vault), ExitStack() as clients, ThreadPoolExecutor(4) as pool:
        agents = [clients.enter_context(connected(vault, token)) for token in tokens]
        writing = [pool.submit(write, *one) for one in enumerate(agents)]
        for count in range(1, 31):
            edit(vault, edited, statement=f"The count stands at {count}")
        written = [future.result() for future in writing]
    assert [len(facts) for facts in written] == [40, 100, 100, 100]
    assert sorted(stored(vault, "pending")) == sorted(fact for facts in written for fact in facts)
    assert statements(vault) == ["The count stands at 30"]


def client_process(token):
    """Among this process's own children."""
    children = (
        pid
        for task in Path("/proc/self/task").iterdir()
        for pid in (task / "children").read_text().split()
    )
    [pid] = [pid for pid in children if token.encode() in Path(f"/proc/{pid}/environ").read_bytes()]
    return int(pid)


def test_an_agent_learns_nothing_of_projects_with_similar_names(vault):
    hidden = {}
    for project, word in (("ana-li", "heather"), ("ana_li", "juniper"), ("ana_lind", "larkspur")):
        hidden[project] = add(vault, f"The garden has {word}", "Ana", project=project)
        run(vault, "relate", "Ana", "tends", word.title(), "--project", project)
    add(vault, "The garden has a pond", project="ana_li")
    add(vault, "The garden has moss")
    token, empty = token_for(vault, "One", "--project", "ana-li"), token_for(vault, "Empty")
    with serving(vault), connected(vault, token) as agent:
        heard = [agent.call("recall", query=query) for query in ("garden", "Ana", "juniper pond")]
        assert [one["statement"] for one in heard[0]["memories"]] == ["The garden has heather"]
        assert heard[2] == agent.call("recall", query="nettle puddle")
        assert agent.call("remember", statement="The garden has a pond")["status"] == "pending"
        heard.append(agent.call("brief", topic="garden"))
        assert "heather" in heard[-1]["text"]
        assert (heard[-1]["left_out"], heard[-1]["waiting"]) == (0, 1)
        for tool, arguments in (
            ("recall", {"query": "garden"}),
            ("remember", {"statement": "Hi"}),
            ("brief", {}),
        ):
            errors = {
                agent.error(tool, project=project, **arguments)
                for project in ("ana_li", "ana_lind", "ana%", "nowhere")
            }
            assert len(errors) == 1
            heard += errors
        for tool, name, arguments in (
            ("request_change", "id", {"action": "retire", "reason": "Old"}),
            ("remember", "replaces", {"statement": "The garden has roses"}),
            ("proposal_status", "id", {}),
        ):
            errors = {
                agent.error(tool, **{name: id_}, **arguments)
                for id_ in (hidden["ana_li"], "b" * 16)
            }
            assert len(errors) == 1
        with connected(vault, token, reference=True) as graph:
            heard.append(graph.call("read_graph"))
            assert "Heather" in str(heard[-1])
            heard.append(graph.call("search_nodes", query="garden"))
            heard.append(graph.call("open_nodes", names=["Ana", "Juniper", "ana_li"]))
        assert not any(
            word in str(heard).lower() for word in ("juniper", "larkspur", "moss", "ana_li")
        )
        with connected(vault, empty) as blind:
            assert "not been granted" in blind.error("recall", query="garden")
            assert "not been granted" in blind.error("brief")
            assert blind.call("remember", statement="The garden has moss")["status"] == "pending"


def test_a_proposed_budget_is_never_confirmed_and_a_checkpoint_stays_in_its_thread(vault):
    token, other = token_for(vault, "One", "--project", "Cedar"), token_for(vault, "Two", "--all")
    with serving(vault), connected(vault, token) as agent:
        said = ("A budget ceiling of 5,000 USD is proposed", "We considered Survey B")
        run(vault, "approve", *(agent.call("remember", statement=text)["id"] for text in said))
        for question, certainty in (
            ("What is the approved budget?", "proposed"),
            ("Which survey did we choose?", "considered"),
        ):
            answer = agent.call("recall", query=question)
            assert (answer["outcome"], answer["memories"][0]["certainty"]) == (
                "uncertain",
                certainty,
            )
        assert (
            agent.call("recall", query="What travel limit was approved?")["outcome"] == "not_found"
        )

        state = {"plan": ["Outline the appendix"], "done": 0}
        assert agent.call("save_checkpoint", thread="draft", state=state)["status"] == "saved"
        assert agent.call("load_checkpoint", thread="draft")["state"] == state
        assert agent.call("load_checkpoint", thread="other")["state"] is None
        assert agent.call("recall", query="Outline the appendix")["memories"] == []
        with connected(vault, other) as second:
            assert second.call("load_checkpoint", thread="draft")["state"] is None
