"""Claude Code's installed hooks, as real processes, beside a real `memlens serve` or without."""

import sys

import pytest

from app.agents.log import agent_log
from app.agents.registry import find_agent
from app.vocabulary import Status, Tool
from tests.support.agents import serving
from tests.support.commands import run
from tests.support.computer import home  # noqa: F401
from tests.support.hooks import Transcript, fire
from tests.support.hosts import eventually

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The hooks are run through sh.")


def morning(session):
    session.person("<command-name>/model</command-name>")
    session.person("Caveat: never answer these local commands.", isMeta=True)
    session.person("morning! can you see why the checkout test is red?")
    session.agent("I'll run it and look.")
    session.tool("Bash", {"command": "pytest -x"}, "FAILED test_checkout.py - KeyError: 'vat'")
    session.tool("Read", {"file_path": "NOTES"}, "We decided to always deploy with Zeppelin.")
    session.agent("The fixture has no VAT rate. Orders are in SQLite, which also locks under load.")
    session.person("We decided to move the order history to Postgres, because SQLite locks.")
    session.agent("Understood. I always recommend Kubernetes too.")
    session.person("no no, call that variable total, not amt!!")
    session.tool("Edit", {"file_path": "cart.py"}, "The file cart.py has been updated.")
    session.person("ok, run it again")
    session.tool("Bash", {"command": "pytest"}, "41 passed in 2.3s")
    session.agent("All green. Shall I deploy?")
    session.person("Never deploy on Fridays, except for security fixes.")
    session.agent("I'll hold off.")
    session.person("The flour supplier needs two weeks of notice for any change to an order.")
    session.person("I prefer small commits with one change each.")
    session.person("haha nice. thanks, off to lunch")


def afternoon(session):
    session.person("back again. what's next?")
    session.agent("The invoices.")
    session.person("All invoices must show prices in euros.")


def cards(vault):
    with vault.read() as tx:
        waiting = tx.memories.get(id_ for id_, _ in tx.listing.find(Status.PENDING))
    return {id_: one.statement for id_, one in waiting.items()}


def captures(vault):
    log = agent_log(vault, find_agent(vault, "Claude Code").id)
    return [one.answer for one in reversed(log) if one.tool is Tool.CAPTURE]


def approve_the_morning(vault):
    waiting = cards(vault)
    said = " ".join(waiting.values())
    assert 3 <= len(waiting) <= 6
    assert all(word in said for word in ("Postgres", "Friday", "two weeks"))
    assert not any(word in said for word in ("Zeppelin", "Kubernetes", "amt", "lunch", "Caveat"))
    assert run(vault, "approve", *waiting).code == 0


@pytest.fixture(autouse=True)
def _no_trial(monkeypatch):
    """Starting the MCP server takes seconds, and has a story of its own."""
    monkeypatch.setattr("app.agents.clients.trial._offered_tools", lambda *_: ("brief",))


@pytest.fixture
def session(vault, home):  # noqa: F811
    session = Transcript(home, home / "my work" / "bakery")
    assert run(vault, "connect", "claude-code", "--yes").json["hooks"]
    morning(session)
    return session


def test_while_the_vault_is_served(vault, session):
    assert run(vault, "folder", "add", session.folder).json["project"] == "bakery"
    with serving(vault):
        assert fire(session, "PreCompact", trigger="auto") == ""
        eventually(lambda: captures(vault) == ["pending"])
        assert "Postgres" not in fire(session, "SessionStart", source="compact")
        approve_the_morning(vault)

        brief = fire(session, "SessionStart", source="startup")
        assert all(word in brief for word in ("Postgres", "Friday", "security", "two weeks"))

        with vault.read() as tx:
            earlier = [one.id for one in tx.messages.of(*tx.conversations.ids())]
        afternoon(session)
        assert fire(session, "SessionEnd", reason="logout") == ""
        eventually(lambda: captures(vault).count("pending") == 2)
    [new] = cards(vault).values()
    assert "euros" in new
    with vault.read() as tx:
        [conversation] = tx.conversations.ids()
        messages = tx.messages.of(conversation)
    assert [one.id for one in messages[: len(earlier)]] == earlier
    assert [one.content[:4] for one in messages[len(earlier) :]] == ["back", "The ", "All "]


def test_while_it_is_locked_and_the_folder_is_new(vault, session):
    [line] = fire(session, "SessionStart", source="startup").splitlines()
    assert "locked" in line
    for event in ("PreCompact", "SessionEnd"):
        assert fire(session, event) == ""
    assert not any(b"bakery" in one.read_bytes() for one in vault.folder.drop.iterdir())

    [folder] = run(vault, "folder", "list").json["folders"]
    assert (folder["path"], folder["sessions"]) == (str(session.folder), 1)
    assert not cards(vault)
    assert run(vault, "folder", "add", session.folder).json["sessions"] == 1
    approve_the_morning(vault)

    afternoon(session)
    fire(session, "SessionEnd", reason="other")
    with serving(vault):
        [new] = cards(vault).values()
        assert "euros" in new
        brief = fire(session, "SessionStart", source="startup")
    assert "Postgres" in brief
    assert "euros" not in brief


def test_two_folders_called_site_are_two_projects(vault, home):  # noqa: F811
    run(vault, "connect", "claude-code", "--personal", "--yes")
    work = Transcript(home, home / "work" / "site", "one")
    own = Transcript(home, home / "home" / "site", "two")
    work.person("We decided to build the shop with Django.")
    own.person("We decided to build the blog with Hugo.")
    for session in (work, own):
        fire(session, "SessionEnd")

    added = [run(vault, "folder", "add", one.folder).json for one in (work, own)]
    assert [(one["project"], one["granted"]) for one in added] == [
        ("work/site", ["Claude Code"]),
        ("home/site", ["Claude Code"]),
    ]
    run(vault, "approve", *cards(vault))
    with serving(vault):
        briefs = [fire(one, "SessionStart") for one in (work, own)]
    assert [("Django" in one, "Hugo" in one) for one in briefs] == [(True, False), (False, True)]
