import sys
from dataclasses import replace

from app.agents.clients.catalogue import find_program
from app.agents.clients.entry import Entry
from app.agents.clients.status import try_client
from app.agents.clients.trial import Outcome, try_entry
from app.vocabulary import Client
from tests.support.computer import write


def python(code):
    return Entry(sys.executable, ("-c", code), {})


def test_a_command_that_is_gone(tmp_path):
    trial = try_entry(replace(python(""), command=str(tmp_path / "memlens")))
    assert (trial.outcome, trial.is_set_up) == (Outcome.FAILED, False)
    assert "cannot be started" in trial.message


def test_a_command_that_ends_is_quoted():
    trial = try_entry(python("raise SystemExit('No module named mcp')"))
    assert trial.outcome is Outcome.FAILED
    assert trial.message.endswith("It said: No module named mcp")


def test_a_command_that_says_nothing_is_given_up():
    trial = try_entry(python("import sys; sys.stdin.read()"), seconds=0.3)
    assert trial.outcome is Outcome.FAILED
    assert "within 0.3 seconds" in trial.message


def test_an_entry_that_is_missing_or_switched_off_does_not_pass(tmp_path):
    assert "not connected" in try_client(Client.CODEX, tmp_path).message
    codex = find_program(Client.CODEX)
    snippet = Entry.for_vault(tmp_path, "token").snippet(codex)
    write(codex.file, snippet.replace("args =", "enabled = false\nargs ="))
    assert "switched off" in try_client(Client.CODEX, tmp_path).message
