"""Arranging the fields of a form."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ui.desktop.widgets.label import Label, Text


def labelled(name: str, field: QWidget) -> QWidget:
    """The field under its name, which screen readers are given too."""
    field.setAccessibleName(name)
    label = Label(name, Text.SECTION)
    label.setBuddy(field)
    return stacked(label, field, spacing=4)


def stacked(*widgets: QWidget, spacing: int = 10) -> QWidget:
    box = QWidget()
    column = QVBoxLayout(box)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(spacing)
    for widget in widgets:
        column.addWidget(widget)
    return box


def side_by_side(*widgets: QWidget) -> QWidget:
    """In columns of equal width."""
    box = QWidget()
    row = QHBoxLayout(box)
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(12)
    for widget in widgets:
        row.addWidget(widget, 1)
    return box
