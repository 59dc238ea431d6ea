"""What forgetting would erase and rewrite, and what else it could take along."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.forgetting.offers import Offer
from app.forgetting.preview import Line, Preview
from app.forgetting.target import Target
from ui.desktop.forgetting.parts import beyond_reach, section
from ui.desktop.widgets import (
    Button,
    Card,
    CountTable,
    ElidedLabel,
    Kind,
    Label,
    Row,
    RowList,
    Text,
    clear_layout,
)

_LONGEST_SUBJECT = 300
_OFFERS_IN_VIEW = 3


class PreviewView(QWidget):
    """The subjects and offers are those of the first preview; `show_counts` renews the rest."""

    def __init__(self, target: Target, first: Preview) -> None:
        super().__init__()
        self._offers = first.offers
        self.offers = RowList("Also forget", checkable=True)
        self.offers.set_rows(
            [_offer_row(offer) for offer in first.offers],
            (position for position, offer in enumerate(first.offers) if offer.likely),
        )
        self._warning = Label()
        self._tally = Label("", Text.MUTED)
        self._counts, self._beyond = QVBoxLayout(), QVBoxLayout()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        column.addWidget(_subjects(target, first.subjects))
        column.addWidget(self._warning)
        column.addLayout(self._counts)
        if first.offers:
            column.addLayout(self._offer_section(target))
        column.addLayout(self._beyond)
        self.show_counts(first)

    def ticked(self) -> list[Offer]:
        return [self._offers[position] for position in sorted(self.offers.ticked)]

    def show_counts(self, preview: Preview) -> None:
        instead = " To stop it being used but keep it stored, retire it instead."
        self._warning.setText(f"This can’t be undone.{instead if preview.retirable_ids else ''}")
        clear_layout(self._counts)
        clear_layout(self._beyond)
        self._add_lines("Will be erased", preview.erased)
        self._add_lines("Will be rewritten without it", preview.rewritten)
        self._beyond.addWidget(beyond_reach(preview.beyond_reach))

    def _add_lines(self, heading: str, lines: Sequence[Line]) -> None:
        if lines:
            table = CountTable(compact=True)
            for line in lines:
                table.add_row(line.what, line.count)
            self._counts.addWidget(section(heading, table))

    def _offer_section(self, target: Target) -> QVBoxLayout:
        number = len(self._offers)
        about = "Mentions and links" if target.entity_ids else "May say the same thing"
        head = QHBoxLayout()
        head.addWidget(Label(f"{about}: tick to forget too", Text.SECTION), 1)
        if number > _OFFERS_IN_VIEW:
            tick = self.offers.set_ticked
            head.addWidget(self._tally)
            head.addWidget(Button("Tick all", Kind.LINK, on_click=lambda: tick(range(number))))
            head.addWidget(Button("Tick none", Kind.LINK, on_click=lambda: tick(())))
            head.setSpacing(10)
            self._tally.setWordWrap(False)
            self.offers.ticks_changed.connect(self._count_ticks)
            self._count_ticks()
        self.offers.show_rows(min(number, _OFFERS_IN_VIEW + 0.5))
        column = QVBoxLayout()
        column.setSpacing(4)
        column.addLayout(head)
        column.addWidget(self.offers)
        return column

    def _count_ticks(self) -> None:
        self._tally.setText(f"{len(self.offers.ticked):,} of {len(self._offers):,}")


def _offer_row(offer: Offer) -> Row:
    status = f"{offer.status.capitalize()} · " if offer.status else ""
    detail = status + offer.reason
    return Row(offer.text, detail[:1].upper() + detail[1:])


def _subjects(target: Target, subjects: Sequence[str]) -> Card:
    if len(subjects) == 1:
        [text] = subjects
        card = Card(Label(text[:_LONGEST_SUBJECT] + ("…" if text[_LONGEST_SUBJECT:] else "")))
    else:
        card = Card(*map(ElidedLabel, subjects))
    asked = len({*target.memory_ids, *target.entity_ids, *target.source_ids})
    if asked > len(subjects):
        card.body.addWidget(Label(f"and {asked - len(subjects):,} more", Text.MUTED))
    return card
