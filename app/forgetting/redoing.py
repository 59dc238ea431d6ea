"""Plans a job's erasure for a database other than the one that it was planned in."""

from collections.abc import Collection

from app.forgetting.job import Job
from app.forgetting.plan import Plan
from app.forgetting.recognising import Recogniser
from app.forgetting.rows import erased_ids
from app.forgetting.sought import Known
from app.forgetting.traces import erasures_in_ledger
from app.progress import Progress
from store.transaction import Transaction
from store.vault import Vault


def has_undergone(tx: Transaction, job: Job) -> bool:
    """Not if a replay stood in for it: that had no words to go by, and noted its own time."""
    return tx.eraser.recorded_at(job.receipt.id) == job.receipt.erased_at


def plan_again(
    vault: Vault, tx: Transaction, job: Job, progress: Progress, spared: Collection[str] = ()
) -> tuple[Plan, Recogniser]:
    """What a database holds after an erasure that it did undergo was brought back on purpose."""
    wanted = job.replays or {job.receipt.id}
    missed = set() if has_undergone(tx, job) else wanted - (job.replays & tx.eraser.recorded())
    erasures = [one for id_, one in erasures_in_ledger(vault).items() if id_ in missed]
    recogniser = Recogniser(vault, tx, erasures, progress)
    if missed != wanted:
        return recogniser.plan(None if missed else Known(), spared=spared), recogniser
    known = job.known or Known(phrases=job.needles.phrases, words=job.needles.words)
    return recogniser.plan(known, erased_ids(job.doomed), spared), recogniser
