"""Keeps every file in step with the vault. Whoever writes one holds the database's write lock."""

from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from app.beliefs.lookup import load_resolved_entity
from app.briefs.files import disk
from app.briefs.files.decisions import follow_decisions
from app.briefs.files.disk import FileTroubleError, Trouble
from app.briefs.files.draft import DraftLine, draft_for, open_to_files
from app.briefs.files.lines import Hasher
from app.briefs.files.merging import merge
from app.briefs.files.noticing import Page, notice
from app.briefs.files.telling import Teller, withdraw_requests
from app.forgetting.withholding import is_withheld
from store.errors import MemlensError, VaultBusyError, VaultLockedError
from store.tables.activity import Version
from store.tables.brief_files import BriefFile, Role, SeenLine
from store.transaction import Transaction
from store.vault import Vault

# What each vault had come to when this process last brought its files up to date.
_FOLLOWED: WeakKeyDictionary[Vault, Version] = WeakKeyDictionary()


def keep_files_in_step(vault: Vault) -> None:
    """Looks for hand edits now, and again after each change that this process commits."""
    vault.after_commit = _after_commit
    _FOLLOWED.pop(vault, None)
    _after_commit(vault)


def note_in_step(vault: Vault, tx: Transaction) -> None:
    """Committing `tx` will not have the files looked at again."""
    _FOLLOWED[vault] = tx.activity.version()


def _after_commit(vault: Vault) -> None:
    """The change that led here is committed, so nothing that goes wrong may be laid at its door."""
    with suppress(MemlensError):
        with vault.read() as tx:
            files = tx.brief_files.active()
            if not files or _FOLLOWED.get(vault) == (version := tx.activity.version()):
                return
            if is_withheld(vault, tx):
                return
            behind = [file for file in files if not _is_in_step(vault, tx, file)]
        for file in behind:
            _update_alone(vault, file.id)
        _FOLLOWED[vault] = version


def _is_in_step(vault: Vault, tx: Transaction, file: BriefFile) -> bool:
    """Mostly it is, and then no one has to wait for the write lock."""
    try:
        content, seen, _, page = _work_out(vault, tx, file)
    except Exception as error:
        return trouble_of(error) == file.trouble
    settled = not (file.trouble or any(line.untold for line in seen))
    return settled and (page.text, page.seen) == (content.text, seen)


def _update_alone(vault: Vault, file_id: str) -> None:
    try:
        with vault.write(quietly=True) as tx:
            for file in tx.brief_files.active(file_id):
                update(vault, tx, file)
    except (VaultBusyError, VaultLockedError):
        raise
    except Exception as error:
        with vault.write(quietly=True) as tx:
            for file in tx.brief_files.active(file_id):
                note_trouble(tx, file, trouble_of(error))


def trouble_of(error: Exception) -> Trouble:
    return error.trouble if isinstance(error, FileTroubleError) else Trouble.FAULT


def note_trouble(tx: Transaction, file: BriefFile, trouble: Trouble | None) -> None:
    if trouble != file.trouble:
        tx.brief_files.update(file.id, trouble=trouble and int(trouble))
        tx.activity.note_change()


def update(
    vault: Vault,
    tx: Transaction,
    file: BriefFile,
    *,
    tell: bool = True,
    starting: bool = False,
    put_back: bool = False,
) -> None:
    """The file is written before anything is stored, so its trouble leaves the vault as it was."""
    content, seen, draft, page = _work_out(vault, tx, file, starting=starting, put_back=put_back)
    path = Path(file.path)
    disk.write(path, content, page.text)
    if tell:
        Teller(vault, tx, load_resolved_entity(tx, file.project_id), path, draft).tell(page)
    if page.seen != seen:
        deleted = [line.memory_id for line in seen if line.role is Role.DELETED and line.memory_id]
        withdraw_requests(tx, deleted, page)
        tx.brief_files.set_lines(file.id, page.seen)
        tx.activity.note_change()
    note_trouble(tx, file, None)


def _work_out(
    vault: Vault,
    tx: Transaction,
    file: BriefFile,
    *,
    starting: bool = False,
    put_back: bool = False,
) -> tuple[disk.Content, list[SeenLine], list[DraftLine], Page]:
    """The file as it is and as it was last seen, the brief, and what the file should become."""
    content = disk.read(Path(file.path), missing_ok=starting)
    draft, seen = draft_for(vault, tx, file), tx.brief_files.lines(file.id)
    page = notice(tx, Hasher(vault.ledger), content.text, seen, draft, starting=starting)
    if not (starting or page.has_ours):
        raise FileTroubleError(Trouble.EMPTIED)
    if put_back:
        page.absent = [line for line in page.absent if line.role is not Role.DELETED]
    scope = open_to_files(tx, load_resolved_entity(tx, file.project_id))
    follow_decisions(tx, page, draft, scope)
    return content, seen, draft, merge(page, draft)
