"""Forgetting: look, promise, and erase in one transaction; also after a crash."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from app.agents.service import Service
from app.briefs.files.erasing import clean_files, plan_cuts
from app.codec import to_plain
from app.doctor.derived import rebuild_in
from app.forgetting.erasing_rows import erase_rows
from app.forgetting.finishing import finish
from app.forgetting.job import Job, load_job, save_job
from app.forgetting.names_and_paths import kept_by
from app.forgetting.old_vectors import (
    allow_for_twins,
    drop_stray_copies,
    losing_vectors,
    with_vectors,
)
from app.forgetting.plan import Plan, make_plan
from app.forgetting.preview import beyond_reach
from app.forgetting.receipts import Receipt, ReceiptStatus, find_receipt, issue, receipts
from app.forgetting.redoing import has_undergone, plan_again
from app.forgetting.rows import erased_ids
from app.forgetting.sources.checks import sentences_of
from app.forgetting.sources.looking import Looked, look_in_sources
from app.forgetting.sources.trail import Trail, first_checks, imported_texts, trail_of
from app.forgetting.target import Target, all_names, doomed_by
from app.forgetting.tombstones import lay_tombstones
from app.forgetting.traces import traces_of
from app.forgetting.turns import one_erasure_at_a_time
from app.forgetting.verify import Findings, look_in_vault
from app.progress import Progress
from app.translation import in_english, tr
from store.compaction import copy_log_into_database
from store.errors import MemlensError, StorageError, VaultBusyError, cause_of
from store.ids import new_id
from store.inspection.files import early_reader
from store.job_files import JobFiles
from store.roomy_cache import roomy_cache
from store.transaction import Transaction
from store.vault import Vault

_NOT_CHECKED = "The check has not been made yet. Check again; Memlens also does so at each unlock."


def forget(vault: Vault, target: Target, progress: Progress | None = None) -> Receipt:
    """Cancelling before the erasure changes nothing; later, it leaves the receipt incomplete."""
    return forget_and_look(vault, target, progress).receipt


def forget_and_look(vault: Vault, target: Target, progress: Progress | None = None) -> Looked:
    """The sources are read last, when the erasure is done and nothing is locked any more."""
    progress = progress or Progress()
    erased = _forget(vault, lambda _: target, progress, by_retention=False, wait_seconds=120)
    assert erased is not None
    return look_in_sources(vault, *erased, progress)


def forget_chosen(
    vault: Vault,
    choose: Callable[[Transaction], Target | None],
    progress: Progress,
    *,
    by_retention: bool = False,
    wait_seconds: float = 120,
) -> Receipt | None:
    """For erasures that nobody watches, and that may hold up an unlock: no source is read."""
    erased = _forget(vault, choose, progress, by_retention=by_retention, wait_seconds=wait_seconds)
    return erased[0] if erased else None


def _forget(
    vault: Vault,
    choose: Callable[[Transaction], Target | None],
    progress: Progress,
    *,
    by_retention: bool,
    wait_seconds: float,
) -> tuple[Receipt, Trail] | None:
    """Choosing in the erasure's own transaction spares what was reinstated a moment ago."""

    def planned(tx: Transaction) -> Plan | None:
        target = choose(tx)
        return None if target is None else make_plan(tx, doomed_by(tx, target), progress)

    with one_erasure_at_a_time(vault, wait_seconds), roomy_cache(vault):
        # What agents queued may hold a copy.
        Service(vault).open_drop(progress)
        return carry_out(vault, planned, progress, by_retention=by_retention)


def carry_out(
    vault: Vault,
    planned: Callable[[Transaction], Plan | None],
    progress: Progress,
    *,
    by_retention: bool = False,
    replays: frozenset[str] = frozenset(),
) -> tuple[Receipt, Trail] | None:
    """The caller holds the erasure lock."""
    copy_log_into_database(vault)
    promised = False
    try:
        with early_reader(vault) as reader, vault.write() as tx:
            if (plan := planned(tx)) is None:
                return None
            plan, losing = with_vectors(tx, plan), losing_vectors(tx, plan)
            ids, trail = erased_ids(plan.doomed), trail_of(tx, plan)
            before = look_in_vault(
                vault,
                tx,
                plan.needles,
                ids,
                tr("Finding it in"),
                progress,
                losing_vectors=losing,
                counts_only=True,
                reader=reader,
            )
            progress.report(tr("Erasing"))
            job = replace(_job(vault, tx, plan, before, by_retention=by_retention), replays=replays)
            # Once the job is on disk, the erasure will happen, whatever interrupts it.
            save_job(vault, job)
            promised = True
            _write_ledger(vault, tx, plan, job)
            _erase(tx, plan, job)
            # Before the commit, or a copy by hand could be taken in again as an edit.
            clean_files(vault, tx, job.files, job.needles)
    except StorageError as error:
        if not promised:
            raise
        raise StorageError(
            tr(
                "{cause_of} It is not erased yet; Memlens will erase it at the next unlock.",
                cause_of=cause_of(error),
            )
        ) from None
    return finish(vault, job, progress), trail


def finish_if_unfinished(vault: Vault, erasure_id: str, progress: Progress) -> Receipt | None:
    """The renewed receipt; None when there was nothing left to do."""
    with one_erasure_at_a_time(vault, wait_seconds=120):
        return _resume(vault, erasure_id, progress) if erasure_id in JobFiles(vault).ids() else None


def finish_unfinished(vault: Vault, progress: Progress) -> None:
    """Trouble here must not keep the owner out: the receipt stays incomplete and says so."""
    jobs = JobFiles(vault)
    if jobs.ids():
        with suppress(VaultBusyError), one_erasure_at_a_time(vault, wait_seconds=0):
            for job_id in jobs.ids():
                with suppress(MemlensError):
                    _resume(vault, job_id, progress)


@in_english()
def _job(vault: Vault, tx: Transaction, plan: Plan, before: Findings, *, by_retention: bool) -> Job:
    doomed, unread = plan.doomed, first_checks(tx, plan)
    kept = kept_by(vault.ledger, tx, plan)
    receipt = Receipt(
        id=new_id(),
        number=len(receipts(vault)) + 1,
        status=ReceiptStatus.INCOMPLETE,
        reason=_NOT_CHECKED,
        erased_at=vault.clock(),
        checked_at=None,
        memories=len(doomed.memories),
        entities=len(doomed.entities),
        sources=len(doomed.sources),
        conversations=len(plan.messages.conversation_ids),
        unchanged_memories=tx.listing.count() - len(doomed.memories),
        kept_mentions=len(kept),
        kept_in=kept,
        checks=(),
        beyond_reach=beyond_reach(tx, plan, sentences_of(unread)),
        by_retention=by_retention,
        source_checks=unread,
    )
    return Job(
        doomed,
        plan.needles,
        dict(before.counts),
        receipt,
        plan_cuts(vault, tx, plan),
        plan.known,
        last_written=tx.eraser.last_written(),
    )


def _write_ledger(vault: Vault, tx: Transaction, plan: Plan, job: Job) -> None:
    names = all_names(tx, {id_ for memory in plan.wordings for id_ in memory.entity_ids})
    toll = plan.messages
    keys = [one.key for one in tx.conversations.get(toll.conversation_ids).values()]
    keys += tx.source_links.digests_of(plan.doomed.memories)
    lay_tombstones(
        vault,
        job.receipt.id,
        erased_ids(plan.doomed),
        plan.wordings,
        names,
        keys=keys + [message.key for message, _ in toll.cut],
        cut_sentences=toll.cut_sentences(),
        imported=imported_texts(tx, plan),
        beside=to_plain({"traces": traces_of(vault.ledger, tx, plan), "replays": job.replays}),
    )
    issue(vault, job.receipt)


def _erase(tx: Transaction, plan: Plan, job: Job) -> None:
    erase_rows(tx, plan, job.receipt)
    for erasure_id in (job.receipt.id, *job.replays - tx.eraser.recorded()):
        tx.eraser.record(erasure_id, job.receipt.erased_at)


def _resume(vault: Vault, job_id: str, progress: Progress) -> Receipt:
    job = load_job(vault, job_id)
    with vault.write() as tx:
        if not has_undergone(tx, job):
            # Others may have written since, and a restore may have put another database here.
            later = tx.memories.created_since(job.later_than)
            plan, _ = plan_again(vault, tx, job, progress, spared=later)
            plan = with_vectors(tx, plan, job.needles.vectors)
            job = replace(job, doomed=plan.doomed, needles=job.needles.shared_with(plan.needles))
            save_job(vault, job)
            _write_ledger(vault, tx, plan, job)
            _erase(tx, plan, job)
        elif find_receipt(vault, job_id).status is ReceiptStatus.FAILED:
            rebuild_in(tx, progress)
            drop_stray_copies(tx, allow_for_twins(tx, job.needles))
        clean_files(vault, tx, job.files, job.needles)
    return finish(vault, job, progress)
