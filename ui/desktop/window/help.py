"""The two dialogs of the Help menu."""

from collections.abc import Mapping, Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from app.translation import tr
from ui.desktop import attention
from ui.desktop.conversations import bar
from ui.desktop.memory_list import Command
from ui.desktop.widgets import DetailsGrid, Dialog, ElidedLabel, Kind, Label, Text
from ui.desktop.window.actions import HIDE_KEY, HIDE_TEXT, Act

_SEARCH_KEYS = [(tr("Clear the search"), "Esc"), (tr("Go to the list"), "Down")]
_REQUEST_KEYS = [
    (tr("Grant"), Command.APPROVE.key),
    (tr("Grant anyway"), f"Shift+{Command.APPROVE.key}"),
    (tr("Decline"), Command.REJECT.key),
]
_ACTIVITY_KEYS = [(tr("Show what an entry names"), "Enter"), (tr("Go back to the log"), "Esc")]
_FORM_KEYS = [(tr("Save"), "Enter"), (tr("Start a new line"), "Shift+Enter")]


def open_about(parent: QWidget, vault_path: Path) -> Dialog:
    dialog = Dialog(parent, "Memlens", width=480)
    dialog.body.addWidget(
        Label(tr("See, correct and verifiably erase what your AI agents remember."))
    )
    promise = tr(
        "Your vault is encrypted and stays on this computer. Memlens uses the network only for a "
        "language model that you have named, and to download a model when you ask."
    )
    dialog.body.addWidget(Label(promise, Text.KEY))
    grid = DetailsGrid()
    grid.add_row(tr("Version"), _version())
    grid.add_row(tr("Vault"), str(vault_path))
    dialog.body.addWidget(grid)
    return _open(dialog)


def open_shortcuts(parent: QWidget) -> Dialog:
    dialog = Dialog(parent, tr("Keyboard shortcuts"), width=680)
    anywhere = [(act.text.replace("&", ""), act.key) for act in Act if act.key]
    anywhere.insert(-2, (HIDE_TEXT.replace("&", ""), HIDE_KEY))
    in_list = [(command.text, command.key) for command in Command]
    columns = QHBoxLayout()
    columns.setSpacing(40)
    sides: tuple[Mapping[str, Sequence[tuple[str, str | QKeySequence.StandardKey]]], ...] = (
        {tr("Anywhere"): anywhere, tr("In “Needs a look”"): attention.KEYS},
        {
            tr("In a list of memories"): in_list,
            tr("In a list of requests"): _REQUEST_KEYS,
            tr("In a conversation"): bar.KEYS,
            tr("In Activity"): _ACTIVITY_KEYS,
            tr("In the search box"): _SEARCH_KEYS,
            tr("In a statement"): _FORM_KEYS,
        },
    )
    for groups in sides:
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(5)
        grid.setColumnStretch(0, 1)
        for heading, keys in groups.items():
            grid.setRowMinimumHeight(grid.rowCount(), 8)
            grid.addWidget(ElidedLabel(heading, Text.SECTION), grid.rowCount(), 0, 1, 2)
            for text, key in keys:
                row = grid.rowCount()
                shown = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
                grid.addWidget(ElidedLabel(text.removesuffix("…")), row, 0)
                grid.addWidget(ElidedLabel(shown, Text.KEY), row, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        columns.addLayout(grid, 1)
    dialog.body.addLayout(columns)
    return _open(dialog)


def _open(dialog: Dialog) -> Dialog:
    dialog.add_button(tr("Close"), dialog.accept, Kind.PRIMARY, default=True)
    dialog.open()
    return dialog


def _version() -> str:
    try:
        return version("memlens")
    except PackageNotFoundError:
        return tr("Run from its source, not installed")
