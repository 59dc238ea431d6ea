"""Erasures that were promised and have not passed their check."""

from dataclasses import replace
from functools import partial

from app.doctor.findings import Finding, Remedy, State
from app.doctor.visit import Visit
from app.forgetting.erase import finish_if_unfinished
from app.forgetting.job import Job, load_job
from app.forgetting.ledger_lines import missed_by_readable_lines
from app.forgetting.receipts import Receipt, issue, receipts
from app.forgetting.replay import replay_missed_erasures
from app.forgetting.traces import erasures_left_undone
from app.forgetting.turns import one_erasure_at_a_time
from app.translation import tr
from app.wording import counted
from store.compaction import compact
from store.errors import DamagedVaultError, StorageError
from store.job_files import JobFiles
from store.vault import Vault

_NO_TEXT = "The file with the text to look for was damaged, so the check could not be made."


def check_erasures(visit: Visit, vault: Vault) -> None:
    files = JobFiles(vault)
    for job_id in files.ids():
        try:
            job = load_job(vault, job_id)
        except DamagedVaultError:
            _give_up(visit, vault, job_id)
        except StorageError:
            # Another process may just have finished it.
            if job_id in files.ids():
                raise
        else:
            sentence = tr(
                "The erasure of receipt {number} has not passed its check.",
                number=job.receipt.number,
            )
            visit.mend(
                Finding(
                    "erasure_unfinished", State.PROBLEM, sentence, tr("Repairing finishes it.")
                ),
                partial(_finish, visit, vault, job),
                tr("It was finished and verified."),
            )
    if missed := len(erasures_left_undone(vault)):
        visit.mend(
            _missed_finding(missed, tr("Repairing erases that again.")),
            partial(_replay, visit, vault),
            tr("Whatever had come back was erased again."),
        )


def check_beside_broken_ledger(visit: Visit, vault: Vault) -> None:
    """Nothing can be erased before the ledger is repaired."""
    if missed := len(missed_by_readable_lines(vault)):
        fix = tr(
            "Repairing puts the record of what was forgotten together first, then erases it again."
        )
        finding = _missed_finding(missed, fix)
        visit.note(replace(finding, remedy=Remedy.REPAIR, command=visit.command("doctor")))


def _missed_finding(count: int, fix: str) -> Finding:
    sentence = tr(
        "The database is from before {erasures}, and may hold what you forgot. Agents are refused "
        "until that is repaired.",
        erasures=counted(count, "erasure"),
    )
    return Finding("erasure_missed", State.PROBLEM, sentence, fix)


def _finish(visit: Visit, vault: Vault, job: Job) -> None:
    with one_erasure_at_a_time(vault, wait_seconds=120):
        # A damaged ledger may have lost it.
        if not _receipt(vault, job.receipt.id):
            issue(vault, job.receipt)
    _require_verified(finish_if_unfinished(vault, job.receipt.id, visit.progress))


def _replay(visit: Visit, vault: Vault) -> None:
    _require_verified(replay_missed_erasures(vault, visit.progress))


def _require_verified(receipt: Receipt | None) -> None:
    if receipt and not receipt.verified:
        raise StorageError(
            tr("Receipt {number} says: {reason}", number=receipt.number, reason=receipt.reason)
        )


def _give_up(visit: Visit, vault: Vault, job_id: str) -> None:
    """The ledger has what to erase. Only what to look for afterwards is lost."""

    def remove() -> None:
        with one_erasure_at_a_time(vault, wait_seconds=120):
            compact(vault)
            if (receipt := _receipt(vault, job_id)) and not receipt.verified:
                issue(vault, replace(receipt, reason=_NO_TEXT))
            JobFiles(vault).remove(job_id)

    sentence = tr("The file of an unfinished erasure is damaged.")
    finding = Finding("job_damaged", State.PROBLEM, sentence, tr("Repairing removes it."))
    if visit.mend(finding, remove, tr("It was removed.")):
        receipt = _receipt(vault, job_id)
        if not (receipt and receipt.verified):
            which = (
                tr("The erasure of receipt {number}", number=receipt.number)
                if receipt
                else tr("That erasure")
            )
            visit.note(
                Finding(
                    "erasure_unproved",
                    State.PROBLEM,
                    tr(
                        "{which} can no longer be verified, and backups may still hold its text.",
                        which=which,
                    ),
                    tr(
                        "Look for the text with “Is this phrase anywhere in my vault?”. Forget it "
                        "again, or delete the backup, wherever it is found."
                    ),
                    command=visit.command("verify", "--text", "PHRASE"),
                )
            )


def _receipt(vault: Vault, id_: str) -> Receipt | None:
    return next((receipt for receipt in receipts(vault) if receipt.id == id_), None)
