"""Where each program keeps the MCP servers of its user, and whether it seems to be installed."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from app.agents.clients.syntax import JSON, JSON_WITH_COMMENTS, TOML, Syntax
from app.translation import tr
from store.vocabulary import Client


@dataclass(frozen=True, slots=True)
class Program:
    client: Client
    label: str
    file: Path
    syntax: Syntax
    servers_key: str
    # Whether an entry says "type": "stdio".
    names_transport: bool
    # What the program makes when it first runs, and its name on the PATH.
    folder: Path
    executable: str
    restart: str
    # Where it keeps its hooks, if Memlens has some for it.
    hooks_file: Path | None = None

    def seems_installed(self) -> bool:
        # Not Path.exists, which raises in a folder that may not be read.
        traces = map(os.path.exists, (self.file, self.folder))
        return any(traces) or shutil.which(self.executable) is not None


def find_program(client: Client, system: str = sys.platform) -> Program:
    match client:
        case Client.CLAUDE_DESKTOP:
            folder = _claude_desktop_folder(system)
            return Program(
                client,
                "Claude Desktop",
                folder / "claude_desktop_config.json",
                JSON,
                "mcpServers",
                names_transport=False,
                folder=folder,
                executable="claude-desktop",
                restart=tr(
                    "Quit Claude Desktop, also from the tray or menu bar, and start it again."
                ),
            )
        case Client.CLAUDE_CODE:
            folder = _folder_in("CLAUDE_CONFIG_DIR", Path.home() / ".claude")
            return Program(
                client,
                "Claude Code",
                _folder_in("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json",
                JSON,
                "mcpServers",
                names_transport=True,
                folder=folder,
                executable="claude",
                restart=tr("Restart Claude Code."),
                hooks_file=folder / "settings.json",
            )
        case Client.CURSOR:
            folder = Path.home() / ".cursor"
            return Program(
                client,
                "Cursor",
                folder / "mcp.json",
                JSON_WITH_COMMENTS,
                "mcpServers",
                names_transport=True,
                folder=folder,
                executable="cursor",
                restart=tr("Restart Cursor."),
            )
        case Client.VS_CODE:
            folder = settings_folder(system) / "Code"
            return Program(
                client,
                "VS Code",
                folder / "User" / "mcp.json",
                JSON_WITH_COMMENTS,
                "servers",
                names_transport=True,
                folder=folder,
                executable="code",
                restart=tr("Restart VS Code, in its default profile."),
            )
        case Client.CODEX:
            folder = _folder_in("CODEX_HOME", Path.home() / ".codex")
            return Program(
                client,
                "Codex",
                folder / "config.toml",
                TOML,
                "mcp_servers",
                names_transport=False,
                folder=folder,
                executable="codex",
                restart=tr("Restart Codex."),
            )


def settings_folder(system: str) -> Path:
    """As Electron finds it. platformdirs would heed XDG on macOS, and not APPDATA on Windows."""
    if system == "darwin":
        return Path.home() / "Library" / "Application Support"
    if system == "win32":
        return _folder_in("APPDATA", Path.home() / "AppData" / "Roaming")
    return _folder_in("XDG_CONFIG_HOME", Path.home() / ".config")


def _claude_desktop_folder(system: str) -> Path:
    if system == "win32":
        # Installed as a package, it silently ignores the usual folder.
        packages = _folder_in("LOCALAPPDATA", Path.home() / "AppData" / "Local") / "Packages"
        if packaged := sorted(packages.glob("Claude_*/LocalCache/Roaming/Claude")):
            return max(packaged, key=lambda one: (one / "claude_desktop_config.json").exists())
    return settings_folder(system) / "Claude"


def _folder_in(variable: str, otherwise: Path) -> Path:
    value = os.environ.get(variable)
    return Path(os.path.expanduser(value)).absolute() if value else otherwise  # noqa: PTH111
