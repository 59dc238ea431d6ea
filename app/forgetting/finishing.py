"""After an erasure: clean the files, check, and sign the receipt."""

from collections import Counter
from dataclasses import replace

from app.agents.service import Service
from app.briefs.files.erasing import clean_files
from app.forgetting.backup_cleaning import BackupCleaning, BackupsChecked
from app.forgetting.job import Job
from app.forgetting.old_vectors import allow_for_twins
from app.forgetting.plan import allow_for_later_writes
from app.forgetting.receipts import Receipt, ReceiptStatus, find_receipt, issue, with_source_checks
from app.forgetting.rows import erased_ids
from app.forgetting.verify import (
    BLOCKED_BY_READER,
    FILE_PLACES,
    Findings,
    checks_of,
    look_in_vault,
)
from app.progress import Progress
from app.translation import in_english, tr
from store.compaction import compact
from store.errors import CancelledError, StorageError, VaultBusyError
from store.errors import cause_of as cause_of
from store.inspection.files import early_reader
from store.inspection.places import Place
from store.inspection.tables import own_values
from store.job_files import JobFiles
from store.vault import Vault
from store.words import clear_word_cache


def finish(vault: Vault, job: Job, progress: Progress) -> Receipt:
    try:
        return _finish(vault, job, BackupCleaning(vault, job), progress)
    except StorageError as error:
        raise StorageError(
            tr(
                "It was erased, but its receipt could not be written. {cause_of} Memlens finishes "
                "the check at the next unlock.",
                cause_of=cause_of(error),
            )
        ) from None


@in_english()
def _finish(vault: Vault, job: Job, cleaning: BackupCleaning, progress: Progress) -> Receipt:
    try:
        progress.report(tr("Clearing old pages from the files"))
        Service(vault).open_drop()
        with vault.write() as tx:
            files = clean_files(vault, tx, job.files, job.needles)
        with early_reader(vault) as reader:
            cleared = compact(vault)
            cleaning.clean(progress)
            progress.report(tr("Checking"))
            with vault.write() as tx:
                needles, later = allow_for_later_writes(tx, job.needles, job.later_than, progress)
                needles, ids = allow_for_twins(tx, needles), erased_ids(job.doomed)
                after = look_in_vault(
                    vault,
                    tx,
                    needles,
                    ids,
                    tr("Checking"),
                    progress,
                    files.allowance,
                    with_orphans=True,
                    reader=reader,
                )
                own = own_values(tx.connection)
        backups = cleaning.check(own, progress)
    except CancelledError:
        return find_receipt(vault, job.receipt.id)
    except (StorageError, VaultBusyError) as error:
        why = f"It was erased, but the files could not be cleaned and checked. {cause_of(error)}"
        return issue(vault, _as_last_seen(vault, replace(job.receipt, reason=why)))
    finally:
        clear_word_cache()
    before = Counter(job.before)
    before[Place.BACKUPS] = backups.before
    status, reason = _verdict(before, after, cleared=cleared, backups=backups)
    if backups.looked_in:
        after.counts[Place.BACKUPS] = backups.after
    for problem in filter(None, (files.problem, *backups.problems)):
        status = ReceiptStatus.INCOMPLETE if status is ReceiptStatus.VERIFIED else status
        reason = f"{reason or ''} {problem}".strip()
    receipt = replace(
        job.receipt,
        status=status,
        reason=reason,
        checked_at=vault.clock(),
        kept_mentions=job.receipt.kept_mentions + later + backups.kept_since,
        checks=checks_of(before, after.counts),
        beyond_reach=tuple(
            dict.fromkeys((*files.beyond_reach, *backups.beyond_reach, *job.receipt.beyond_reach))
        ),
    )
    last = find_receipt(vault, receipt.id)
    # A check that is retried at every unlock must not make the ledger grow.
    unchanged = (last.status, last.reason, last.checks) == (status, reason, receipt.checks)
    receipt = last if unchanged else issue(vault, _as_last_seen(vault, receipt))
    if receipt.verified:
        JobFiles(vault).remove(receipt.id)
    return receipt


def _as_last_seen(vault: Vault, receipt: Receipt) -> Receipt:
    """The sources may have been looked in since the job was sealed."""
    return with_source_checks(receipt, find_receipt(vault, receipt.id).source_checks)


def _verdict(
    before: Counter[Place], after: Findings, *, cleared: bool, backups: BackupsChecked
) -> tuple[ReceiptStatus, str | None]:
    # A backup that could not be cleaned leaves the receipt incomplete, with a sentence of its own.
    counts = after.counts + Counter({Place.BACKUPS: backups.failed})
    left = [check for check in checks_of(before, counts) if check.after]
    if any(cleared or check.place not in FILE_PLACES for check in left):
        places = "; ".join(check.label for check in left)
        return ReceiptStatus.FAILED, f"Still found in: {places}."
    if not cleared:
        return ReceiptStatus.INCOMPLETE, BLOCKED_BY_READER
    if after.problem:
        return ReceiptStatus.INCOMPLETE, after.problem
    if not before.total():
        return ReceiptStatus.INCOMPLETE, "The check saw nothing beforehand, so it proves nothing."
    return ReceiptStatus.VERIFIED, None
