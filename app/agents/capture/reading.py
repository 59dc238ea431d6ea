"""Reads the sessions that were noted, each in a transaction of its own."""

import logging
import os
import time
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from app.agents.arguments import Arguments
from app.agents.call import Call
from app.agents.capture.fates import Fate
from app.agents.capture.noting import handled, is_unclaimed, obstacle, project_of
from app.agents.log import log_call
from app.agents.reach import Reach
from app.forgetting.passages import BLANK
from app.progress import Progress
from app.translation import tr
from store.errors import (
    CancelledError,
    DamagedVaultError,
    MemlensError,
    StorageError,
    VaultBusyError,
    VaultLockedError,
)
from store.ids import new_id
from store.tables.unclaimed_folders import Noted
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Tool

# Claude Code deletes its transcripts after as long.
KEPT_FOR = timedelta(days=30)
# A transcript can lag behind its hook, so it is read again if it grows within this time.
WATCHED_FOR = timedelta(minutes=1)

# Not the transcript's fault, so it is tried again later.
_PASSING = (CancelledError, DamagedVaultError, StorageError, VaultBusyError, VaultLockedError)

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Harvest:
    sessions: int = 0
    proposals: int = 0
    # Those that were gone, could not be read, or were not allowed.
    missed: int = 0
    # Whether some are still watched, so that another look soon may find more.
    watching: bool = False


def read_waiting(vault: Vault, progress: Progress | None = None, pause: float = 0) -> Harvest:
    """`pause` is the seconds between two transcripts, in which others get their turn to write."""
    progress = progress or Progress()
    waiting = _bring_up_to_date(vault)
    sessions = proposals = missed = 0
    for done, noted in enumerate(waiting):
        if (size := _size(noted)) != noted.read_bytes:
            time.sleep(pause if sessions else 0)
            progress.report(tr("Reading agents’ sessions"), done, len(waiting))
            fate, proposed = _read(vault, noted, size, progress)
            was_read = fate in (Fate.PROPOSED, Fate.STORED, Fate.NOTHING_NEW)
            sessions, proposals = sessions + was_read, proposals + proposed
            missed += fate is not None and not was_read
        if vault.clock() - noted.saved_at > WATCHED_FOR:
            _stop_watching(vault, noted, size)
    watching = any(vault.clock() - one.saved_at <= WATCHED_FOR for one in waiting)
    return Harvest(sessions, proposals, missed, watching)


def is_stale(noted: Noted, now: datetime) -> bool:
    """Too old, or no longer a path because something in it was forgotten."""
    too_old = not noted.ignored and now - noted.saved_at > KEPT_FOR
    return too_old or BLANK in noted.folder or BLANK in (noted.transcript or "")


def _bring_up_to_date(vault: Vault) -> list[Noted]:
    """Returns those in a project. A folder may have been given to one since it was noted."""
    with vault.read() as tx:
        noted, now = tx.unclaimed.all(), vault.clock()
        stale = {one.id for one in noted if is_stale(one, now)}
        unclaimed = [one for one in noted if is_unclaimed(one) and one.id not in stale]
        owners = {folder: project_of(tx, folder) for folder in {one.folder for one in unclaimed}}
    claimed = {one.id: project.id for one in unclaimed if (project := owners[one.folder])}
    if stale or claimed:
        with vault.write() as tx:
            tx.unclaimed.delete(stale)
            for id_, project_id in claimed.items():
                if tx.entities.existing([project_id]):
                    tx.unclaimed.update(id_, project_id=project_id)
            tx.activity.note_change()
            noted = tx.unclaimed.all()
    return [one for one in noted if one.project_id]


def _size(noted: Noted) -> int:
    try:
        return Path(noted.transcript or "").stat().st_size
    except OSError:
        return 0


def _read(vault: Vault, noted: Noted, size: int, progress: Progress) -> tuple[Fate | None, int]:
    """No fate when it was withdrawn, or must wait: its agent is paused, or a disk failed."""
    with vault.read() as tx:
        account = tx.accounts.get(noted.agent_id)
        if account is None or account.paused_at or tx.unclaimed.get(noted.id) is None:
            return None, 0
        [project] = tx.entities.resolve([noted.project_id or ""]).values()
        fate = Fate.REVOKED if account.revoked_at else obstacle(tx, account.grant, project)
    proposed = 0
    if fate is None:
        try:
            fate, proposed = _import(vault, Path(noted.transcript or ""), project.id, progress)
        except StorageError:
            return None, 0
    with vault.write() as tx:
        # Its project may have been forgotten meanwhile, and the log must not name that.
        if tx.unclaimed.get(noted.id):
            tx.unclaimed.update(noted.id, read_bytes=size)
            if id_ := _entry_for(tx, noted, fate):
                reach, nothing = Reach.of_agent(tx, account), Arguments({})
                call = Call(id_, vault, tx, vault.clock(), account, reach, nothing)
                log_call(call, Tool.CAPTURE, handled(fate, project))
            tx.activity.note_change()
    return fate, proposed


def _import(vault: Vault, path: Path, project_id: str, progress: Progress) -> tuple[Fate, int]:
    # Not at the top: every unlock loads this module, and few have a transcript to score.
    from app.conversations.importing import capture_transcript

    if not os.path.lexists(path):
        return Fate.GONE, 0
    # Opening a pipe would wait for ever.
    if not (os.access(path, os.R_OK) and path.is_file()):
        return Fate.UNREADABLE, 0
    try:
        report = capture_transcript(vault, path, project_id, progress)
    except _PASSING:
        raise
    except MemlensError:
        return Fate.UNREADABLE, 0
    except Exception as fault:
        # Left waiting, it would fail every unlock from now on. Its text may quote a message.
        _log.error("Reading a transcript met a fault: %s.", type(fault).__name__)
        return Fate.UNREADABLE, 0
    if report.pending:
        return Fate.PROPOSED, report.pending
    return (Fate.STORED if report.messages else Fate.NOTHING_NEW), 0


def _entry_for(tx: Transaction, noted: Noted, fate: Fate) -> str | None:
    """The outcome takes the place of "queued". A second look is logged only if it found more."""
    logged = tx.calls.get(noted.id)
    if logged and logged.answer is Fate.WAITING.answer:
        tx.calls.delete(noted.id)
        return noted.id
    return new_id() if noted.read_bytes is None or fate in (Fate.PROPOSED, Fate.STORED) else None


def _stop_watching(vault: Vault, noted: Noted, size: int) -> None:
    with vault.write() as tx:
        # Unless it is still unread, or was handed in again meanwhile.
        if tx.unclaimed.get(noted.id) == replace(noted, read_bytes=size):
            tx.unclaimed.delete([noted.id])
