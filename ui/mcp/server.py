"""Answers an MCP client on standard input and output by asking the vault's host."""

import asyncio
import logging
import threading
import time
from pathlib import Path
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from app.agents.link.caller import Caller
from app.agents.protocol import Request
from app.errors import MemlensError
from app.release import version
from app.vocabulary import Tool
from ui.faults import UnexpectedError
from ui.mcp.arguments import checked_arguments
from ui.mcp.pipes import own_streams
from ui.mcp.toolset import Toolset

_LOOK_FOR_HOST_SECONDS = 2


def serve_stdio(toolset: Toolset, vault_path: Path, token: str) -> None:
    """Until the client closes standard input."""
    # Clients keep a server's standard error in plain files, and the SDK's logs can quote a call.
    logging.disable(logging.CRITICAL)
    caller = Caller(vault_path)
    threading.Thread(target=_keep_in_touch, args=[caller, token], daemon=True).start()
    asyncio.run(_run(build_server(toolset, caller, token)))


def build_server(toolset: Toolset, caller: Caller, token: str) -> Server[Any]:
    offered = {tool.name: tool for tool in toolset.tools}
    folder = _working_folder()

    def answer(tool: types.Tool, given: dict[str, Any] | None) -> types.CallToolResult:
        try:
            request = Request(token, Tool(tool.name), checked_arguments(tool, given), folder)
            structured, texts = toolset.present(request.tool, caller.call(request))
        except Exception as error:
            told = error if isinstance(error, MemlensError) else UnexpectedError(error)
            return types.CallToolResult(content=_blocks([str(told)]), is_error=True)
        return types.CallToolResult(content=_blocks(texts), structured_content=structured)

    async def list_tools(
        _: ServerRequestContext[Any], params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return types.ListToolsResult(tools=toolset.tools)

    async def call_tool(
        _: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name not in offered:
            raise MCPError(types.INVALID_PARAMS, f"No such tool. There are: {', '.join(offered)}.")
        return await asyncio.to_thread(answer, offered[params.name], params.arguments)

    server: Server[Any] = Server(
        "memlens",
        version=version(),
        title="Memlens",
        instructions=toolset.instructions,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    # The SDK's own traces each call, which nobody has asked for.
    server.middleware.clear()
    return server


async def _run(server: Server[Any]) -> None:
    async with stdio_server(*own_streams()) as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())


def _keep_in_touch(caller: Caller, token: str) -> None:
    """So that the owner sees the agent as connected before its first call."""
    while True:
        caller.keep_in_touch(token)
        time.sleep(_LOOK_FOR_HOST_SECONDS)


def _blocks(texts: list[str]) -> list[types.ContentBlock]:
    return [types.TextContent(text=text) for text in texts]


def _working_folder() -> str | None:
    """None when it is gone, or its name is not text."""
    try:
        return str(Path.cwd()).encode().decode()
    except (OSError, UnicodeError):
        return None
