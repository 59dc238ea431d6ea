"""A replay may learn words that the first erasure never knew, such as a later alias.

A backup that had undergone that erasure loses them now, except where they were written afterwards.
"""

from dataclasses import replace
from datetime import datetime
from functools import partial

from app.forgetting.job import Job
from app.forgetting.messages import toll_of
from app.forgetting.plan import Plan, allow_for_later_writes, make_plan
from app.forgetting.target import with_offspring
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from app.translation import tr
from store.needles import Matcher, Needles
from store.tables.eraser import Doomed, StoredText
from store.transaction import Transaction
from store.vault import Vault
from store.words import normal_form

_STAGE = tr("Looking for copies")


def undergone_at(tx: Transaction, job: Job) -> datetime | None:
    """When this database first underwent an erasure that the job makes again."""
    return min(filter(None, map(tx.eraser.recorded_at, job.replays)), default=None)


def plan_catching_up(
    vault: Vault, tx: Transaction, job: Job, since: datetime, progress: Progress
) -> tuple[Plan, int]:
    """Also counts the records that go on holding what the vault itself no longer does."""
    assert job.known
    # Retellings were cut at the time.
    known = replace(job.known, statements=())
    plan = make_plan(tx, Doomed(), progress, known)
    later = _holding(tx, Needles(known.phrases, known.words | known.details), progress, since)
    # A mention goes only if the replay took it too, and if it was not brought back on purpose.
    going = job.doomed.memories.intersection(plan.mentions) - {hit.record_id for hit in later}
    for erasure_id in job.replays:
        going -= Tombstones(vault, erasure_id).ids
    if going:
        going = with_offspring(tx, going)
        plan = make_plan(tx, Doomed(memories=going), progress, known)
    spared = {hit.cell for hit in later}
    rewrites = {cell: texts for cell, texts in plan.rewrites.items() if cell not in spared}
    needles, _ = allow_for_later_writes(tx, plan.needles, since, progress)
    staying = {
        hit.memory_id or hit.record_id
        for hit in _holding(tx, Needles(needles.phrases, kept=job.needles.kept), progress)
        if hit.cell not in rewrites and (hit.memory_id or hit.record_id) not in going
        if any(normal_form(text) in needles.kept for text in hit.texts)
    }
    toll = toll_of(tx, plan.doomed, rewrites)
    return replace(plan, rewrites=rewrites, needles=needles, messages=toll), len(staying)


def _holding(
    tx: Transaction, needles: Needles, progress: Progress, since: datetime | None = None
) -> list[StoredText]:
    tick = partial(progress.report, _STAGE)
    return list(tx.eraser.surviving_texts(Doomed(), Matcher(needles), tick, since))
