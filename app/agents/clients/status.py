"""Which programs are here, and which of them are set up for this vault."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from app.agents.clients.catalogue import find_program
from app.agents.clients.hooks import hooks_installed
from app.agents.clients.settings import Settings
from app.agents.clients.settings_file import SettingsError
from app.agents.clients.trial import Outcome, Trial, try_entry
from app.translation import tr
from store.vocabulary import Client


class ClientState(StrEnum):
    CONNECTED = "connected"
    NOT_CONNECTED = "not_connected"
    OTHER_VAULT = "other_vault"
    UNREADABLE = "unreadable"


_DESCRIPTIONS = {
    ClientState.CONNECTED: tr("Connected"),
    ClientState.NOT_CONNECTED: tr("Not connected"),
    ClientState.OTHER_VAULT: tr("Connected to another vault"),
    ClientState.UNREADABLE: tr("Its settings cannot be read"),
}


@dataclass(frozen=True, slots=True)
class ClientStatus:
    client: Client
    label: str
    path: Path
    installed: bool
    state: ClientState
    problem: str | None = None
    # None unless it is connected, and a program that Memlens has hooks for.
    hooks: bool | None = None

    @property
    def description(self) -> str:
        return _DESCRIPTIONS[self.state] if self.installed else tr("Not found on this computer")


def client_statuses(vault_path: Path) -> list[ClientStatus]:
    return [client_status(client, vault_path) for client in Client]


def client_status(client: Client, vault_path: Path) -> ClientStatus:
    """From its settings alone. Whether the token is still good is for `try_client` to say."""
    program = find_program(client)
    known = (client, program.label, program.file, program.seems_installed())
    try:
        entry = Settings.read(program).entry
    except SettingsError as error:
        return ClientStatus(*known, ClientState.UNREADABLE, str(error))
    if entry is None:
        return ClientStatus(*known, ClientState.NOT_CONNECTED)
    if not entry.leads_to(vault_path):
        return ClientStatus(*known, ClientState.OTHER_VAULT)
    return ClientStatus(*known, ClientState.CONNECTED, hooks=hooks_installed(program))


def try_client(client: Client, vault_path: Path) -> Trial:
    """Starts the command that the program's settings hold now."""
    program = find_program(client)
    try:
        settings = Settings.read(program)
    except SettingsError as error:
        return Trial(Outcome.FAILED, str(error))
    entry = settings.entry
    if entry is None or not entry.leads_to(vault_path):
        return Trial(
            Outcome.FAILED, tr("{label} is not connected to this vault.", label=program.label)
        )
    if settings.switched_off:
        return Trial(
            Outcome.FAILED,
            tr("Memlens is switched off in {file}. Switch it on there.", file=program.file),
        )
    return try_entry(entry)
