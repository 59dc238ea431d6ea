"""A real MCP client over stdio and a real `memlens serve`, for tests that are not async.

    with serving(vault), connected(vault, token) as agent:
        agent.call("remember", statement="Cedar launches in May")["status"]
        agent.error("recall", query="")

`vault` is an open vault or a folder. Beside a window, pass `idle=lambda: qtbot.wait(10)` to
`connected`, so that Qt's events are handled while a call waits.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.support.commands import environment
from tests.support.hosts import eventually

ROOT = Path(__file__).parents[2]
MEMLENS = [sys.executable, "-P", "-m", "ui.launch"]
_PATIENCE_SECONDS = 120


class Agent:
    """Safe to use from several threads."""

    def __init__(self, portal, client, log, idle):
        self._portal, self._log, self._idle = portal, log, idle
        self.client = client

    def call(self, tool, /, **arguments):
        """The structured content. Fails on a tool error."""
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def error(self, tool, /, **arguments):
        """The text of the tool error. Fails if there is none."""
        result = self.result(tool, **arguments)
        assert result.is_error, result.structured_content
        return result.content[0].text

    def result(self, tool, /, **arguments):
        """The SDK's whole CallToolResult."""
        return self._run(partial(self.client.call_tool, tool, arguments))

    def tools(self):
        return {tool.name: tool for tool in self._run(self.client.list_tools).tools}

    def standard_error(self):
        self._log.seek(0)
        return self._log.read()

    def _run(self, function):
        future = self._portal.start_task_soon(function)
        while self._idle and not wait([future], 0.005).done:
            self._idle()
        return future.result()


@contextmanager
def connected(vault, token, *, reference=False, folder=None, idle=None, mode="auto", **variables):
    """Starts `memlens mcp` as clients do, in a nearly bare environment, working in `folder`."""
    variables = {"MEMLENS_VAULT": str(_folder(vault)), "PYTHONPATH": str(ROOT), **variables}
    if token:
        variables["MEMLENS_TOKEN"] = token
    command = [*MEMLENS, "mcp", *(["--reference"] if reference else [])]
    with client_of(command, variables, folder or _folder(vault).parent, idle, mode) as agent:
        yield agent


@contextmanager
def client_of(command, variables, folder, idle=None, mode="auto"):
    """A client of any stdio server."""
    server = StdioServerParameters(command=command[0], args=command[1:], env=variables, cwd=folder)
    with tempfile.TemporaryFile("a+", encoding="utf-8") as log, start_blocking_portal() as portal:
        client = Client(
            stdio_client(server, log), read_timeout_seconds=_PATIENCE_SECONDS, mode=mode
        )
        with portal.wrap_async_context_manager(client):
            # Caught here, so that a test's failure does not come out wrapped in a group.
            try:
                yield Agent(portal, client, log, idle)
                return
            except BaseException as error:
                failure = error
    raise failure


@contextmanager
def serving(vault):
    """Gives the process once it listens and the drop has been opened. It is ended afterwards."""
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen(
            [*MEMLENS, "serve", "--json"],
            env={**os.environ, **environment(vault), "PYTHONPATH": str(ROOT)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as server,
    ):
        try:
            line = reader.submit(server.stdout.readline).result(_PATIENCE_SECONDS)
            assert line and json.loads(line).get("served"), line or server.stderr.read()
            eventually(lambda: not any(_folder(vault).glob("drop/*.sealed")), _PATIENCE_SECONDS)
            yield server
            server.terminate()
            server.wait(_PATIENCE_SECONDS)
        finally:
            server.kill()


def _folder(vault):
    return vault.folder.path if hasattr(vault, "folder") else Path(vault)
