"""Where copies of one memory live, in plain words."""

from collections.abc import Sequence
from datetime import datetime

from app import wording
from app.beliefs.views import MemoryView
from app.translation import tr
from app.wording import Noun
from store.backups import Backup, damaged_copies, managed_backups
from store.folder import VaultFolder
from store.records import Memory
from store.transaction import Transaction
from store.vocabulary import CopyKind

# Only its date says whether such a file can hold the memory.
_MAY_HOLD = {
    CopyKind.BACKUP: tr("A backup saved elsewhere may hold it, encrypted"),
    CopyKind.REPORT: tr("A report may quote it"),
}


def copies_inside(
    folder: VaultFolder, tx: Transaction, view: MemoryView, states: list[Memory]
) -> tuple[str, ...]:
    summarised = tx.entities.get(tx.summaries.made_from([view.id])).values()
    counts = (
        (
            len({state.statement for state in states}) - 1,
            Noun("earlier wording", "earlier wordings"),
        ),
        (
            sum(1 for evidence in view.evidence if evidence.quote),
            Noun("quoted passage", "quoted passages"),
        ),
        (_taken_since(managed_backups(folder), view.created_at), Noun("backup", "backups")),
        (
            _taken_since(damaged_copies(folder), view.created_at),
            Noun("damaged database", "damaged databases"),
        ),
    )
    return (
        tr("Search index"),
        *([tr("Index for search by meaning")] if tx.memory_vectors.of([view.id]) else []),
        *sorted(tr("Summary of {name}", name=entity.name) for entity in summarised),
        *(wording.counted(count, *what) for count, what in counts if count),
    )


def copies_outside(tx: Transaction, view: MemoryView) -> tuple[str, ...]:
    files = (one.source_path for one in view.evidence if one.source_path)
    agents = (one.agent for one in view.evidence if one.agent)
    exports = (path for path, _ in tx.provenance.exports_since(view.created_at))
    later = (one for one in tx.copies.all() if one.exported_at >= view.created_at)
    lines = (
        *(tr("The file it came from: {path}", path=path) for path in files),
        *(tr("The chat in which {agent} suggested it", agent=agent) for agent in agents),
        *(
            tr("An INDEX.md that Memlens no longer writes: {path}", path=one.path)
            if one.stopped_at
            else tr("An INDEX.md that Memlens writes: {path}", path=one.path)
            for one in tx.brief_files.showing(view.id)
        ),
        *(tr("Your export: {path}", path=path) for path in exports),
        *(f"{_MAY_HOLD[one.kind]}: {one.path}" for one in later if one.kind in _MAY_HOLD),
    )
    return tuple(dict.fromkeys(lines))


def _taken_since(backups: Sequence[Backup], moment: datetime) -> int:
    """A backup's name has whole seconds."""
    return sum(one.taken_at >= moment.replace(microsecond=0) for one in backups)
