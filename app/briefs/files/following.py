"""Keeps every file in step with the vault. Whoever writes one holds the database's write lock."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakKeyDictionary

from app.beliefs.lookup import load_resolved_entity
from app.briefs.files import disk
from app.briefs.files.decisions import follow_decisions
from app.briefs.files.disk import FileTroubleError, Trouble
from app.briefs.files.draft import draft_for, open_to_files
from app.briefs.files.lines import Hasher
from app.briefs.files.merging import merge
from app.briefs.files.noticing import Page, notice
from app.briefs.files.telling import Teller, withdraw_requests
from store.errors import MemlensError, VaultBusyError, VaultLockedError
from store.tables.activity import Version
from store.tables.brief_files import BriefFile, Role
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
        for file in files:
            _update_alone(vault, file.id)
        _FOLLOWED[vault] = version


def _update_alone(vault: Vault, file_id: str) -> None:
    try:
        with vault.write(quietly=True) as tx:
            for file in tx.brief_files.active():
                if file.id == file_id:
                    update_or_note_trouble(vault, tx, file)
    except (VaultBusyError, VaultLockedError):
        raise
    except Exception:
        with vault.write(quietly=True) as tx:
            for file in tx.brief_files.active():
                if file.id == file_id:
                    note_trouble(tx, file, Trouble.FAULT)


def update_or_note_trouble(
    vault: Vault, tx: Transaction, file: BriefFile, *, tell: bool = True
) -> Trouble | None:
    try:
        update(vault, tx, file, tell=tell)
    except FileTroubleError as error:
        note_trouble(tx, file, error.trouble)
        return error.trouble
    return None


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
    """The file is written before anything is stored, so trouble with it leaves the vault as it was.

    When `starting`, what is in the file already counts as no edit.
    """
    path, hasher = Path(file.path), Hasher(vault.ledger)
    content = disk.read(path, missing_ok=starting)
    project = load_resolved_entity(tx, file.project_id)
    draft = draft_for(vault, tx, file)
    seen = tx.brief_files.lines(file.id)
    page = notice(tx, hasher, content.text, seen, draft)
    if starting:
        _start_afresh(page)
    elif not page.has_ours:
        raise FileTroubleError(Trouble.EMPTIED)
    if put_back:
        page.absent = [line for line in page.absent if line.role is not Role.DELETED]
    follow_decisions(tx, page, draft, open_to_files(tx, project))
    page = merge(page, draft)
    disk.write(path, content, page.text)
    if tell:
        Teller(vault, tx, project, path, draft).tell(page)
    if page.seen != seen:
        deleted = [line.memory_id for line in seen if line.role is Role.DELETED and line.memory_id]
        withdraw_requests(tx, deleted, page)
        tx.brief_files.set_lines(file.id, page.seen)
        tx.activity.note_change()
    note_trouble(tx, file, None)


def _start_afresh(page: Page) -> None:
    page.absent = [line for line in page.absent if line.role is not Role.DELETED]
    for line in page.lines:
        line.seen = replace(line.seen, untold=False)
