"""When an older database is put back, the ledger's erasures are made again."""

from app.forgetting.erase import forget_chosen
from app.forgetting.target import Target
from app.forgetting.tombstones import erased_ids_by_erasure
from app.progress import Progress
from store.job_files import JobFiles
from store.vault import Vault


def replay_missed_erasures(vault: Vault, progress: Progress) -> None:
    """They get one new receipt, which is how the owner learns of it."""
    erased = erased_ids_by_erasure(vault)
    with vault.read() as tx:
        missed = erased.keys() - tx.eraser.recorded() - set(JobFiles(vault).ids())
        if not missed:
            return
        ids = set[str]().union(*(erased[erasure] for erasure in missed))
        target = Target(
            tuple(tx.memories.existing(ids)),
            tuple(tx.entities.existing(ids)),
            tuple(ids & tx.provenance.sources().keys()),
            tuple(tx.conversations.get(ids)),
        )
    if target != Target():
        forget_chosen(vault, lambda _: target, progress)
    with vault.write() as tx:
        for erasure in missed - tx.eraser.recorded():
            tx.eraser.record(erasure, vault.clock())
