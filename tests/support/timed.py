"""The command line and a real MCP client, both on a clock that the test sets."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

from app.agents.link.host import Host
from app.vault import unlock_vault
from store.keys import KeyFile
from tests.support.agents import connected
from tests.support.commands import run


class Terminal:
    """Each command unlocks the vault anew, but the passphrase is not stretched again."""

    def __init__(self, vault, monkeypatch, now="2026-10-05T12:00"):
        self.vault = vault
        self.set_clock(now)
        vault.clock = self._tick
        monkeypatch.setattr(KeyFile, "unlock", lambda *_: vault.keys)
        monkeypatch.setattr(
            "ui.cli.unlocking.unlock_vault", partial(unlock_vault, clock=self._tick)
        )

    def __call__(self, *arguments):
        """The JSON of a command that must succeed."""
        result = run(self.vault, *arguments)
        assert result.code == 0, result.err
        return result.json

    def text(self, *arguments):
        result = run(self.vault, *arguments, plain=True)
        assert result.code == 0, result.err
        return result.out

    def add(self, *arguments):
        return self("add", *arguments)["id"]

    def ids(self, *arguments):
        return ids_in(self(*arguments))

    def set_clock(self, instant):
        """One with no offset is local, so that its date is the same wherever the tests run."""
        self._now = datetime.fromisoformat(instant).astimezone(UTC)

    @contextmanager
    def agent(self, name="Writer"):
        """A new session. The agent is added at its first, and reads everything."""
        if not hasattr(self, "_token"):
            self._token = self("agent", "add", name, "--all")["token"]
        host = Host(self.vault, lambda: None)
        assert host.start()
        try:
            with connected(self.vault, self._token) as client:
                yield client
        finally:
            host.stop()

    def _tick(self):
        self._now += timedelta(milliseconds=1)
        return self._now


def ids_in(document):
    return [memory["id"] for memory in document["memories"]]
