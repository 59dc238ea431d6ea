"""Where mem0, OpenClaw and Basic Memory keep what they remember."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from app.exchange.looking.disk import (
    entries_in,
    folder_in,
    path_from,
    settings_in,
    settings_text,
    table_in,
)
from app.exchange.looking.found import NOTES, Candidate
from app.translation import tr
from store.vocabulary import SourceFormat

# The settings are JSON5, and name a workspace for all agents, for each, or both.
_WORKSPACE = re.compile(r"""\bworkspace["']?\s*+:\s*+(?:"([^"\n]*+)"|'([^'\n]*+)')""")
_WORKSPACE_NOTES = ("memory.md", "user.md", "[12][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]*.md")


def mem0() -> Iterator[Candidate]:
    usual = Path.home() / ".mem0"
    for folder in (folder_in("MEM0_DIR", usual), usual):
        path = folder / "history.db"
        yield Candidate("mem0", tr("Memories and their history"), path, SourceFormat.MEM0_HISTORY)


def openclaw() -> Iterator[Candidate]:
    home = Path.home()
    profiles = (one for one in entries_in(home) if one.name.startswith(".openclaw-"))
    folders = [path_from(os.environ.get("OPENCLAW_WORKSPACE_DIR"))]
    for state in (folder_in("OPENCLAW_STATE_DIR", home / ".openclaw"), *profiles):
        named = _WORKSPACE.findall(settings_text(state / "openclaw.json"))
        folders += (path_from("".join(quoted).replace("\\\\", "\\")) for quoted in named)
        folders += (one for one in entries_in(state) if one.name.startswith("workspace"))
    for folder in filter(None, folders):
        name = folder.name.removeprefix("workspace").strip("-")
        title = tr("Notes in the workspace {name}", name=name).strip()
        yield Candidate("OpenClaw", title, folder, SourceFormat.OPENCLAW, _WORKSPACE_NOTES)


def basic_memory() -> Iterator[Candidate]:
    home = Path.home()
    for settings in (
        folder_in("BASIC_MEMORY_CONFIG_DIR", home / ".basic-memory"),
        folder_in("XDG_CONFIG_HOME", home / ".config") / "basic-memory",
    ):
        for name, entry in table_in(settings_in(settings / "config.json"), "projects").items():
            if folder := path_from(entry.get("path") if isinstance(entry, dict) else entry):
                yield _basic_memory(tr("Notes of the project {name}", name=name), folder)
    yield _basic_memory(tr("Your notes"), folder_in("BASIC_MEMORY_HOME", home / "basic-memory"))


def _basic_memory(title: str, folder: Path) -> Candidate:
    return Candidate("Basic Memory", title, folder, SourceFormat.BASIC_MEMORY, NOTES)
