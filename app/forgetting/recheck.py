"""Checks an earlier erasure again."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from app import wording
from app.briefs.files.rechecking import files_holding_forgotten
from app.forgetting.backup_recheck import backups_holding
from app.forgetting.backup_search import delete_them, the_backups
from app.forgetting.erase import finish_if_unfinished
from app.forgetting.receipts import Receipt, find_receipt
from app.forgetting.sources.looking import Looked, look_in_sources
from app.forgetting.sources.trail import Trail
from app.forgetting.target import all_names
from app.forgetting.tombstones import Tombstones
from app.forgetting.verify import BLOCKED_BY_READER, Findings, Inspection, checks_of
from app.progress import Progress
from app.translation import tr
from store.compaction import empty_log
from store.inspection.files import scanning_files
from store.inspection.places import Place
from store.inspection.tables import inspect_tables, orphans
from store.inspection.values import Judge
from store.needles import Matcher, Needles
from store.vault import Vault

# Nothing can be told about these without the text.
_NOT_RECHECKED = (Place.INDEX_PAGE_KEYS, Place.SEARCH, Place.DATABASE_PAGES, Place.WAL)


@dataclass(frozen=True, slots=True, init=False)
class Recheck:
    # Renewed when its erasure was still unfinished, or a source has changed.
    receipt: Receipt
    inspection: Inspection
    # False once the erasure has finished: the vault then keeps no text to search for.
    searched_for_text: bool
    sources: Looked

    def __init__(
        self,
        receipt: Receipt,
        inspection: Inspection,
        searched_for_text: bool,
        sources: Looked | None = None,
    ) -> None:
        object.__setattr__(self, "receipt", receipt)
        object.__setattr__(self, "inspection", inspection)
        object.__setattr__(self, "searched_for_text", searched_for_text)
        object.__setattr__(self, "sources", sources or Looked(receipt, (), Trail()))


def check_again(
    vault: Vault, id_or_number: str, progress: Progress | None = None, trail: Trail | None = None
) -> Recheck:
    """`trail` is what this sitting still knows of the sources."""
    progress = progress or Progress()
    receipt = find_receipt(vault, id_or_number)
    if renewed := finish_if_unfinished(vault, receipt.id, progress):
        inspection = Inspection(renewed.checks, renewed.reason)
    else:
        inspection = _inspect_without_text(vault, receipt, progress)
    looked = look_in_sources(vault, renewed or receipt, trail, progress)
    return Recheck(looked.receipt, inspection, renewed is not None, looked)


def _inspect_without_text(vault: Vault, receipt: Receipt, progress: Progress) -> Inspection:
    tombstones = Tombstones(vault, receipt.id)
    findings = _look_without_text(vault, frozenset(tombstones.ids), progress)
    findings.counts[Place.BRIEF_FILES], unread = files_holding_forgotten(vault, tombstones)
    findings = findings.with_backups(backups_holding(vault, receipt.id, progress))
    problem, holding = findings.problem or unread, findings.backups.holding
    if returned := _stored_again(vault, receipt, tombstones, progress):
        findings.counts[Place.MEMORIES] += returned
        problem = tr(
            "After the erasure, {memories} came back word for word.",
            memories=wording.memories(returned),
        )
    if holding:
        advice = f"{the_backups(holding)} had not been cleaned. {delete_them(holding)}."
        problem = f"{problem or ''} {advice}".strip()
    before = Counter({check.place: check.before or 0 for check in receipt.checks})
    checks = checks_of(before, findings.counts, (p for p in Place if p not in _NOT_RECHECKED))
    return Inspection(checks, problem, backups=tuple(holding))


def _look_without_text(vault: Vault, erased_ids: frozenset[str], progress: Progress) -> Findings:
    """Tests ids, orphans and free pages."""
    settled = empty_log(vault)
    with vault.write() as tx, scanning_files(vault, Needles(), ()) as wait_for_files:
        judge = Judge(Matcher(Needles()), ())
        tick = partial(progress.report, tr("Checking the tables"))
        counts = inspect_tables(tx.connection, judge, erased_ids, tick) | orphans(tx.connection)
        files = wait_for_files(partial(progress.report, tr("Checking the decrypted files")))
    if settled:
        counts[Place.FREE_PAGES] = files.unwiped_free_pages
    return Findings(counts, files.problem or (None if settled else BLOCKED_BY_READER))


def _stored_again(
    vault: Vault, receipt: Receipt, tombstones: Tombstones, progress: Progress
) -> int:
    """The owner may have typed it in again, or had an import bring it back."""
    returned = 0
    with vault.read() as tx:
        later = tx.memories.created_since(receipt.erased_at)
        for ids in progress.batches(tr("Checking newer memories"), later):
            memories = tx.memories.get(ids).values()
            names = all_names(tx, set().union(*(memory.entity_ids for memory in memories)))
            returned += sum(
                tombstones.covers(one.statement, (n for id_ in one.entity_ids for n in names[id_]))
                for one in memories
            )
    return returned
