"""An invented Claude Code session, and hooks that are run as Claude Code runs them."""

import json
import os
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from app.agents.protocol import Request
from app.agents.repositories import repository_root
from app.agents.service import Service
from app.vocabulary import Tool

DECISION = "We decided to use Postgres for the order history."


class Transcript:
    """The file of one session in `folder`, which grows with each call."""

    def __init__(self, home, folder, name="5b1e0c52"):
        self.folder, self.name, self._lines = folder, name, 0
        slug = "".join(letter if letter.isalnum() else "-" for letter in str(folder))
        self.path = home / ".claude" / "projects" / slug / f"{name}.jsonl"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)

    def person(self, text, **more):
        return self._add("user", text, **more)

    def agent(self, text):
        return self._add("assistant", [{"type": "text", "text": text}])

    def tool(self, name, given, result):
        use = f"toolu_{self._lines}"
        self._add("assistant", [{"type": "tool_use", "id": use, "name": name, "input": given}])
        return self._add("user", [{"type": "tool_result", "tool_use_id": use, "content": result}])

    def request(self, token):
        paths = {
            "transcript": self.path,
            "folder": self.folder,
            "root": repository_root(self.folder),
        }
        return Request(token, Tool.CAPTURE, {name: str(path) for name, path in paths.items()})

    def hand_in(self, vault, token):
        """As a host takes it from the drop. It is not read yet."""
        return Service(vault).answer(self.request(token))

    def event(self, name, **more):
        return {
            "session_id": self.name,
            "transcript_path": str(self.path),
            "cwd": str(self.folder),
            "hook_event_name": name,
            **more,
        }

    def _add(self, role, content, **more):
        self._lines += 1
        line = {
            "type": role,
            "uuid": f"{self.name}-{self._lines}",
            "parentUuid": f"{self.name}-{self._lines - 1}" if self._lines > 1 else None,
            "sessionId": self.name,
            "cwd": str(self.folder),
            "isSidechain": False,
            "timestamp": self._now(),
            "message": {"role": role, "content": content, "id": f"msg_{self._lines}"},
            **more,
        }
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(line) + "\n")
        return self

    def _now(self):
        return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def installed_hook(event):
    settings = json.loads((Path.home() / ".claude" / "settings.json").read_text("utf-8"))
    [hook] = [one for group in settings["hooks"][event] for one in group["hooks"]]
    return hook


def fire(session, event, **more):
    """Runs exactly what is installed, in the session's folder. Returns what the agent is told."""
    done = subprocess.run(
        installed_hook(event)["command"],
        shell=True,
        input=json.dumps(session.event(event, **more)).encode(),
        cwd=session.folder,
        env={"HOME": os.environ["HOME"]},
        capture_output=True,
        timeout=60,
        check=True,
    )
    assert not done.stderr, done.stderr
    return done.stdout.decode()


def stored_messages(vault):
    with vault.read() as tx:
        return [one.content for id_ in tx.conversations.ids() for one in tx.messages.of(id_)]
