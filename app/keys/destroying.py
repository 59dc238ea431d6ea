"""Destroying a vault, and saying what that leaves."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app import wording
from app.agents.availability.keychain import remove_from_keychain
from app.agents.availability.login import login_entry
from app.agents.clients.catalogue import find_program
from app.agents.link.signs import withdraw_address
from app.agents.registry import list_agents
from app.exclusive import alone
from app.keys.unlocking import unlocked_keys
from app.progress import Progress
from app.translation import tr
from store.destruction import clear_remains, destroy_keys, remove_folder
from store.errors import MemlensError
from store.folder import folder_at
from store.rekeying import current_keys
from store.vault import Vault, system_clock
from store.vocabulary import CopyKind

_NAMED = 20
_COPIES = {
    CopyKind.EXPORT: tr("Exports, which anyone can read"),
    CopyKind.BACKUP: tr(
        "Backups saved elsewhere, which still open with their passphrase or recovery key"
    ),
    CopyKind.REPORT: tr("Reports that quote memories or names"),
}
_ALWAYS_LEFT = tr(
    "Copies of the vault’s folder that you or a system backup made, what agents and their "
    "providers were told, and the disk’s own old blocks."
)
_UNKNOWN = tr(
    "The vault cannot be read, so its exports, backups saved elsewhere, reports, INDEX.md files, "
    "imported files and connected programs cannot be listed. They all stay."
)


@dataclass(frozen=True, slots=True)
class Destroyed:
    path: Path
    # What is still in the folder: the files that are not Memlens's.
    kept: tuple[Path, ...] = ()
    # What could not be removed, and why.
    problems: tuple[str, ...] = ()

    @property
    def sentences(self) -> list[str]:
        kept = _paths(str(path.relative_to(self.path)) for path in self.kept)
        return [
            tr("The vault in {path} was destroyed, with its keys and its backups.", path=self.path),
            *([tr("The folder stays, as it still holds {kept}.", kept=kept)] if kept else []),
            *self.problems,
        ]


def what_destroying_leaves(vault: Vault) -> list[str]:
    with vault.read() as tx:
        copies = tx.copies.all()
        files = {
            what: [copy.path for copy in copies if copy.kind is kind]
            for kind, what in _COPIES.items()
        }
        files[tr("INDEX.md files")] = [file.path for file in tx.brief_files.all()]
        files[tr("Files that you imported")] = [
            one.path for one in tx.provenance.sources().values()
        ]
    sentences = [f"{what}: {_paths(paths)}." for what, paths in files.items() if paths]
    clients = {agent.client for agent in list_agents(vault) if agent.client}
    if programs := sorted(find_program(client).label for client in clients):
        sentences.append(
            tr(
                "Memlens’s entry in the settings of {names}, unless you have disconnected it. It "
                "will no longer work.",
                names=wording.listed(programs),
            )
        )
    return [*sentences, _ALWAYS_LEFT]


def foresee_destroying(path: Path, passphrase: str) -> list[str]:
    """What it leaves, also for a damaged vault. A wrong passphrase is refused."""
    folder, keys = unlocked_keys(path, passphrase, or_spare=True)
    with suppress(MemlensError), Vault.open(folder, keys, system_clock, check=False) as vault:
        return what_destroying_leaves(vault)
    return [_UNKNOWN, _ALWAYS_LEFT]


def is_half_destroyed(path: Path) -> bool:
    """Destroying it again finishes the work, and needs no passphrase."""
    return folder_at(path).is_half_destroyed()


def destroy_vault(path: Path, passphrase: str, progress: Progress | None = None) -> Destroyed:
    """No vault is open in this process. Once the keys are gone, cancelling is not heard."""
    progress, folder = progress or Progress(), folder_at(path)
    begun = folder.is_half_destroyed()
    keys = None if begun else unlocked_keys(path, passphrase, or_spare=True)[1]
    with alone(folder, progress):
        if keys:
            # The passphrase must be that of the vault that is there now.
            current_keys(folder, keys)
            progress.report(tr("Destroying the vault"))
            destroy_keys(folder)
        withdraw_address(folder)
        problems = _problems(
            lambda: login_entry(folder.path).remove(),
            lambda: remove_from_keychain(folder.path),
            lambda: clear_remains(folder),
        )
        kept = remove_folder(folder) if os.name == "posix" else None
    # Windows removes no file that is open, as the lock's is until here.
    return Destroyed(folder.path, tuple(remove_folder(folder) if kept is None else kept), problems)


def _problems(*steps: Callable[[], None]) -> tuple[str, ...]:
    problems = []
    for step in steps:
        try:
            step()
        except MemlensError as error:
            problems.append(str(error))
    return tuple(problems)


def _paths(paths: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(paths))
    return wording.listed_in_part(distinct, _NAMED) if distinct else ""
