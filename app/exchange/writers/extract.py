"""Which memories go into an export, and reading them a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from app.beliefs.views import MemoryView, describe
from app.exchange.writers.formats import ExportFormat
from app.progress import Progress
from store.records import Memory
from store.transaction import Transaction
from store.vocabulary import Flag, Status

# A waiting memory is marked sensitive only once it is approved.
_SENSITIVE_FLAGS = frozenset({Flag.SECRET, Flag.SENSITIVE, Flag.HEALTH, Flag.GOSSIP})


@dataclass(frozen=True, slots=True, kw_only=True)
class ExportOptions:
    format: ExportFormat = ExportFormat.JSON
    # None is every memory.
    memory_ids: tuple[str, ...] | None = None
    # The people and projects that were asked for as such. JSON has their whole records.
    entity_ids: tuple[str, ...] = ()
    with_sensitive: bool = True
    only_current: bool = False

    @property
    def leaves_out_past(self) -> bool:
        return self.only_current or self.format is ExportFormat.MCP_MEMORY


@dataclass(frozen=True, slots=True)
class ExportCounts:
    # What the file has.
    memories: int
    # These two count what was chosen, whether or not it is left out.
    sensitive: int
    not_current: int


class Extract:
    def __init__(
        self, tx: Transaction, options: ExportOptions, now: datetime, progress: Progress
    ) -> None:
        self.tx, self.options, self.now, self.progress = tx, options, now, progress
        every = marks = tx.memories.marks()
        if options.memory_ids is not None:
            wanted = set(options.memory_ids)
            marks = [one for one in marks if one.id in wanted]
        current = [one for one in marks if one.status is Status.CURRENT]
        not_current = len(marks) - len(current)
        if options.leaves_out_past:
            marks = current
        has_history = options.format is ExportFormat.JSON
        worded_so = tx.memories.reworded_since_sensitive() if has_history else set()
        self.sensitive_ids = {
            one.id
            for one in marks
            if one.sensitive or one.id in worded_so or not _SENSITIVE_FLAGS.isdisjoint(one.flags)
        }
        withheld = set() if options.with_sensitive else self.sensitive_ids
        # Oldest first.
        self.ids = [one.id for one in marks if one.id not in withheld]
        self.is_everything = options.memory_ids is None and len(self.ids) == len(every)
        self.counts = ExportCounts(len(self.ids), len(self.sensitive_ids), not_current)

    def batches(self, stage: str = "Exporting") -> Iterator[list[Memory]]:
        for batch in self.progress.batches(stage, self.ids):
            found = self.tx.memories.get(batch)
            yield [found[id_] for id_ in batch]

    def views(self) -> Iterator[MemoryView]:
        for batch in self.batches():
            yield from describe(self.tx, batch, self.now)
