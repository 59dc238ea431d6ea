"""Takes in a hook's request. The transcript is not opened here, so this is always quick."""

from collections.abc import Sequence
from pathlib import Path

from app.agents.call import Call, Handled
from app.agents.capture.fates import Fate
from app.agents.folders import project_at
from app.translation import tr
from store.errors import InvalidInputError
from store.records import Entity
from store.tables.accounts import Grant
from store.tables.unclaimed_folders import Noted
from store.transaction import Transaction

MOST_FOLDERS = 30
MOST_SESSIONS_A_FOLDER = 50


def capture(call: Call) -> Handled:
    """`folder` is where the session worked, and `root` its repository, as the hook saw them:
    a worktree is often removed when its session ends."""
    call.require_leave_to_propose()
    transcript, folder = _path(call, "transcript"), _path(call, "folder")
    root = _path(call, "root") if call.arguments.text("root") else folder
    project = project_of(call.tx, folder) or project_of(call.tx, root)
    call.tx.activity.note_change()
    if _is_ignored(call.tx, root, project):
        return handled(Fate.IGNORED, None)
    fate = project and obstacle(call.tx, call.account.grant, project)
    return handled(fate or _note(call, transcript, root, project), project)


def handled(fate: Fate, project: Entity | None) -> Handled:
    # The agent learns nothing of projects outside its grant; the reason is for the owner's log.
    reply = {"status": Fate.WAITING.answer.value}
    return Handled(reply, fate.answer, project.name if project else None, refusal=fate.cause)


def project_of(tx: Transaction, folder: str) -> Entity | None:
    found = project_at(folder, tx.entities.with_folders())
    return found and tx.entities.resolve([found.id])[found.id]


def is_granted(tx: Transaction, grant: Grant, project: Entity) -> bool:
    granted = tx.entities.resolve(grant.project_ids).values()
    return grant.all_projects or any(one.id == project.id for one in granted)


def obstacle(tx: Transaction, grant: Grant, project: Entity) -> Fate | None:
    if not grant.may_propose:
        return Fate.READ_ONLY
    if not is_granted(tx, grant, project):
        return Fate.NOT_GRANTED
    return Fate.CLOSED if project.closed or project.retired else None


def is_unclaimed(noted: Noted) -> bool:
    return noted.project_id is None and not noted.ignored


def _path(call: Call, name: str) -> str:
    path = call.arguments.required(name)
    if not Path(path).is_absolute():
        raise InvalidInputError(tr("“{name}” must be a whole path.", name=name))
    return path


def _is_ignored(tx: Transaction, root: str, project: Entity | None) -> bool:
    """The nearer choice wins: a project around an ignored folder does not take it in."""
    if not any(one.ignored for one in tx.unclaimed.in_folder(root)):
        return False
    family = tx.entities.family([project.id] if project else [])
    return not any(Path(own).is_relative_to(root) for one in family for own in one.folders)


def _note(call: Call, transcript: str, folder: str, project: Entity | None) -> Fate:
    table, project_id = call.tx.unclaimed, project.id if project else None
    beside = table.in_folder(folder)
    same = [
        one for one in beside if (one.agent_id, one.transcript) == (call.account.id, transcript)
    ]
    if project and same and (same[0].project_id, same[0].read_bytes) == (project_id, None):
        table.update(same[0].id, saved_at=call.now)
        return Fate.REPEATED
    table.delete(one.id for one in same)
    table.add(
        Noted(
            id=call.id,
            agent_id=call.account.id,
            folder=folder,
            transcript=transcript,
            project_id=project_id,
            saved_at=call.now,
        )
    )
    if project:
        return Fate.WAITING
    table.delete(_surplus([one for one in table.all() if is_unclaimed(one)]))
    return Fate.UNCLAIMED


def _surplus(oldest_first: Sequence[Noted]) -> list[str]:
    by_folder: dict[str, list[str]] = {}
    for one in reversed(oldest_first):
        by_folder.setdefault(one.folder, []).append(one.id)
    return [
        id_
        for rank, ids in enumerate(by_folder.values())
        for id_ in ids[MOST_SESSIONS_A_FOLDER if rank < MOST_FOLDERS else 0 :]
    ]
