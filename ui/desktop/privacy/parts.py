"""A finding and its cases as widgets, each with its fix beside it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from app.audit.findings import Case, Finding, Fix, Level
from app.translation import tr
from ui.desktop.widgets import (
    Button,
    Card,
    Chip,
    Divider,
    ElidedLabel,
    Kind,
    Label,
    Text,
    Tone,
    stacked,
)
from ui.desktop.wording import shortened

OnFix = Callable[[Fix], object]

FEW = 3
_LONGEST_NAME = 300


class FixButton(Button):
    def __init__(self, fix: Fix, on_fix: OnFix, kind: Kind = Kind.DEFAULT) -> None:
        super().__init__(fix.label, kind, on_click=partial(on_fix, fix))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """By the second click, the next person's row may have moved under the pointer."""


def beside(text: QWidget, buttons: Sequence[QWidget], *, spacing: int = 16) -> QWidget:
    box = QWidget()
    row = QHBoxLayout(box)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(spacing)
    row.addWidget(text, 1)
    for button in buttons:
        button.setFixedWidth(button.sizeHint().width())
        row.addWidget(button, 0, Qt.AlignmentFlag.AlignVCenter)
    return box


def case_row(case: Case, on_fix: OnFix) -> QWidget:
    links = [FixButton(fix, on_fix, Kind.LINK) for fix in case.fixes]
    name = shortened(case.name, _LONGEST_NAME)
    for link in links:
        link.setAccessibleName(f"{link.text()} {name}")
    details = [Label(line, Text.MUTED) for line in case.detail.split("\n") if line]
    text = stacked(Label(name, selectable=True), *details, spacing=0)
    row = stacked(Divider(faint=True), beside(text, links), spacing=6)
    row.setContentsMargins(0, 3, 0, 3)
    return row


def as_shown(finding: Finding) -> Finding:
    """Small enough to compare at each change."""
    return replace(finding, cases=finding.cases[: FEW + 1])


class FindingCard(Card):
    def __init__(self, finding: Finding, on_fix: OnFix, show_all: Callable[[], object]) -> None:
        super().__init__()
        self.finding = finding
        self.body.setContentsMargins(14, 12, 14, 12)
        problem = finding.level is Level.PROBLEM
        chip = Chip(tr("Problem"), Tone.DANGER) if problem else Chip(tr("Note"), Tone.ACCENT)
        title = QWidget()
        row = QHBoxLayout(title)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(8)
        row.addWidget(chip, 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(Label(finding.title, Text.STRONG), 1)
        buttons = [FixButton(fix, on_fix) for fix in finding.fixes]
        text = stacked(title, Label(finding.advice, Text.KEY), spacing=4)
        self.body.addWidget(beside(text, buttons, spacing=10))
        self.body.addSpacing(4 if finding.cases else 0)
        for case in finding.cases[:FEW]:
            self.body.addWidget(case_row(case, on_fix))
        if len(finding.cases) > FEW:
            self.body.addSpacing(2)
            self.body.addWidget(
                Button(tr("Show all {count:,}…", count=finding.count), Kind.LINK, on_click=show_all)
            )


def count_row(label: str, note: str, count: str) -> QWidget:
    name = Label(label)
    name.setFixedWidth(round(name.fontMetrics().height() * 11))
    box = QWidget()
    row = QHBoxLayout(box)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(12)
    row.addWidget(name)
    row.addWidget(ElidedLabel(note, Text.KEY), 1)
    number = Label(count)
    number.setFixedSize(number.sizeHint())
    row.addWidget(number)
    line = stacked(Divider(faint=True), box, spacing=4)
    line.setContentsMargins(0, 2, 0, 2)
    return line
