"""An agent that starts what `memlens connect` wrote into Claude Code's settings.

It speaks MCP by hand, so that the job needs nothing but Python.
"""

import json
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from bundling.job.computer import Computer, JobError, expect


class Agent:
    def __init__(self, server: "subprocess.Popen[str]") -> None:
        self._server = server
        self._numbers = count(1)
        client = {"name": "main-job", "version": "1"}
        self._ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self._send(method="notifications/initialized")

    def call(self, tool: str, **arguments: str) -> Any:
        result = self._ask("tools/call", name=tool, arguments=arguments)
        if result.get("isError"):
            raise JobError(f"The tool {tool} failed: {result['content']}")
        return result["structuredContent"]

    def recalls(self, query: str) -> list[str]:
        return [memory["statement"] for memory in self.call("recall", query=query)["memories"]]

    def _ask(self, method: str, **params: object) -> Any:
        assert self._server.stdout and self._server.stderr
        number = next(self._numbers)
        self._send(id=number, method=method, params=params)
        for message in map(json.loads, self._server.stdout):
            if message.get("id") == number:
                expect(f"The error of {method}", message.get("error"), None)
                return message["result"]
        raise JobError(f"The MCP server ended:\n{self._server.stderr.read()}")

    def _send(self, **message: object) -> None:
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._server.stdin, flush=True)


@contextmanager
def connected(computer: Computer) -> Iterator[Agent]:
    entry = json.loads((computer.home / ".claude.json").read_bytes())["mcpServers"]["memlens"]
    with computer.started([entry["command"], *entry["args"]], entry["env"]) as server:
        yield Agent(server)


def opening_brief(computer: Computer) -> str:
    """What the hook prints when a session starts."""
    hooks = json.loads((computer.home / ".claude" / "settings.json").read_bytes())["hooks"]
    words = shlex.split(hooks["SessionStart"][0]["hooks"][0]["command"])
    # The shell's own words stand around the command: "… || true", or "& …; exit 0".
    command = [word.removesuffix(";") for word in words[:-2] if word != "&"]
    return computer.run(command, {}, given=json.dumps({"cwd": str(computer.home)}))
