import json

import pytest

from app.agents import registry
from app.agents.clients.catalogue import find_program
from app.agents.clients.settings import Settings
from app.agents.clients.settings_file import SettingsError
from app.agents.connecting import (
    USUAL_ACCESS,
    ByHandError,
    connect,
    connect_by_hand,
    plan_connection,
    token_holder,
)
from app.agents.disconnecting import disconnect, plan_disconnection
from app.agents.registry import Access, AgentState, add_agent, list_agents
from app.errors import InvalidInputError, NotFoundError, StorageError
from app.vocabulary import Client
from tests.support.computer import home, write  # noqa: F401

CURSOR = Client.CURSOR
CEDAR = Access(projects=("Cedar",))
OTHERS = '{\n  "mcpServers": {\n    "mail": {"command": "m"} // mine\n  }\n}\n'


@pytest.fixture
def file():
    return write(find_program(CURSOR).file, OTHERS)


def connected(vault, *access, client=CURSOR, **options):
    connect(vault, plan_connection(vault, client, *access, **options))
    return Settings.read(find_program(client)).entry


def states(vault):
    return {agent.name: agent.state for agent in list_agents(vault)}


def test_a_plan_changes_nothing_and_shows_no_token(vault, file):
    plan = plan_connection(vault, CURSOR)
    assert (plan.access, plan.warnings) == (USUAL_ACCESS, ())
    assert plan.token not in repr(plan)
    assert (file.read_text(), states(vault)) == (OTHERS, {})


def test_connecting_and_disconnecting_leave_the_file_as_it_was(vault, file):
    entry = connected(vault, CEDAR, reference=True)
    agent = token_holder(vault, entry)
    assert (agent.name, agent.client, agent.access) == ("Cursor", CURSOR, CEDAR)
    assert entry.args[-2:] == ("mcp", "--reference")

    assert disconnect(vault, plan_disconnection(vault, CURSOR)).removed

    assert (file.read_text(), states(vault)) == (OTHERS, {"Cursor": AgentState.REVOKED})
    assert token_holder(vault, connected(vault)).id == agent.id


def test_connecting_again_renews_the_token_and_does_not_widen_the_grant(vault):
    first = connected(vault, CEDAR, name="Editor")
    second = connected(vault)
    assert token_holder(vault, first) is None
    agent = token_holder(vault, second)
    assert (agent.name, agent.access) == ("Editor", CEDAR)


def test_an_agent_that_loses_its_place_is_revoked_and_the_plan_says_so(vault):
    connected(vault)
    plan = plan_connection(vault, CURSOR, name="Editor")
    assert plan.warnings == ("Cursor, whose token these settings hold now, is revoked.",)
    connect(vault, plan)
    assert states(vault) == {"Editor": AgentState.ACTIVE, "Cursor": AgentState.REVOKED}


def test_another_agents_name_is_not_taken_over(vault):
    add_agent(vault, "cursor", CEDAR)
    with pytest.raises(InvalidInputError, match="already an agent"):
        plan_connection(vault, CURSOR)


def fail(*_):
    raise StorageError("The disk is full.")


def test_a_failed_write_leaves_the_old_token_working(vault, monkeypatch):
    entry = connected(vault, CEDAR)
    monkeypatch.setattr("app.agents.clients.settings_file.write_atomically", fail)
    for client in (CURSOR, Client.CODEX):
        with pytest.raises(SettingsError, match="disk is full"):
            connected(vault, USUAL_ACCESS, client=client)
    assert token_holder(vault, entry).access == CEDAR
    assert list(states(vault)) == ["Cursor"]


def test_a_failure_in_the_vault_puts_the_settings_back(vault, file, monkeypatch):
    monkeypatch.setattr(registry, "add_agent", fail)
    for client in (CURSOR, Client.CODEX):
        with pytest.raises(StorageError):
            connected(vault, client=client)
    assert file.read_text() == OTHERS
    assert not find_program(Client.CODEX).file.exists()


def test_broken_settings_can_be_finished_by_hand(vault, file):
    write(file, "{ broken")
    with pytest.raises(ByHandError) as raised:
        plan_connection(vault, CURSOR)
    assert states(vault) == {}

    manual = connect_by_hand(vault, "Cursor", CEDAR, CURSOR)

    assert manual.snippet == raised.value.snippet.replace("<token>", manual.entry.token)
    write(file, manual.snippet)
    assert token_holder(vault, Settings.read(find_program(CURSOR)).entry).name == "Cursor"


def test_another_program_gets_the_common_shape(vault, tmp_path):
    snippet = json.loads(connect_by_hand(vault, "Zed", CEDAR).snippet)
    assert snippet["mcpServers"]["memlens"].keys() == {"command", "args", "env"}
    assert list((tmp_path / "home").iterdir()) == []


def test_access_ends_even_if_the_settings_are_broken(vault, file):
    connected(vault)
    write(file, "{ broken")
    done = disconnect(vault, plan_disconnection(vault, CURSOR))
    assert "by hand" in done.problem
    assert (file.read_text(), states(vault)) == ("{ broken", {"Cursor": AgentState.REVOKED})


def test_another_vaults_entry_is_replaced_with_a_warning_and_never_removed(open_new_vault, file):
    first, second = open_new_vault(), open_new_vault()
    connected(first)
    with pytest.raises(NotFoundError):
        plan_disconnection(second, CURSOR)
    plan = plan_connection(second, CURSOR)
    assert str(first.folder.path) in plan.warnings[0]
    connect(second, plan)
    before = file.read_bytes()

    assert not disconnect(first, plan_disconnection(first, CURSOR)).removed

    assert (file.read_bytes(), states(first)) == (before, {"Cursor": AgentState.REVOKED})
