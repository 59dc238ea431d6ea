"""The list of every key."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from app.translation import tr
from ui.desktop import attention
from ui.desktop.conversations import bar
from ui.desktop.memory_list import Command
from ui.desktop.widgets import Dialog, Kind, Label, Text, line_height
from ui.desktop.window.actions import HIDE_KEY, HIDE_TEXT, Act
from ui.desktop.window.pages import PLACES

_Key = str | QKeySequence.StandardKey
Groups = Mapping[str, Sequence[tuple[str, _Key]]]

# In line heights.
_COLUMN_WIDTH = 16


def key_groups() -> tuple[Groups, ...]:
    """In columns."""
    keyed = [act for act in Act if act.key]
    approve = Command.APPROVE.key
    return (
        {
            tr("Anywhere"): [
                *((act.text, act.key) for act in keyed if act not in PLACES),
                (HIDE_TEXT, HIDE_KEY),
                (tr("To the sidebar and back"), "F6"),
            ],
            tr("In the search box"): [
                (tr("Clear the search"), "Esc"),
                (tr("Go to the list"), "Down"),
            ],
            tr("In a form"): [
                (tr("Save"), "Enter"),
                (tr("Start a new line"), "Shift+Enter"),
                (tr("Show the passphrase"), "Ctrl+R"),
            ],
        },
        {
            tr("In a list of memories"): [(one.text, one.key) for one in Command if one.key],
            tr("In a list of requests"): [
                (tr("Grant"), approve),
                (tr("Grant anyway"), f"Shift+{approve}"),
                (tr("Decline"), Command.REJECT.key),
            ],
            tr("In “Needs a look”"): attention.KEYS,
        },
        {
            tr("Go to"): [(act.text, act.key) for act in keyed if act in PLACES],
            tr("In a conversation"): bar.KEYS,
            tr("In Activity"): [
                (tr("Show what an entry names"), "Enter"),
                (tr("Go back to the log"), "Esc"),
            ],
        },
    )


def open_shortcuts(parent: QWidget) -> Dialog:
    sides = key_groups()
    width = len(sides) * _COLUMN_WIDTH * line_height(parent.font())
    dialog = Dialog(parent, tr("Keyboard shortcuts"), width=width)
    columns = QHBoxLayout()
    columns.setSpacing(36)
    for groups in sides:
        columns.addLayout(_column(groups), 1)
    dialog.body.addLayout(columns)
    dialog.add_button(tr("Close"), dialog.accept, Kind.PRIMARY, default=True)
    dialog.open()
    return dialog


def _column(groups: Groups) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(2)
    grid.setColumnStretch(0, 1)
    for heading, keys in groups.items():
        grid.setRowMinimumHeight(grid.rowCount(), 8)
        grid.addWidget(Label(heading, Text.SECTION), grid.rowCount(), 0, 1, 2)
        for text, key in keys:
            row = grid.rowCount()
            shown = Label(
                QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText), Text.KEY
            )
            shown.setMinimumWidth(shown.sizeHint().width())
            grid.addWidget(Label(text.replace("&", "").removesuffix("…")), row, 0)
            grid.addWidget(shown, row, 1)
    grid.setRowStretch(grid.rowCount(), 1)
    return grid
