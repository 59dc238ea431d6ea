"""A timeline's entries as rows, with what the view must know before it paints any."""

from dataclasses import dataclass, field
from functools import partial, reduce

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from app.dates import local_time
from app.history import telling
from app.history.entries import Entry, Timeline
from app.translation import tr
from app.wording import day
from ui.desktop.widgets import tooltip_text
from ui.desktop.wording import dotted, quoted, sentence_case, short_day

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
# Not strftime's: it follows the system's language, which Memlens may not speak.
_MONTHS = (
    *(tr("January"), tr("February"), tr("March"), tr("April"), tr("May"), tr("June"), tr("July")),
    *(tr("August"), tr("September"), tr("October"), tr("November"), tr("December")),
)


@dataclass(frozen=True, slots=True, eq=False)
class Rows:
    timeline: Timeline
    # By the row that each month begins with.
    headings: dict[int, str] = field(default_factory=dict)
    # The rows with a third line, as what went takes up the second.
    tall: set[int] = field(default_factory=set)
    # Each memory once.
    memory_ids: list[str] = field(default_factory=list)


def lay_out(timeline: Timeline) -> Rows:
    """It visits every entry, so it belongs on a worker thread."""
    ids = dict.fromkeys(entry.state.id for entry in timeline.entries if entry.state)
    rows, month = Rows(timeline, memory_ids=list(ids)), None
    for number, entry in enumerate(timeline.entries):
        local = local_time(entry.at)
        if (local.year, local.month) != month:
            month = local.year, local.month
            rows.headings[number] = tr(
                "{month} {year}", month=_MONTHS[local.month - 1], year=local.year
            )
        if entry.previous and _needs_third_line(timeline, entry):
            rows.tall.add(number)
    return rows


def _needs_third_line(timeline: Timeline, entry: Entry) -> bool:
    went = telling.what_went(entry)
    return bool(went and (telling.chain_words(timeline, entry) or remarks(timeline, entry)))


def name_of(entry: Entry) -> str | None:
    return entry.milestone or entry.project


def fold_offer(entry: Entry) -> str:
    return (tr("Hide") if entry.fold.is_open else tr("Show")) if entry.fold else ""


def remarks(timeline: Timeline, entry: Entry) -> str:
    """A rule is never shown without its exceptions, nor a proposal as settled."""
    if not (state := entry.state):
        return ""
    words = partial(short_day, today=timeline.now.astimezone().date())
    belief = timeline.belief(entry)
    return dotted(
        telling.DOUBTS.get(state.certainty),
        *telling.exception_words(entry),
        telling.truth_words(belief, words) if belief else None,
    )


class TimelineModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: Rows | None = None

    @property
    def entries(self) -> list[Entry]:
        return self.rows.timeline.entries if self.rows else []

    def set_rows(self, rows: Rows | None) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if not (index.isValid() and self.rows):
            return None
        timeline, entry = self.rows.timeline, self.entries[index.row()]
        if role == _Role.DisplayRole:
            return entry.state.statement if entry.state else name_of(entry) or ""
        if role == _Role.AccessibleTextRole:
            return ". ".join(_lines(timeline, entry))
        if role == _Role.ToolTipRole:
            return tooltip_text("\n".join(_lines(timeline, entry)))
        return None


def _lines(timeline: Timeline, entry: Entry) -> list[str]:
    """All that the row shows, in words."""
    went, belief = telling.what_went(entry), timeline.belief(entry)
    happened = telling.what_happened(entry) + (f" {quoted(went)}" if went else "")
    chain = telling.chain_words(timeline, entry)
    lines = (
        f"{day(local_time(entry.at))}: {happened}",
        entry.state.statement if entry.state else name_of(entry),
        dotted(telling.what_it_did(entry), fold_offer(entry)),
        reduce(_one_then_another, chain) if chain else None,
        sentence_case(remarks(timeline, entry)),
        tr("Believed {period}", period=telling.held_words(belief)) if belief else None,
    )
    return [line for line in lines if line]


def _one_then_another(earlier: str, later: str) -> str:
    return tr("{earlier}, then {later}", earlier=earlier, later=later)
