"""Holds a listing's ids, and reads the rows that are looked at a block at a time."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from app.beliefs.views import MemoryView, memory_views
from app.errors import MemlensError
from app.search.browse import Group, Listing
from app.translation import tr
from app.vault import Vault
from app.vocabulary import Status
from app.wording import counted
from ui.desktop import wording
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Span, tooltip_text

Index = QModelIndex | QPersistentModelIndex

CACHED_ROWS = 1000
_ROWS_BEFORE, _ROWS_AFTER = 20, 50
_LOOK_AHEAD = 12
_LONGEST_LINE = 300
_LONGEST_REPLACED = 60
_ROOT = QModelIndex()


@dataclass(frozen=True, slots=True)
class Row:
    # Always as it is today, as commands act on it.
    memory: MemoryView
    line: str
    marks: list[Span]
    today: date
    # As it stood on the listing's day, when that is not today.
    then: MemoryView | None = None
    # The value, or else the statement, whose place it took.
    replaced: str | None = None

    @property
    def shown(self) -> MemoryView:
        return self.then or self.memory

    def tags(self, usual: Status | None) -> list[wording.Tag]:
        """`usual` is a status that goes without saying."""
        status = self.memory.status
        if self.then:
            lead = wording.since(self.then, self.memory)
        else:
            lead = None if status is usual else wording.STATUSES[status]
        found = [*filter(None, [lead]), *wording.tags(self.shown)]
        if cases := self.shown.exceptions_in_force:
            found.append(wording.Tag(counted(len(cases), "exception")))
        return found

    def byline(self, page_entity_id: str | None = None) -> str:
        return wording.origin_line(self.shown, self.today, page_entity_id, self.replaced)


# None stands for a memory that was erased before it could be read.
Block = dict[str, Row | None]


def ids_around(ids: Sequence[str], row: int) -> Sequence[str]:
    return ids[max(row - _ROWS_BEFORE, 0) : row + _ROWS_AFTER]


def read_block(vault: Vault, listing: Listing, ids: Sequence[str]) -> Block:
    block: Block = dict.fromkeys(ids)
    today, present = wording.today_in(vault), memory_views(vault, ids)
    earlier = memory_views(vault, ids, listing.then) if listing.then else []
    # It held then, whatever became of it, and no record tells when a conflict was open.
    held = {one.id: replace(one, status=Status.CURRENT, disputed=False) for one in earlier}
    replaced = _replaced_by(vault, present, listing)
    for memory in present:
        then = held.get(memory.id)
        line = _line_of((then or memory).statement, listing)
        block[memory.id] = Row(memory, *line, today, then, replaced.get(memory.id))
    return block


def _replaced_by(vault: Vault, memories: Sequence[MemoryView], listing: Listing) -> dict[str, str]:
    """Not where the earlier one was kept, or was reinstated."""
    believed = (one for one in memories if one.believed_from)
    successors = {one.replaces_id: one.id for one in believed if one.replaces_id}
    return {
        old.replaced_by_id or successors[old.id]: wording.shortened(
            old.value or old.statement, _LONGEST_REPLACED
        )
        for old in (memory_views(vault, list(successors), listing.then) if successors else ())
        if old.status is Status.SUPERSEDED
    }


def _line_of(statement: str, listing: Listing) -> tuple[str, list[Span]]:
    """More than a row can show on either side of the first match."""
    marks = listing.marks(statement)[:20]
    first = marks[0][0] if marks else 0
    start = max(first - _LONGEST_LINE, 0)
    lead = "…" if start else ""
    shift = len(lead) - start
    line = lead + statement[start : first + _LONGEST_LINE]
    return line, [(left + shift, right + shift) for left, right in marks]


class MemoryModel(QAbstractListModel):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.listing = Listing([])
        self.headings: dict[int, Group] = {}
        # By id: what only the screen knows of a row. It follows the row's own tags.
        self.extra_tags: Mapping[str, wording.Tag] = {}
        self.cache: OrderedDict[str, Row | None] = OrderedDict()
        # Cached rows outside this set are out of date. They are shown until read again.
        self._fresh: set[str] = set()
        self._reader = LatestOnly(session.jobs, self)
        self._reading = False

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listing.ids)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        row = self.cached(index.row()) if index.isValid() else None
        if row and role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return row.shown.statement
        if row and role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return wording.dotted(*(tag.text for tag in self.tags(row, None)), row.byline())
        if row and role == Qt.ItemDataRole.ToolTipRole:
            # It also says what the row's bar means.
            words = wording.confidence_words(row.shown, row.today)
            return tooltip_text(tr("Confidence: {words}", words=words))
        return None

    def tags(self, row: Row, usual: Status | None) -> list[wording.Tag]:
        return [*row.tags(usual), *filter(None, [self.extra_tags.get(row.memory.id)])]

    def cached(self, number: int) -> Row | None:
        return self.cache.get(self.listing.ids[number])

    def want(self, number: int) -> None:
        """Asked at each paint, so rows that were scrolled past are never read."""
        ids = self.listing.ids
        near = ids[max(number - _LOOK_AHEAD, 0) : number + _LOOK_AHEAD]
        if self._reading or self._fresh.issuperset(near):
            return
        self._reading = True
        vault, listing = self._session.vault, self.listing
        missing = [id_ for id_ in ids_around(ids, number) if id_ not in self._fresh]

        def give_up(error: MemlensError) -> None:
            self._receive(dict.fromkeys(missing))
            self._session.announced.emit(str(error), None)

        self._reader.run(lambda _: read_block(vault, listing, missing), self._receive, give_up)

    def set_listing(self, listing: Listing) -> None:
        self.beginResetModel()
        self.listing = listing
        self.headings = {group.start: group for group in listing.groups}
        self.endResetModel()

    def renew(self, block: Block) -> None:
        """Everything but this block is now out of date."""
        self._reader.discard()
        self._fresh.clear()
        self._receive(block)

    def drop_text(self) -> None:
        self.listing = Listing(self.listing.ids, self.listing.groups, then=self.listing.then)
        self.cache.clear()
        self.renew({})

    def _receive(self, block: Block) -> None:
        self._reading = False
        for id_, row in block.items():
            self.cache[id_] = row
            self.cache.move_to_end(id_)
        self._fresh.update(block)
        while len(self.cache) > CACHED_ROWS:
            self._fresh.discard(self.cache.popitem(last=False)[0])
        if self.listing.ids:
            self.dataChanged.emit(self.index(0), self.index(len(self.listing.ids) - 1))
