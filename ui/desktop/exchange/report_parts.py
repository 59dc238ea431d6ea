"""An import's report as counts and rows, before the import and after it."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from app.exchange.report import Flagged, ImportReport, StoreSummary
from app.exchange.sources import FORMAT_NAMES
from app.translation import tr, translated
from app.vocabulary import EntityKind, Flag
from app.wording import counted
from ui.desktop import wording
from ui.desktop.detail.parts import Stack
from ui.desktop.widgets import CountTable, Row, side_by_side

_NEW_ENTITIES = {
    EntityKind.PERSON: tr("New people"),
    EntityKind.PROJECT: tr("New projects"),
    EntityKind.ORGANISATION: tr("New organisations"),
    EntityKind.THING: tr("New things"),
}


def counts_of(report: ImportReport) -> QWidget:
    """The new memories on the left, and all else beside them."""
    memories = CountTable(compact=True)
    memories.add_row(tr("New memories"), report.memories)
    _add_rows(
        memories,
        {
            tr("Of those, waiting in the inbox"): report.pending,
            tr("Of those, sensitive"): report.sensitive,
            tr("Of those, with a secret masked"): report.masked,
            tr("Of those, no longer in use"): report.ended,
        },
    )
    others = {
        **{words: report.new_entities.get(kind, 0) for kind, words in _NEW_ENTITIES.items()},
        tr("Conversations"): report.conversations,
        tr("Messages"): report.messages,
        tr("Skipped: in the vault, or repeated"): report.duplicates,
        tr("Skipped: you chose to forget them"): report.forgotten,
        tr("Skipped: marked deleted"): report.deleted_left_out,
    }
    if not any(others.values()):
        return memories
    _add_rows(rest := CountTable(compact=True), others)
    columns = (Stack(memories), Stack(rest))
    for one in columns:
        one.column.addStretch()
    both = side_by_side(*columns)
    if layout := both.layout():
        layout.setSpacing(28)
    return both


def flagged_row(item: Flagged) -> Row:
    tags = [tag for flag, tag in wording.FLAG_TAGS.items() if flag in item.flags]
    reasons = [wording.FLAG_REASONS.get(flag, "").split(". ")[0].rstrip(".") for flag in item.flags]
    first = tags[0] if tags else wording.FLAG_TAGS[Flag.SENSITIVE]
    return Row(item.statement, wording.dotted(*reasons), first.text, first.tone)


def store_row(store: StoreSummary) -> Row:
    own_terms = [f"{name.replace('_', ' ')}: {n:,}" for name, n in store.counts.items() if n]
    facts = wording.dotted(translated(FORMAT_NAMES[store.format]), *own_terms)
    return Row(store.path, facts, counted(store.items, "item"))


def _add_rows(table: CountTable, counts: Mapping[str, int]) -> None:
    for words, number in counts.items():
        if number:
            table.add_row(words, number)
