"""Makes an erasure in each managed backup that holds any of it, and checks them."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from app.doctor.derived import rebuild_in
from app.forgetting.backup_search import (
    HOW_TO_DELETE,
    Steady,
    backup_files,
    delete_them,
    scan,
    the_backups,
)
from app.forgetting.catching_up import plan_catching_up, undergone_at
from app.forgetting.erasing_rows import erase_rows
from app.forgetting.job import BackupState, Job, save_job
from app.forgetting.old_vectors import drop_stray_copies, with_vectors
from app.forgetting.plan import Plan, allow_for_later_writes
from app.forgetting.redoing import has_undergone, plan_again
from app.forgetting.rows import changes_anything, erased_ids
from app.progress import Progress
from store.backups import managed_backups, remove_leftovers
from store.errors import (
    CancelledError,
    DamagedVaultError,
    NewerFormatError,
    StorageError,
    VaultLockedError,
)
from store.inspection.tables import inspect_tables, own_values
from store.inspection.values import Judge
from store.needles import Matcher, Needles
from store.vault import Vault
from store.working_copy import WorkingCopy, digest_of, working_copy

_DAMAGED = "is damaged or has another key"
_NEWER = "is from a newer Memlens"
_NO_ROOM = "could not be rewritten, as the disk is full or the file is protected"


@dataclass(slots=True)
class BackupsChecked:
    looked_in: int = 0
    before: int = 0
    after: int = 0
    # Cleaning was tried there, and left some of it.
    failed: bool = False
    # The most records in any one that were kept or stored again after the erasure.
    kept_since: int = 0
    problems: list[str] = field(default_factory=list)
    beyond_reach: list[str] = field(default_factory=list)


class BackupCleaning:
    """The caller holds the erasure lock, so that no backup is taken meanwhile."""

    def __init__(self, vault: Vault, job: Job) -> None:
        self._vault, self._job = vault, job
        self._needles: dict[str, Needles] = {}
        # Why a backup could not be cleaned.
        self._obstacles: dict[str, str] = {}
        self._failed: set[str] = set()

    def clean(self, progress: Progress) -> None:
        """The job notes each that is done, so that a resumed erasure goes on from there."""
        remove_leftovers(self._vault.folder)
        managed = {one.path for one in managed_backups(self._vault.folder)}
        paths = [path for path in backup_files(self._vault) if path in managed]
        for done, path in enumerate(paths):
            stage = f"Cleaning backup {done + 1} of {len(paths)}"
            steady = Steady(progress, stage, done, len(paths))
            steady.report(stage)
            try:
                # The connection keeps a restore or a new key waiting, should the vault be locked.
                with self._vault.connect():
                    if not self._is_known_clean(path):
                        self._clean(path, steady)
            except (CancelledError, VaultLockedError):
                raise
            except Exception as error:
                # Whatever is wrong with one backup must not keep the others from being cleaned.
                self._obstacles[path.name] = _obstacle(error)

    def check(self, own: Collection[str], progress: Progress) -> BackupsChecked:
        """A backup is read again unless it is, byte for byte, the one that passed."""
        checked, paths = BackupsChecked(), backup_files(self._vault)
        managed = {one.path for one in managed_backups(self._vault.folder)}
        for path in paths:
            if self._is_known_clean(path):
                continue
            name = path.name
            # Single words prove nothing where it is unknown which memories use them.
            needles = self._needles.get(name, replace(self._job.needles, words=frozenset()))
            found = scan(self._vault, path, needles, own, "Checking the backups", progress)
            if holds := found.holds or name in self._failed:
                self._note(name, BackupState(held=True))
            # As a rule, a ruined database had undergone the erasures that a restore makes again.
            unread = not found.readable and (path in managed or not self._job.replays)
            if not (found.readable or holds or unread):
                checked.beyond_reach.append(_partly_searched(name))
            # What cannot be shown to be clean is not counted as clean.
            checked.after += holds or unread or name in self._obstacles
            if name in self._obstacles or unread or (holds and path not in managed):
                checked.problems.append(self._not_cleaned(name, holds=holds))
            elif holds:
                checked.failed = True
                checked.problems.append(
                    f"{the_backups([name])} still holds it. Check again; if that does not help, "
                    f"delete it {HOW_TO_DELETE}."
                )
        states = self._job.backups
        checked.looked_in = len({path.name for path in paths} | states.keys())
        checked.before = sum(state.held for state in states.values())
        present = [path.name for path in paths if path.name in states]
        if sharing := [name for name in present if states[name].namesakes]:
            checked.beyond_reach.append(_namesakes(sharing))
        if later := [name for name in present if states[name].kept_since]:
            checked.kept_since = max(states[name].kept_since for name in later)
            checked.beyond_reach.append(_kept_since(later))
        return checked

    def _clean(self, path: Path, progress: Progress) -> None:
        vault, job = self._vault, self._job
        with working_copy(path, vault.keys.database) as copy:
            with copy.write() as tx:
                plan, recogniser = plan_again(vault, tx, job, progress)
                ids, since = erased_ids(plan.doomed), undergone_at(tx, job)
                namesakes = len(recogniser.namesakes(plan, job.known))
                if has_undergone(tx, job):
                    needles, _ = allow_for_later_writes(tx, job.needles, job.later_than, progress)
                    plan = replace(plan, needles=needles)
                    ids, namesakes, since = erased_ids(job.doomed), 0, None
            digest, kept = self._carry_out(path, copy, plan, ids, progress), 0
        if digest and since and job.known:
            with working_copy(path, vault.keys.database) as copy:
                with copy.write() as tx:
                    plan, kept = plan_catching_up(vault, tx, job, since, progress)
                digest = self._carry_out(path, copy, plan, erased_ids(plan.doomed), progress)
        if path.name not in self._obstacles:
            self._note(path.name, BackupState(False, digest, namesakes, kept))

    def _carry_out(
        self, path: Path, copy: WorkingCopy, plan: Plan, ids: frozenset[str], progress: Progress
    ) -> str:
        """The digest of the backup if it is clean afterwards, and otherwise nothing."""
        with copy.write() as tx:
            plan, own = with_vectors(tx, plan, self._job.needles.vectors), own_values(tx.connection)
        needles, digest = plan.needles, digest_of(path)
        self._needles[path.name] = needles
        found = scan(self._vault, path, needles, own, "", progress)
        if not found.readable:
            self._obstacles[path.name] = _DAMAGED
            return ""
        held = found.holds or _in_tables(copy, needles, ids, progress)
        if held or changes_anything(plan):
            self._note(path.name, BackupState(held))
            if changes_anything(plan):
                with copy.write() as tx:
                    erase_rows(tx, plan, self._job.receipt)
            is_clean = self._compact_and_check(copy, needles, ids, own, progress)
            digest = digest_of(copy.path) if is_clean else ""
            copy.replace_original()
            self._failed.update(() if is_clean else [path.name])
        return digest

    def _compact_and_check(
        self,
        copy: WorkingCopy,
        needles: Needles,
        ids: frozenset[str],
        own: Collection[str],
        progress: Progress,
    ) -> bool:
        def is_clean() -> bool:
            copy.compact()
            found = scan(self._vault, copy.path, needles, own, "", progress)
            return found.readable and not (found.holds or _in_tables(copy, needles, ids, progress))

        if is_clean():
            return True
        with copy.write() as tx:
            rebuild_in(tx, progress)
            drop_stray_copies(tx, needles)
        return is_clean()

    def _is_known_clean(self, path: Path) -> bool:
        state = self._job.backups.get(path.name)
        try:
            return bool(state and state.clean_digest and state.clean_digest == digest_of(path))
        except StorageError:
            return False

    def _note(self, name: str, state: BackupState) -> None:
        earlier = self._job.backups.get(name)
        state = replace(state, held=state.held or bool(earlier and earlier.held))
        if state != earlier:
            self._job.backups[name] = state
            save_job(self._vault, self._job)

    def _not_cleaned(self, name: str, *, holds: bool) -> str:
        obstacle = self._obstacles.get(name, _DAMAGED)
        advice = "Make room or delete it" if obstacle == _NO_ROOM else "Delete it"
        return (
            f"{the_backups([name])} {obstacle}. It {'still holds' if holds else 'may hold'} what "
            f"you forgot. {advice} {HOW_TO_DELETE}, then check again."
        )


def _in_tables(
    copy: WorkingCopy, needles: Needles, ids: frozenset[str], progress: Progress
) -> bool:
    if needles == Needles() and not ids:
        return False
    with copy.write() as tx:
        judge = Judge(Matcher(needles), own_values(tx.connection))
        return inspect_tables(tx.connection, judge, ids, partial(progress.report, "")).total() > 0


def _obstacle(error: Exception) -> str:
    if isinstance(error, NewerFormatError):
        return _NEWER
    if isinstance(error, DamagedVaultError):
        return _DAMAGED
    return _NO_ROOM if isinstance(error, StorageError) else "could not be cleaned"


def _partly_searched(name: str) -> str:
    return (
        f"The damaged database that a restore set aside ({name}) could be searched only where it "
        f"is readable. Nothing was found there. To be sure, delete it {HOW_TO_DELETE}."
    )


def _kept_since(names: list[str]) -> str:
    return (
        f"{the_backups(names)} kept records with some of it that you had left, or stored again, "
        f"after first forgetting it. {delete_them(names)} to be rid of those."
    )


def _namesakes(names: list[str]) -> str:
    return (
        f"{the_backups(names)} kept memories or names that the vault no longer has, and that share "
        "words with it but may be about something else. Search for the words to be sure."
    )
