"""When an older database is put back, the ledger's erasures are made again."""

from app.briefs.summaries import rebuild_summaries
from app.forgetting.erase import carry_out
from app.forgetting.ledger_lines import missed_by_readable_lines
from app.forgetting.plan import Plan
from app.forgetting.receipts import Receipt
from app.forgetting.recognising import Recogniser
from app.forgetting.rows import changes_anything
from app.forgetting.traces import Erasure, erasures_in_ledger, missed_erasures
from app.forgetting.turns import one_erasure_at_a_time
from app.forgetting.withholding import withhold_until_recorded
from app.progress import Progress
from store.errors import DamagedVaultError
from store.job_files import JobFiles
from store.tables.eraser import Doomed
from store.transaction import Transaction
from store.vault import Vault


def replay_missed_erasures(vault: Vault, progress: Progress) -> Receipt | None:
    """They get one new receipt, which is how the owner learns of it; None if nothing was back.

    If it fails, agents are refused until an unlock has succeeded in it.
    """
    try:
        missed = missed_erasures(vault)
    except DamagedVaultError:
        withhold_until_recorded(vault, missed_by_readable_lines(vault))
        raise
    withhold_until_recorded(vault, (one.id for one in missed))
    if not (missed and _without_a_job(vault, missed)):
        return None
    with one_erasure_at_a_time(vault, wait_seconds=120):
        # Another process may have done it while this one waited.
        missed = _without_a_job(vault, missed_erasures(vault))
        ids = frozenset(one.id for one in missed)

        def planned(tx: Transaction) -> Plan | None:
            recogniser = Recogniser(vault, tx, missed, progress)
            _leave_out(tx, recogniser.moved_away())
            if changes_anything(plan := recogniser.plan()):
                return plan
            for id_ in ids:
                tx.eraser.record(id_, vault.clock())
            return None

        erased = carry_out(vault, planned, progress, replays=ids) if missed else None
    return erased[0] if erased else None


def _leave_out(tx: Transaction, memory_ids: frozenset[str]) -> None:
    """They were never forgotten, so they get no tombstone, and stay in later backups."""
    summarised = tx.summaries.made_from(memory_ids)
    tx.index.remove(memory_ids)
    tx.eraser.delete(Doomed(memories=memory_ids))
    rebuild_summaries(tx, summarised)


def _without_a_job(vault: Vault, missed: list[Erasure]) -> list[Erasure]:
    erasures, jobs = erasures_in_ledger(vault), set(JobFiles(vault).ids())
    promised = jobs.union(*(erasures[id_].replays for id_ in jobs & erasures.keys()))
    return [one for one in missed if one.id not in promised]
