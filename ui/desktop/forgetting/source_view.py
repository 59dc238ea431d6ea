"""Beside the vault's verdict: whether the place that it was imported from still holds it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.forgetting.sources.checks import SourceState
from app.forgetting.sources.report import SourceReport, most_pressing_first, tally
from app.translation import tr, translated
from ui.desktop.widgets import (
    Button,
    Card,
    Chip,
    ElidedLabel,
    Kind,
    Label,
    Text,
    Tone,
    clear_layout,
)

_SHOWN_AT_FIRST = 2
_SHOWN_AT_A_TIME = 20
_TONES = {
    SourceState.HOLDS: Tone.WARNING,
    SourceState.UNREADABLE: Tone.WARNING,
    SourceState.CLEAR: Tone.GOOD,
    SourceState.REMOVED: Tone.GOOD,
}


class SourceView(QWidget):
    remove_requested = Signal()
    # The id of the source to point to, and whether by choosing a folder.
    pointing_requested = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self._reports: list[SourceReport] = []
        self._shown = _SHOWN_AT_FIRST
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 8)
        self._column.setSpacing(4)
        self.hide()

    def show_reports(self, reports: Sequence[SourceReport]) -> None:
        self._reports = most_pressing_first(reports)
        clear_layout(self._column)
        self.setVisible(bool(reports))
        if not reports:
            return
        heading = tr("Where it came from") + (f": {tally(reports)}" if reports[1:] else "")
        self._column.addWidget(Label(heading, Text.SECTION))
        for report in self._reports[: self._shown]:
            self._column.addWidget(self._card(report))
        if (more := len(reports) - self._shown) > 0:
            text = tr("Show {count:,} more", count=min(more, _SHOWN_AT_A_TIME))
            self._column.addWidget(Button(text, Kind.LINK, on_click=self._show_more))

    def _show_more(self) -> None:
        self._shown += _SHOWN_AT_A_TIME
        self.show_reports(self._reports)

    def _card(self, report: SourceReport) -> Card:
        tone = _tone(report)
        head = QHBoxLayout()
        head.setSpacing(8)
        head.addWidget(Chip(("✓ " if tone is Tone.GOOD else "") + report.verdict, tone))
        head.addWidget(ElidedLabel(translated(report.kind), Text.STRONG), 1)
        if report.removable:
            head.addWidget(Button(tr("Remove it there too…"), on_click=self.remove_requested.emit))
        card = Card()
        card.body.addLayout(head)
        if report.path:
            card.body.addWidget(Label(str(report.path), Text.MUTED, selectable=True))
        for line in (*report.findings, *report.advice):
            card.body.addWidget(Label(line, selectable=True))
        if report.cautions:
            card.body.addWidget(Label(" ".join(report.cautions), Text.MUTED))
        if report.lost:
            card.body.addLayout(self._pointers(report))
        return card

    def _pointers(self, report: SourceReport) -> QHBoxLayout:
        source_id, ask = report.check.source_id, self.pointing_requested.emit
        row = QHBoxLayout()
        row.setSpacing(16)
        row.addWidget(
            Button(tr("Point to the file…"), Kind.LINK, on_click=lambda: ask(source_id, False))
        )
        if report.may_be_folder:
            row.addWidget(
                Button(tr("Point to the folder…"), Kind.LINK, on_click=lambda: ask(source_id, True))
            )
        row.addStretch()
        return row


def source_chip(reports: Sequence[SourceReport]) -> tuple[str, Tone]:
    """The worst that can be said of any of them."""
    worst = most_pressing_first(reports)[0]
    state = worst.check.state
    if worst.is_gone and any(report.check.file_names for report in reports):
        return tr("Still in a file’s name"), Tone.WARNING
    if state is SourceState.CLEAR and any(report.check.shared for report in reports):
        return tr("✓ This memory is not in its source"), Tone.GOOD
    text = {
        SourceState.HOLDS: tr("Still in its source"),
        SourceState.CLEAR: tr("✓ Not in its source in these words"),
        SourceState.REMOVED: tr("✓ Removed from its source"),
        SourceState.UNLISTED: tr("No longer listed in its source"),
    }.get(state, tr("Source not checked"))
    return text, _tone(worst)


def _tone(report: SourceReport) -> Tone:
    if report.is_gone and report.check.file_names:
        return Tone.WARNING
    return _TONES.get(report.check.state, Tone.NEUTRAL)
