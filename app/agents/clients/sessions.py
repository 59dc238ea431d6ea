"""Where the coding agents on this computer keep their sessions."""

import os
from dataclasses import dataclass
from pathlib import Path

from app.agents.clients.catalogue import find_program
from store.vocabulary import Client

_SUBFOLDERS = {Client.CLAUDE_CODE: "projects", Client.CODEX: "sessions"}


@dataclass(frozen=True, slots=True)
class SessionFolder:
    program: str
    path: Path


def session_folders() -> list[SessionFolder]:
    """Those that exist. Nothing in them is read."""
    programs = ((find_program(client), name) for client, name in _SUBFOLDERS.items())
    folders = (SessionFolder(program.label, program.folder / name) for program, name in programs)
    # Not Path.is_dir, which raises in a folder that may not be read.
    return [one for one in folders if os.path.isdir(one.path)]  # noqa: PTH112
