"""The settings that `connect` writes start the real server, which reaches a real `serve`."""

import os
import subprocess

from app.agents.clients.catalogue import find_program
from app.agents.clients.installation import own_command
from app.agents.clients.settings import Settings
from app.agents.clients.trial import Outcome, try_entry
from app.vocabulary import Client
from tests.support.commands import environment, run
from tests.support.computer import home  # noqa: F401


def test_set_up_then_served_then_disconnected(vault):
    test = run(vault, "connect", "codex", "--yes").json["test"]
    assert test["outcome"] == "not_served"
    assert {"remember", "recall"} <= set(test["tools"])
    entry = Settings.read(find_program(Client.CODEX)).entry

    variables = os.environ | environment(vault)
    with subprocess.Popen(
        [*own_command(), "serve"], env=variables, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as server:
        try:
            assert server.stdout.readline()
            assert run(vault, "connect", "codex", "--test").json["test"]["outcome"] == "working"

            assert run(vault, "disconnect", "codex", "--yes").code == 0
            assert try_entry(entry).outcome is Outcome.REFUSED
        finally:
            server.terminate()
