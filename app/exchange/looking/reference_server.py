"""The files of the reference MCP memory server."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from app.agents.clients.catalogue import find_program
from app.agents.clients.entry import Entry
from app.exchange.looking.disk import entries_in, folder_in, path_from, settings_in, table_in
from app.exchange.looking.found import Candidate
from app.translation import tr
from store.vocabulary import Client, SourceFormat

_PROGRAM = tr("MCP memory server")
_CODE = "node_modules/@modelcontextprotocol/server-memory/dist"
_SCRIPT = re.compile(r"memory[/\\]dist[/\\]index\.js\Z")
_PLACEHOLDER = re.compile(r"\$\{(?:env:)?(\w++)(?::-([^${}]*+))?\}")
_PROJECT_SETTINGS = (".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json", ".codex/config.toml")


def memory_files(projects: Iterable[tuple[Path, str]]) -> Iterator[Candidate]:
    cached = _npx_copies()
    for client in Client:
        program = find_program(client)
        settings = settings_in(program.file)
        yield from _named_in(
            settings, tr("Memory that {program} uses", program=program.label), None, cached
        )
        for folder, local in table_in(settings, "projects").items():
            if project := path_from(folder):
                yield from _named_in(
                    local, tr("Memory of the project {name}", name=project.name), project, cached
                )
    for project, name in projects:
        for way in _PROJECT_SETTINGS:
            settings = settings_in(project / way)
            yield from _named_in(
                settings, tr("Memory of the project {name}", name=name), project, cached
            )
    for code in cached:
        yield from _beside(code, tr("Memory kept in the npx cache"))


def _npx_copies() -> list[Path]:
    home = Path.home()
    usual = (home / ".npm", folder_in("LOCALAPPDATA", home / "AppData" / "Local") / "npm-cache")
    moved = (path_from(os.environ.get(name)) for name in ("npm_config_cache", "NPM_CONFIG_CACHE"))
    caches = (*filter(None, moved), *usual)
    copies = (one / _CODE for cache in caches for one in entries_in(cache / "_npx"))
    return [one for one in copies if os.path.isdir(one)]  # noqa: PTH112


def _named_in(
    settings: object, title: str, project: Path | None, cached: list[Path]
) -> Iterator[Candidate]:
    for key in ("mcpServers", "servers", "mcp_servers"):
        for server in table_in(settings, key).values():
            # Memlens may have taken the server's place, and inherited its variables.
            if isinstance(server, dict) and not Entry.from_settings(server):
                yield from _of_server(server, title, project, cached)


def _of_server(
    server: dict[str, Any], title: str, project: Path | None, cached: list[Path]
) -> Iterator[Candidate]:
    words = server["args"] if isinstance(server.get("args"), list) else []
    scripts = (path_from(one) for one in words if isinstance(one, str) and _SCRIPT.search(one))
    installed = [script.parent for script in scripts if script]
    value = table_in(server, "env").get("MEMORY_FILE_PATH")
    if isinstance(value, str):
        # The server takes a relative path from where its own code lies.
        for base in (None, *(installed or cached)):
            if path := path_from(_filled(value, project), base):
                yield Candidate(_PROGRAM, title, path, SourceFormat.MCP_MEMORY)
    for code in installed:
        yield from _beside(code, title)


def _beside(code: Path, title: str) -> Iterator[Candidate]:
    for name in ("memory.jsonl", "memory.json"):
        yield Candidate(_PROGRAM, title, code / name, SourceFormat.MCP_MEMORY)


def _filled(value: str, project: Path | None) -> str:
    """As the clients fill in placeholders. One that is unknown stays, and so names no file."""
    known = {**os.environ, "userHome": str(Path.home())}
    if project:
        known |= dict.fromkeys(("workspaceFolder", "CLAUDE_PROJECT_DIR"), str(project))
    return _PLACEHOLDER.sub(lambda match: known.get(match[1]) or match[2] or match[0], value)
