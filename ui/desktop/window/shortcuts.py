"""The list of every key."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from app.translation import tr
from ui.desktop import attention, editors, inbox, timeline
from ui.desktop.browse import search_bar
from ui.desktop.conversations import bar
from ui.desktop.exchange import name_table
from ui.desktop.map import KEYS as MAP_KEYS
from ui.desktop.memory_list import Command
from ui.desktop.widgets import Dialog, Kind, Label, Text, line_height
from ui.desktop.window.actions import HIDE_KEY, HIDE_TEXT, Act
from ui.desktop.window.pages import PLACES

Groups = dict[str, Sequence[tuple[str, str | QKeySequence.StandardKey]]]

# In line heights.
_COLUMN_WIDTH = 14
_MOST_COLUMNS = 4


def key_groups() -> Groups:
    keyed = [act for act in Act if act.key]
    return {
        tr("Anywhere"): [
            *((act.text, act.key) for act in keyed if act not in PLACES),
            (HIDE_TEXT, HIDE_KEY),
            (tr("To the sidebar and back"), "F6"),
        ],
        tr("In a list of memories"): [(one.text, one.key) for one in Command if one.key],
        tr("Go to"): [(act.text, act.key) for act in keyed if act in PLACES],
        tr("On the map"): MAP_KEYS,
        tr("In “Needs a look”"): attention.KEYS,
        tr("In a form"): [*editors.KEYS, (tr("Show the passphrase"), "Ctrl+R")],
        tr("In a list of requests"): inbox.KEYS,
        tr("In a conversation"): bar.KEYS,
        tr("In the search box"): search_bar.KEYS,
        tr("In a timeline"): timeline.KEYS,
        tr("In text to import"): [(tr("Preview"), "Ctrl+Enter")],
        tr("In an import’s list of names"): name_table.KEYS,
        tr("In Activity"): [
            (tr("Show what an entry names"), "Enter"),
            (tr("Go back to the log"), "Esc"),
        ],
    }


def open_shortcuts(parent: QWidget) -> Dialog:
    each = _COLUMN_WIDTH * line_height(parent.font())
    count = min(_MOST_COLUMNS, max(1, parent.screen().availableSize().width() // each))
    dialog = Dialog(parent, tr("Keyboard shortcuts"), width=count * each)
    columns = QHBoxLayout()
    columns.setSpacing(28)
    for groups in _dealt(key_groups(), count):
        columns.addLayout(_column(groups), 1)
    dialog.body.addLayout(columns)
    dialog.add_button(tr("Close"), dialog.accept, Kind.PRIMARY, default=True)
    dialog.open()
    return dialog


def _dealt(groups: Groups, count: int) -> list[Groups]:
    """Each group goes to the column that is shortest so far."""
    columns: list[Groups] = [{} for _ in range(count)]
    for heading, keys in groups.items():
        shortest = min(columns, key=lambda column: sum(len(one) + 2 for one in column.values()))
        shortest[heading] = keys
    return columns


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
