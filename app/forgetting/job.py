"""An erasure that has been promised, and how far it has come."""

from dataclasses import dataclass, field
from datetime import datetime

from app.briefs.files.erasing import FileCut
from app.codec import from_plain, to_plain
from app.forgetting.receipts import Receipt
from app.forgetting.sought import Known
from store.inspection.places import Place
from store.job_files import JobFiles
from store.needles import Needles
from store.tables.eraser import Doomed
from store.vault import Vault


@dataclass(frozen=True, slots=True)
class BackupState:
    held: bool
    # Of the file in which the check found nothing.
    clean_digest: str = ""
    # Memories and names that only the backup has, and that use the words for something else.
    namesakes: int = 0
    # Records that were kept or stored again after the erasure that a replay makes again.
    kept_since: int = 0


@dataclass(frozen=True, slots=True)
class Job:
    """All that is needed to finish after a crash. It stays sealed until the check has passed."""

    doomed: Doomed
    needles: Needles
    before: dict[Place, int]
    receipt: Receipt
    files: tuple[FileCut, ...] = ()
    known: Known | None = None
    # The erasures that this one makes again, in a database that had missed them.
    replays: frozenset[str] = frozenset()
    # By file name.
    backups: dict[str, BackupState] = field(default_factory=dict)
    # The latest time that any row bore. It is after `erased_at` if the clock was set back.
    last_written: datetime | None = None

    @property
    def later_than(self) -> datetime:
        """A row with a later time was written after the erasure."""
        return max(filter(None, (self.receipt.erased_at, self.last_written)))


def save_job(vault: Vault, job: Job) -> None:
    JobFiles(vault).save(job.receipt.id, to_plain(job))


def load_job(vault: Vault, job_id: str) -> Job:
    return from_plain(JobFiles(vault).load(job_id), Job)
