import io

import pytest

from app.agents.availability.restart import availability
from app.agents.clients import trial
from app.agents.registry import Access, AgentState, list_agents
from app.review.promotion import promotion_rules
from tests.support.commands import run
from tests.support.computer import home, keychain, write  # noqa: F401
from ui.cli import console


@pytest.fixture(autouse=True)
def _no_server_is_started(monkeypatch):
    """It takes seconds. tests/stories/test_connecting_a_program.py starts the real one."""
    monkeypatch.setattr(trial, "_offered_tools", lambda *_: ("recall",))


@pytest.fixture
def typing(monkeypatch):
    def type_in(*answers):
        typed = io.StringIO("".join(f"{answer}\n" for answer in answers))
        monkeypatch.setattr(console, "can_ask", lambda: True)
        monkeypatch.setattr("click.termui.visible_prompt_func", lambda _: next(typed).strip())

    return type_in


def test_the_list_needs_no_passphrase(vault, tmp_path):
    run(vault, "connect", "codex", "--yes")
    write(tmp_path / "home" / ".claude.json", "{")
    clients = run(vault, "connect", passphrase=None).json["clients"]
    assert [(one["client"], one["installed"], one["state"]) for one in clients] == [
        ("claude-desktop", False, "not_connected"),
        ("claude-code", True, "unreadable"),
        ("cursor", False, "not_connected"),
        ("vscode", False, "not_connected"),
        ("codex", True, "connected"),
    ]


def test_yes_takes_the_usual_grant_declines_both_offers_and_says_so(vault):
    result = run(vault, "connect", "cursor", "--yes", plain=True)
    assert result.code == 0
    for said in ("nothing sensitive", "MEMLENS_PASSPHRASE is set", "queued", "wait in your inbox"):
        assert said in result.err
    assert "not being served" in result.out
    assert result.out.endswith("Restart Cursor.\n")
    assert "memlens_" not in result.out + result.err
    assert list_agents(vault)[0].access == Access(all_projects=True, personal=True)
    assert (promotion_rules(vault), availability(vault.folder.path).login) == ([], False)


def test_options_set_the_grant_and_connecting_again_keeps_it(vault):
    options = ("--project", "Cedar", "--sensitive", "--conversations", "--read-only")
    run(vault, "connect", "vscode", *options, "--yes")
    assert run(vault, "connect", "vscode", "--yes").json["test"]["outcome"] == "not_served"
    assert [agent.access for agent in list_agents(vault)] == [
        Access(projects=("Cedar",), sensitive=True, conversations=True, may_propose=False)
    ]


def test_nothing_changes_without_consent(vault, tmp_path, typing):
    assert run(vault, "connect", "codex").json["error"]["code"] == "not_confirmed"
    assert "+ [mcp_servers.memlens]" in run(vault, "connect", "codex", "--dry-run").json["diff"]
    typing("y", "n")
    assert run(vault, "connect", "codex").json["error"]["code"] == "cancelled"
    assert (list((tmp_path / "home").iterdir()), list_agents(vault)) == ([], [])


@pytest.mark.usefixtures("keychain")
@pytest.mark.parametrize("answer", ["y", "n"])
def test_a_terminal_asks_for_the_grant_and_explains_both_offers(vault, typing, answer):
    typing("n", "Cedar", "Heron", "", "n", "y", answer, answer)
    result = run(vault, "connect", "claude-code")
    assert result.err.count("If you decline:") == 2
    assert list_agents(vault)[0].access == Access(projects=("Cedar", "Heron"))
    assert result.json["keep_available"] is result.json["promote"] is (answer == "y")


def test_without_a_keychain_the_connection_stands_and_the_status_says_so(vault):
    result = run(vault, "connect", "cursor", "--yes", "--keep-available", "--promote")
    assert (result.code, result.json["keep_available"], result.json["promote"]) == (1, False, True)
    assert "No protected keychain" in result.json["problems"][0]
    assert run(vault, "connect", "cursor", "--yes", "--no-promote").json["promote"] is False


def test_broken_settings_lead_to_pasting_by_hand(vault, tmp_path):
    write(tmp_path / "home" / ".codex" / "config.toml", "model = ")
    refused = run(vault, "connect", "codex", "--yes")
    assert refused.json["error"]["code"] == "client_settings"
    assert "[mcp_servers.memlens]" in refused.err
    assert "--by-hand" in refused.err
    for program in (["codex", "--by-hand"], ["other", "--name", "Zed"]):
        manual = run(vault, "connect", *program, "--yes").json
        assert manual["token"] in manual["snippet"]


def test_disconnect(vault):
    assert run(vault, "disconnect", "cursor", "--yes").json["error"]["code"] == "not_found"
    run(vault, "connect", "cursor", "--yes")
    assert run(vault, "disconnect", "cursor").json["error"]["code"] == "not_confirmed"
    assert run(vault, "disconnect", "cursor", "--dry-run").json["removed"] is False
    assert list_agents(vault)[0].state is AgentState.ACTIVE
    done = run(vault, "disconnect", "cursor", "--yes").json
    assert (done["removed"], done["revoked"]) == (True, ["Cursor"])
    assert list_agents(vault)[0].state is AgentState.REVOKED


@pytest.mark.usefixtures("keychain")
def test_autostart_needs_the_passphrase_only_to_go_on_and_opens_no_command(vault):
    def parts(*arguments, **options):
        state = run(vault, "autostart", *arguments, **options).json
        return state["keychain"], state["login"]

    assert run(vault, "autostart", "on", passphrase=None).code == 1
    assert parts("on", "--only", "login") == (False, True)
    assert parts("on") == parts(passphrase=None) == (True, True)
    assert run(vault, "list", passphrase=None).json["error"]["code"] == "no_passphrase"
    assert parts("off", passphrase=None) == (False, False)


@pytest.mark.parametrize(
    "arguments",
    [
        "connect --all",
        "connect emacs",
        "connect other --yes",
        "connect other --test",
        "connect codex --by-hand --dry-run",
        "connect codex --read-only --promote --yes",
        "autostart --only login",
    ],
)
def test_wrong_usage(vault, arguments):
    assert run(vault, *arguments.split()).code == 2
