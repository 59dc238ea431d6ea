"""Folders in which agents worked and which belong to no project: listing, adding, ignoring."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from app import wording
from app.agents.capture.noting import is_granted, is_unclaimed, project_of
from app.agents.capture.reading import Harvest, is_stale, read_waiting
from app.agents.folder_names import free_name, holds_everything, namesake_of, projects_called
from app.agents.folders import give_folders
from app.agents.repositories import repository_root
from app.beliefs.change import Change
from app.beliefs.lookup import load_resolved_entity
from app.beliefs.names import NameBook
from app.progress import Progress
from app.review.limits import LONGEST_DETAIL, tidy_name, tidy_text
from app.review.proposal import EntityRef
from app.translation import tr
from store.errors import (
    CancelledError,
    InvalidInputError,
    NotFoundError,
    StorageError,
    VaultBusyError,
)
from store.records import Entity
from store.tables.accounts import Account
from store.tables.unclaimed_folders import Noted
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, EntityKind

MOST_IGNORED = 500
HOLDS_EVERYTHING = tr("Adding it also takes in every folder under your home folder.")


@dataclass(frozen=True, slots=True, kw_only=True)
class UnclaimedFolder:
    path: str
    # What a new project would be called.
    name: str
    # A project that is called like the folder and has none yet, which is most likely the one.
    namesake: str | None
    namesake_id: str | None
    agents: tuple[str, ...]
    sessions: int
    last_at: datetime
    # The home folder or one above it, in which nearly all other folders lie.
    holds_everything: bool


@dataclass(frozen=True, slots=True)
class Claimed:
    path: str
    project_id: str
    project: str
    created: bool
    # The agents that could not read the project before.
    granted: tuple[str, ...]
    harvest: Harvest

    def in_words(self) -> str:
        harvest, sessions = self.harvest, wording.counted(self.harvest.sessions, "session")
        cards = tr(
            "{proposals} in the inbox", proposals=wording.counted(harvest.proposals, "proposal")
        )
        parts = [
            tr("Added the project {project}.", project=self.project)
            if self.created
            else tr("Added the folder to {project}.", project=self.project),
            self.granted
            and tr("{names} may now read it.", names=wording.listed(list(self.granted))),
            harvest.sessions
            and tr(
                "Read {sessions}: {cards}.",
                sessions=sessions,
                cards=cards if harvest.proposals else tr("no proposals"),
            ),
            harvest.missed
            and tr(
                "{sessions} could not be read; the agent’s log says why.",
                sessions=wording.counted(harvest.missed, "session"),
            ),
        ]
        return " ".join(part for part in parts if isinstance(part, str))


def unclaimed_folders(vault: Vault) -> list[UnclaimedFolder]:
    """The latest first."""
    with vault.read() as tx:
        waiting = _waiting(tx, vault.clock())
        return [_view(tx, path, noted, list(waiting)) for path, noted in waiting.items()]


def ignored_folders(vault: Vault) -> list[str]:
    with vault.read() as tx:
        noted = [one for one in tx.unclaimed.all() if not is_stale(one, vault.clock())]
    return sorted(one.folder for one in noted if one.ignored)


def claim_folder(
    vault: Vault,
    folder: Path,
    project_id: str | None = None,
    progress: Progress | None = None,
    *,
    name: str | None = None,
) -> Claimed:
    """Gives it to that project, or else to a new one; lets the agents that worked in it read the
    project; and reads the sessions that waited."""
    with vault.write() as tx:
        path, waiting = _as_noted(tx, folder), _waiting(tx, vault.clock())
        if not (tx.unclaimed.in_folder(path) or Path(path).is_dir()):
            raise NotFoundError(tr("There is no folder {path}.", path=path))
        change = Change(vault, tx, Action.EDIT if project_id else Action.ADD)
        # Undo could take back neither the grant nor what was read.
        change.undoable = False
        if project_id:
            project = load_resolved_entity(tx, project_id)
        else:
            project = _new_project(change, name or free_name(tx, path, list(waiting)))
        if project.closed or project.retired:
            raise InvalidInputError(
                tr(
                    "{name} is closed or retired, so no session would be read for it.",
                    name=project.name,
                )
            )
        give_folders(change, project, [*map(Path, project.folders), Path(path)])
        change.apply(Progress())
        agents = _agents(tx, waiting.get(path, ()))
        granted = [one for one in agents if not is_granted(tx, one.grant, project)]
        for agent in granted:
            wider = replace(agent.grant, project_ids=agent.grant.project_ids | {project.id})
            tx.accounts.set_grant(agent.id, wider)
            tx.activity.log(change.now, Actor.OWNER, Action.GRANT, [agent.id])
        tx.unclaimed.delete(one.id for one in tx.unclaimed.in_folder(path) if one.ignored)
    try:
        harvest = read_waiting(vault, progress)
    except (CancelledError, StorageError, VaultBusyError):
        # The folder was added all the same, and its sessions are read later.
        harvest = Harvest(watching=True)
    names = tuple(one.name for one in granted)
    return Claimed(path, project.id, project.name, project_id is None, names, harvest)


def find_unclaimed(vault: Vault, folder: Path) -> UnclaimedFolder | None:
    with vault.read() as tx:
        path = _as_noted(tx, folder)
    return next((one for one in unclaimed_folders(vault) if one.path == path), None)


def ignore_folder(vault: Vault, folder: Path) -> str:
    """Drops the paths of its sessions, and notes no more. Returns the folder as it is listed."""
    with vault.write() as tx:
        path = _as_noted(tx, folder)
        noted = [one for one in tx.unclaimed.in_folder(path) if one.project_id is None]
        if not noted:
            raise NotFoundError(
                tr("{path} is not among the folders that belong to no project.", path=path)
            )
        tx.unclaimed.delete(one.id for one in noted)
        tx.unclaimed.add(replace(noted[-1], transcript=None, ignored=True, saved_at=vault.clock()))
        tx.unclaimed.delete([one.id for one in tx.unclaimed.all() if one.ignored][:-MOST_IGNORED])
        tx.activity.note_change()
    return path


def stop_ignoring(vault: Vault, folder: Path) -> str:
    """It is listed again after the next session in it."""
    with vault.write() as tx:
        path = _as_noted(tx, folder)
        if not (ids := [one.id for one in tx.unclaimed.in_folder(path) if one.ignored]):
            raise NotFoundError(tr("{path} is not ignored.", path=path))
        tx.unclaimed.delete(ids)
        tx.activity.note_change()
    return path


def _as_noted(tx: Transaction, folder: Path) -> str:
    """A folder inside a repository means the repository."""
    tidy_text(str(folder), "folder", LONGEST_DETAIL)
    return str(folder if tx.unclaimed.in_folder(str(folder)) else repository_root(folder))


def _waiting(tx: Transaction, now: datetime) -> dict[str, list[Noted]]:
    """By folder, the latest first."""
    live = {one.id for one in tx.accounts.all() if not one.revoked_at}
    by_folder: dict[str, list[Noted]] = {}
    for one in reversed(tx.unclaimed.all()):
        if is_unclaimed(one) and one.agent_id in live and not is_stale(one, now):
            by_folder.setdefault(one.folder, []).append(one)
    return {path: noted for path, noted in by_folder.items() if not project_of(tx, path)}


def _agents(tx: Transaction, noted: Sequence[Noted]) -> list[Account]:
    ids = {one.agent_id for one in noted}
    return [account for account in tx.accounts.all() if account.id in ids]


def _view(tx: Transaction, path: str, noted: list[Noted], listed: list[str]) -> UnclaimedFolder:
    namesake = namesake_of(tx, path, listed)
    return UnclaimedFolder(
        path=path,
        name=free_name(tx, path, listed),
        namesake=namesake.name if namesake else None,
        namesake_id=namesake.id if namesake else None,
        agents=tuple(one.name for one in _agents(tx, noted)),
        sessions=len(noted),
        last_at=noted[0].saved_at,
        holds_everything=holds_everything(path),
    )


def _new_project(change: Change, name: str) -> Entity:
    if taken := projects_called(change.tx, name := tidy_name(name)):
        raise InvalidInputError(
            tr("There is already a project called “{name}”.", name=taken[0].name)
        )
    return NameBook(change).create(EntityRef(name, EntityKind.PROJECT))
