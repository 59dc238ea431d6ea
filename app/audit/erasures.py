"""Erasures that are not proved, or that this database has missed."""

from collections.abc import Iterator, Sequence

from app import wording
from app.audit.findings import Case, Finding, Fix, Level, Question, Remedy, dotted
from app.forgetting.receipts import Receipt, ReceiptStatus, receipts
from app.forgetting.sources.checks import SourceState
from app.forgetting.traces import erasures_left_undone
from app.translation import marked, tr, translated, trn
from app.wording import Noun
from store.backups import Backup, damaged_copies
from store.errors import DamagedVaultError, StorageError
from store.job_files import JobFiles
from store.vault import Vault

_UNPROVED = {
    ReceiptStatus.FAILED: (
        Noun("erasure failed", "erasures failed"),
        marked(
            "Some of what you forgot was still found in the vault. Checking again cleans it once "
            "more."
        ),
    ),
    ReceiptStatus.INCOMPLETE: (
        Noun("erasure did not finish", "erasures did not finish"),
        marked(
            "It is not proved gone, and a sealed file still has the text to look for. Checking "
            "again finishes it."
        ),
    ),
}


def audit_erasures(vault: Vault) -> tuple[list[Receipt], list[Finding]]:
    try:
        issued = receipts(vault)
    except (DamagedVaultError, StorageError):
        return [], [_unreadable_ledger(), *_ruins(vault)]
    jobs, missed = set(JobFiles(vault).ids()), erasures_left_undone(vault)
    found = [*_unproved(issued, jobs), *_missed(len(missed)), *_ruins(vault), *_in_sources(issued)]
    return issued, found


def _unreadable_ledger() -> Finding:
    return Finding(
        code="ledger_unreadable",
        question=Question.OVERDUE,
        level=Level.PROBLEM,
        count=1,
        title=tr("The record of what was forgotten cannot be read"),
        advice=tr(
            "Without it no receipt can be checked, and restoring a backup could bring back what "
            "you forgot."
        ),
        fixes=(open_doctor(),),
    )


def _unproved(issued: Sequence[Receipt], jobs: set[str]) -> Iterator[Finding]:
    for status, (what, advice) in _UNPROVED.items():
        if found := [one for one in issued if one.status is status]:
            yield Finding(
                code=f"erasure_{status}",
                question=Question.OVERDUE,
                level=Level.PROBLEM,
                count=len(found),
                title=wording.counted(len(found), *what),
                advice=translated(advice),
                cases=tuple(_case(one, one.reason, _check(one), _open(one)) for one in found),
            )
    if left := len(jobs - {one.id for one in issued if not one.verified}):
        yield Finding(
            code="erasure_file_left",
            question=Question.OVERDUE,
            level=Level.PROBLEM,
            count=left,
            title=tr(
                "{erasures} left a sealed file behind", erasures=wording.counted(left, "erasure")
            ),
            advice=tr(
                "It has the text that was to be forgotten, and no open receipt accounts for it."
            ),
            fixes=(open_doctor(),),
        )


def _missed(count: int) -> Iterator[Finding]:
    if count:
        yield Finding(
            code="erasure_missed",
            question=Question.OVERDUE,
            level=Level.PROBLEM,
            count=count,
            title=tr(
                "This database has missed {erasures}", erasures=wording.counted(count, "erasure")
            ),
            advice=tr(
                "An older database was put back, and may hold what you have forgotten since."
            ),
            # Any unlock tries it.
            fixes=(Fix(Remedy.REPLAY, tr("Erase it again"), "memlens receipts"),),
        )


def _ruins(vault: Vault) -> Iterator[Finding]:
    if ruins := damaged_copies(vault.folder):
        count = len(ruins)
        yield Finding(
            code="damaged_database_kept",
            question=Question.OVERDUE,
            level=Level.NOTE,
            count=count,
            title=trn(
                "{count} damaged database from before a restore is still kept",
                "{count} damaged databases from before a restore are still kept",
                count,
            ),
            advice=tr(
                "Forgetting cannot clean such a file, so it may hold what you forgot. Delete it "
                "once you miss nothing."
            ),
            cases=tuple(map(_ruin, ruins)),
        )


def _ruin(ruin: Backup) -> Case:
    fix = Fix(
        Remedy.OPEN_BACKUPS, tr("Open the backups"), f"memlens backups delete {ruin.path.name}"
    )
    return Case(
        ruin.path.name, tr("Set aside on {day}", day=wording.local_day(ruin.taken_at)), (fix,)
    )


def _in_sources(issued: Sequence[Receipt]) -> Iterator[Finding]:
    held = [r for r in issued if any(one.state is SourceState.HOLDS for one in r.source_checks)]
    if held:
        count = len(held)
        yield Finding(
            code="forgotten_in_source",
            question=Question.COPIES,
            level=Level.NOTE,
            count=count,
            title=tr(
                "After {erasures}, an imported file still held what was forgotten",
                erasures=wording.counted(count, "erasure"),
            ),
            advice=trn(
                "Forgetting changes no file that you imported. The receipt says where it is, and "
                "how to remove it.",
                "Forgetting changes no file that you imported. The receipts say where it is, and "
                "how to remove it.",
                count,
            ),
            cases=tuple(_case(one, None, _open(one), _check(one)) for one in held),
        )


def _case(receipt: Receipt, reason: str | None, *fixes: Fix) -> Case:
    detail = dotted(receipt.what, wording.local_day(receipt.erased_at), reason)
    return Case(tr("Receipt {number}", number=receipt.number), detail, fixes)


def _check(receipt: Receipt) -> Fix:
    command = f"memlens verify {receipt.number}"
    return Fix(Remedy.CHECK_ERASURE, tr("Check again"), command, (receipt.id,))


def _open(receipt: Receipt) -> Fix:
    command = f"memlens receipt {receipt.number}"
    return Fix(Remedy.OPEN_RECEIPT, tr("Open the receipt"), command, (receipt.id,))


def open_doctor() -> Fix:
    return Fix(Remedy.OPEN_DOCTOR, tr("Check for damage…"), "memlens doctor")
