"""Sentences as a list with bullets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ui.desktop.widgets.form import stacked
from ui.desktop.widgets.label import Label, Text


def points(*sentences: str) -> QWidget:
    return stacked(*map(_point, sentences), spacing=4)


def _point(sentence: str) -> QWidget:
    row = QHBoxLayout(box := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(8)
    row.addWidget(Label("•", Text.KEY), 0, Qt.AlignmentFlag.AlignTop)
    row.addWidget(Label(sentence, selectable=True), 1)
    return box
