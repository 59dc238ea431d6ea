"""What forgetting would erase and rewrite, and what else it could take along."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.forgetting.offers import CLOSE_IN_MEANING, Offer
from app.forgetting.preview import Line, Preview
from app.forgetting.target import Target
from app.translation import tr, translated, trn
from app.wording import memories
from ui.desktop.forgetting.parts import beyond_reach, section, section_gap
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
    stacked,
    tell,
)
from ui.desktop.wording import STATUSES, dotted, sentence_case

_LONGEST_SUBJECT = 300
_OFFERS_IN_VIEW = 3


class PreviewView(QWidget):
    """The subjects and offers are those of the first preview; `show_counts` renews the rest.

    Offers stand beside the counts when height is scarce, so that no list scrolls within another.
    """

    def __init__(self, target: Target, first: Preview, *, cramped: bool) -> None:
        super().__init__()
        self._cramped = cramped
        self.two_columns = len(first.offers) > (0 if cramped else _OFFERS_IN_VIEW)
        self._retiring_skips_offers = bool(target.entity_ids and first.offers)
        self._of_conversation = bool(target.conversation_ids)
        self._offers = first.offers
        self.offers = RowList(tr("Also forget"), checkable=True)
        self.offers.set_rows(
            [_offer_row(offer) for offer in first.offers],
            (position for position, offer in enumerate(first.offers) if offer.likely),
        )
        self._warning = Label()
        self._tally = Label("", Text.MUTED)
        self._doubt = Label()
        self._counts, self._beyond = QVBoxLayout(), QVBoxLayout()
        rest = QVBoxLayout()
        if first.offers:
            rest.addLayout(self._offer_section(target))
        if first.offers_note:
            rest.addWidget(Label(first.offers_note, Text.MUTED))
        rest.addLayout(self._beyond)
        for layout in (self._counts, rest):
            layout.setSpacing(section_gap(cramped))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(section_gap(cramped))
        column.addWidget(stacked(_subjects(target, first), self._warning))
        if self.two_columns:
            column.addLayout(_columns(self._counts, rest))
        else:
            column.addLayout(self._counts)
            column.addLayout(rest)
        self.show_counts(first)

    def ticked(self) -> list[Offer]:
        return [self._offers[position] for position in sorted(self.offers.ticked)]

    def show_counts(self, preview: Preview) -> None:
        advice = self._about_retiring() if preview.retirable_ids else []
        self._warning.setText(" ".join([tr("This can’t be undone."), *advice]))
        clear_layout(self._counts)
        clear_layout(self._beyond)
        self._add_lines(tr("Will be erased"), preview.erased)
        self._add_lines(tr("Will be rewritten without it"), preview.rewritten)
        if preview.names_and_paths:
            told = Card(*map(Label, preview.names_and_paths))
            self._beyond.addWidget(section(tr("Names and paths that have it"), told))
        self._beyond.addWidget(beyond_reach(preview.beyond_reach))

    def _about_retiring(self) -> list[str]:
        if self._of_conversation:
            sentences = [tr("Its memories go too. Retiring only stops those being used.")]
        else:
            sentences = [tr("To stop it being used but keep it stored, retire it instead.")]
        if self._retiring_skips_offers:
            sentences.append(tr("Retiring leaves mentions and links alone, ticked or not."))
        return sentences

    def _add_lines(self, heading: str, lines: Sequence[Line]) -> None:
        if lines:
            table = CountTable(compact=self._cramped)
            for line in lines:
                table.add_row(line.what, line.count)
            self._counts.addWidget(section(heading, table))

    def _offer_section(self, target: Target) -> QVBoxLayout:
        number = len(self._offers)
        by_meaning = any(offer.reason == CLOSE_IN_MEANING for offer in self._offers)
        alike = tr("Alike in words or meaning") if by_meaning else tr("Some words in common")
        about = tr("Mentions and links") if target.entity_ids else alike
        head = QHBoxLayout()
        head.addWidget(Label(tr("{about}: tick to forget too", about=about), Text.SECTION), 1)
        if number > _OFFERS_IN_VIEW:
            tick = self.offers.set_ticked
            head.addWidget(self._tally)
            head.addWidget(Button(tr("Tick all"), Kind.LINK, on_click=self._tick_all))
            head.addWidget(Button(tr("Tick none"), Kind.LINK, on_click=lambda: tick(())))
            head.setSpacing(10)
            self._tally.setWordWrap(False)
            self.offers.ticks_changed.connect(self._count_ticks)
            self._count_ticks()
        self.offers.show_rows(min(number, _OFFERS_IN_VIEW + 0.5))
        column = QVBoxLayout()
        column.setSpacing(4)
        column.addLayout(head)
        column.addWidget(self.offers)
        column.addWidget(self._doubt)
        self._doubt.hide()
        return column

    def _tick_all(self) -> None:
        self.offers.set_ticked(range(len(self._offers)))
        if not self._offers[-1].related:
            self.offers.scrollToBottom()

    def _count_ticks(self) -> None:
        """The list is too long to see whole, and its loosest matches come last."""
        loose = sum(not offer.related for offer in self.ticked())
        doubt = trn(
            "{count} loose match is ticked, near the end of the list. Check it.",
            "{count} loose matches are ticked, near the end of the list. Check them.",
            loose,
        )
        tell(self._doubt, doubt if loose else "")
        self._tally.setText(
            tr("{done:,} of {total:,}", done=len(self.offers.ticked), total=len(self._offers))
        )


def _columns(left: QVBoxLayout, right: QVBoxLayout) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(28)
    for content, share in ((left, 2), (right, 3)):
        column = QVBoxLayout()
        column.addLayout(content)
        column.addStretch()
        row.addLayout(column, share)
    return row


def _offer_row(offer: Offer) -> Row:
    status = STATUSES[offer.status].text if offer.status else None
    return Row(offer.text, sentence_case(dotted(status, translated(offer.reason))))


def _subjects(target: Target, preview: Preview) -> Card:
    subjects = preview.subjects
    if len(subjects) == 1:
        [text] = subjects
        card = Card(Label(text[:_LONGEST_SUBJECT] + ("…" if text[_LONGEST_SUBJECT:] else "")))
    else:
        card = Card(*map(ElidedLabel, subjects))
    asked = len({*target.memory_ids, *target.entity_ids, *target.source_ids})
    asked += len(target.conversation_ids)
    if asked > len(subjects):
        card.body.addWidget(
            Label(tr("and {count:,} more", count=asked - len(subjects)), Text.MUTED)
        )
    if named := preview.taken_along:
        total = len(preview.memory_ids)
        if total > len(named):
            words = tr("Erased with it: {memories}, among them", memories=memories(total))
        else:
            words = tr("Erased with it: {memories}", memories=memories(total))
        heading = Label(words, Text.SECTION)
        card.body.addSpacing(4)
        card.body.addWidget(stacked(heading, *map(ElidedLabel, named), spacing=1))
    return card
