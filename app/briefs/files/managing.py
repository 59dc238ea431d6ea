"""Starting and stopping a file, and how each stands."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from app.beliefs.lookup import load_resolved_entity
from app.briefs.brief import DEFAULT_BUDGET, MOST_BUDGET
from app.briefs.files import disk
from app.briefs.files.disk import FileTroubleError, Trouble
from app.briefs.files.draft import draft_for
from app.briefs.files.following import keep_files_in_step, update
from app.briefs.files.lines import Hasher
from app.briefs.files.noticing import OURS, notice
from app.briefs.files.refusals import count_refused, refused_in_words
from app.briefs.files.telling import FILE_NAME, waiting_requests
from app.exchange.destination import check_destination
from app.review.limits import tidy_text
from app.translation import tr
from store.errors import InvalidInputError, MemlensError, NotFoundError
from store.ids import new_id
from store.tables.brief_files import BriefFile, Role
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, EntityKind, Status

PLAIN_TEXT_WARNING = tr(
    "This file is plain text. Anyone, and any agent, that can read the folder can read it. It may "
    "also get committed, and forgetting cannot reach commits or copies. Sensitive and personal "
    "memories are left out."
)

# Room for the opening and the closing, however much is left out.
LEAST_BUDGET = 50

_LONGEST_PATH = 4_096


@dataclass(frozen=True, slots=True, kw_only=True)
class FileView:
    id: str
    project_id: str
    project: str
    path: Path
    budget: int
    started_at: datetime
    # Set when Memlens no longer writes it, but it was left on disk.
    stopped_at: datetime | None
    trouble: Trouble | None
    # Hand edits that wait in the inbox.
    waiting: int
    # Memories whose lines a hand deleted or reworded.
    left_out: int
    # Lines by hand that the gate refused and that are still in the file, by category.
    refused: dict[str, int] = field(default_factory=dict)

    @property
    def refusal(self) -> str | None:
        return refused_in_words(self.refused)


def start_writing(vault: Vault, project_id: str, path: Path, budget: int = DEFAULT_BUDGET) -> Path:
    """Returns the file's path. For a file that is written already, it sets the budget."""
    if budget < LEAST_BUDGET:
        raise InvalidInputError(
            tr(
                "A file needs a budget of at least {least_budget} tokens.",
                least_budget=LEAST_BUDGET,
            )
        )
    budget = min(budget, MOST_BUDGET)
    path = _destination(vault, path)
    with vault.write(quietly=True) as tx:
        project = load_resolved_entity(tx, project_id)
        if project.kind is not EntityKind.PROJECT:
            raise InvalidInputError(tr("Only a project’s brief can be written to a file."))
        file, goes_on = _register(vault, tx, project.id, path, budget)
        try:
            _write_first(vault, tx, file, goes_on=goes_on)
        except FileTroubleError as error:
            raise InvalidInputError(
                tr("{path} was not written. {error}", path=path, error=error)
            ) from None
        if not goes_on:
            tx.activity.log(vault.clock(), Actor.OWNER, Action.START_FILE, [project.id])
        tx.activity.note_change()
    keep_files_in_step(vault)
    return path


def _destination(vault: Vault, path: Path) -> Path:
    tidy_text(str(path), "path", _LONGEST_PATH)
    try:
        path = path.expanduser()
        path = path / FILE_NAME if path.is_dir() else path
        if path.is_symlink():
            raise InvalidInputError(
                tr("{path} is a link. Name the file that it leads to instead.", path=path)
            )
        return check_destination(vault, path)
    except (OSError, RuntimeError):
        raise InvalidInputError(
            tr("{path} cannot be reached. Choose another place.", path=path)
        ) from None


def _register(
    vault: Vault, tx: Transaction, project_id: str, path: Path, budget: int
) -> tuple[BriefFile, bool]:
    """Also whether it was being written already."""
    old = next((one for one in tx.brief_files.all() if _same_file(Path(one.path), path)), None)
    if old is None:
        now = vault.clock()
        file = BriefFile(
            id=new_id(), project_id=project_id, path=str(path), budget=budget, created_at=now
        )
        tx.brief_files.add(file)
        return file, False
    owner = load_resolved_entity(tx, old.project_id)
    if owner.id != project_id and not old.stopped_at:
        raise InvalidInputError(
            tr(
                "{path} holds the brief of {name}. Stop that first, or name another file.",
                path=path,
                name=owner.name,
            )
        )
    # After a merge it stays with its first project, to which it returns if they are parted.
    project_id = old.project_id if owner.id == project_id else project_id
    tx.brief_files.update(old.id, project_id=project_id, budget=budget, stopped_at=None)
    return replace(old, project_id=project_id, budget=budget, stopped_at=None), not old.stopped_at


def _same_file(one: Path, other: Path) -> bool:
    """Some disks do not tell capitals apart."""
    with suppress(OSError):
        if str(one).casefold() == str(other).casefold() and one.samefile(other):
            return True
    return one == other


def _write_first(vault: Vault, tx: Transaction, file: BriefFile, *, goes_on: bool) -> None:
    try:
        update(vault, tx, file, starting=not goes_on)
    except FileTroubleError as error:
        if not error.trouble.needs_new_start:
            raise
        update(vault, tx, file, starting=True)


def stop_writing(vault: Vault, file_id: str, *, remove: bool = False) -> None:
    """`remove` takes out what Memlens wrote, and the file too if nothing else is in it."""
    keep_files_in_step(vault)
    with vault.write(quietly=True) as tx:
        file = load_file(tx, file_id)
        if remove:
            _take_ours_out(vault, tx, file)
        if remove or file.trouble == Trouble.MISSING:
            tx.brief_files.delete(file.id)
        else:
            tx.brief_files.stop(file.id, vault.clock())
        if not file.stopped_at:
            tx.activity.log(vault.clock(), Actor.OWNER, Action.STOP_FILE, [file.project_id])
        elif remove:
            tx.activity.log(vault.clock(), Actor.OWNER, Action.DELETE_COPY, count=1)
        tx.activity.note_change()


def _take_ours_out(vault: Vault, tx: Transaction, file: BriefFile) -> None:
    path, hasher = Path(file.path), Hasher(vault.ledger)
    draft = draft_for(vault, tx, file)
    try:
        content = disk.read(path)
        page = notice(tx, hasher, content.text, tx.brief_files.lines(file.id), draft)
        disk.write_remainder(path, content, [o.text for o in page.lines if o.seen.role not in OURS])
    except FileTroubleError as error:
        if error.trouble not in (Trouble.MISSING, Trouble.NO_FOLDER):
            raise MemlensError(
                tr("Nothing was removed from {path}. {error}", path=path, error=error)
            ) from None


def put_back_lines(vault: Vault, file_id: str) -> None:
    """Writes again the lines that a hand deleted or reworded. What the hand wrote stays."""
    with vault.write(quietly=True) as tx:
        update(vault, tx, load_active_file(tx, file_id), put_back=True)


def load_file(tx: Transaction, file_id: str) -> BriefFile:
    for file in tx.brief_files.all():
        if file.id == file_id:
            return file
    raise NotFoundError(tr("Memlens does not write that file."))


def load_active_file(tx: Transaction, file_id: str) -> BriefFile:
    file = load_file(tx, file_id)
    if file.stopped_at:
        raise NotFoundError(tr("Memlens no longer writes that file."))
    return file


def list_files(vault: Vault, project_id: str | None = None) -> list[FileView]:
    """Oldest first, as they stood at the last look. Stopped ones are listed while they exist."""
    with vault.read() as tx:
        views = [_view(vault, tx, file) for file in tx.brief_files.all()]
        wanted = tx.entities.resolve([project_id]).get(project_id) if project_id else None
    return [
        view
        for view in views
        if project_id is None or (wanted and view.project_id == wanted.id)
        if not view.stopped_at or disk.exists(view.path)
    ]


def check_files(vault: Vault, project_id: str | None = None) -> list[FileView]:
    """Looks for hand edits first."""
    keep_files_in_step(vault)
    return list_files(vault, project_id)


def suggested_places(vault: Vault, project_id: str) -> list[Path]:
    """A file in each of the project's folders."""
    with vault.read() as tx:
        project = load_resolved_entity(tx, project_id)
        family = tx.entities.family([project.id])
    folders = dict.fromkeys(folder for one in (project, *family) for folder in one.folders)
    return [Path(folder) / FILE_NAME for folder in folders if disk.exists(Path(folder))]


def _view(vault: Vault, tx: Transaction, file: BriefFile) -> FileView:
    project = load_resolved_entity(tx, file.project_id)
    lines = tx.brief_files.lines(file.id)
    deleted = {line.memory_id for line in lines if line.role is Role.DELETED and line.memory_id}
    by_hand = {line.memory_id for line in lines if line.role is Role.BY_HAND and line.memory_id}
    proposed = tx.memories.get(by_hand).values()
    return FileView(
        id=file.id,
        project_id=project.id,
        project=project.name,
        path=Path(file.path),
        budget=file.budget,
        started_at=file.created_at,
        stopped_at=file.stopped_at,
        trouble=Trouble(file.trouble) if file.trouble else None,
        waiting=sum(memory.status is Status.PENDING for memory in proposed)
        + sum(len(waiting_requests(tx, id_)) for id_ in deleted),
        left_out=len(deleted),
        refused=count_refused(lines, Hasher(vault.ledger)),
    )
