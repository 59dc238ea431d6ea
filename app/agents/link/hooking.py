"""What a hook does with the vault. Like any client it holds a token, and never the key."""

import os
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from app.agents.clients.catalogue import find_program
from app.agents.clients.entry import VAULT_VARIABLE, Entry
from app.agents.clients.settings import Settings
from app.agents.clients.settings_file import SettingsError
from app.agents.link.caller import Caller, queue
from app.agents.protocol import TOKEN_VARIABLE, LimitError, NotAllowedError, Request
from app.agents.repositories import repository_root
from store.drop import MOST_DROPPED, Drop
from store.folder import VaultFolder
from store.vocabulary import Client, Tool

# Claude Code puts 10,000 or more in a file, and shows only the start.
LONGEST_BRIEF = 9_900
# The rest of the drop is left for what agents propose.
MOST_QUEUED = MOST_DROPPED * 4 // 5


@dataclass(frozen=True, slots=True)
class Credentials:
    vault: Path
    token: str = field(repr=False)


def find_credentials(settings: Path | None, vault: Path | None) -> Credentials:
    """From the server's entry in the named file, or else the environment, or else the entry in
    Claude Code's usual file. Sharing the server's token keeps it out of the hooks' own file."""
    entry = _entry_in(settings) if settings else None
    if entry is None and os.environ.get(TOKEN_VARIABLE, "").strip():
        entry = Entry("", (), os.environ)
    if entry is None and settings is None:
        entry = _entry_in(None)
        named = os.environ.get(VAULT_VARIABLE)
        vault = vault or (Path(named) if named else None)
    if entry is None:
        raise NotAllowedError("There is no token. “memlens connect claude-code” makes one.")
    return Credentials((vault or entry.vault_path).expanduser(), entry.token.strip())


def opening_brief(credentials: Credentials, folder: Path, patience: float) -> str:
    """One that is too long is asked for again, as cutting could part a rule from its exception."""
    arguments: dict[str, object] = {"starts_in": str(folder)}
    with closing(Caller(credentials.vault, patience)) as caller:
        while True:
            reply = caller.call(Request(credentials.token, Tool.BRIEF, arguments, str(folder)))
            text: str = reply["text"]
            # Counted as JavaScript does.
            length = len(text.encode("utf-16-le")) // 2
            if length <= LONGEST_BRIEF:
                return text
            arguments["budget"] = reply["tokens"] * LONGEST_BRIEF // length * 9 // 10


def hand_in(credentials: Credentials, transcript: Path, folder: Path) -> None:
    """Always through the drop, which a host empties at once: so no host can keep a hook waiting."""
    if Drop(VaultFolder(credentials.vault)).count() >= MOST_QUEUED:
        raise LimitError("The vault’s queue is full, so this session was not kept. Unlock Memlens.")
    paths = {"transcript": transcript, "folder": folder, "root": repository_root(folder)}
    arguments = {name: str(path) for name, path in paths.items()}
    queue(credentials.vault, Request(credentials.token, Tool.CAPTURE, arguments))


def _entry_in(file: Path | None) -> Entry | None:
    program = find_program(Client.CLAUDE_CODE)
    with suppress(SettingsError):
        entry = Settings.read(replace(program, file=file or program.file)).entry
        return entry if entry and entry.token else None
    return None
