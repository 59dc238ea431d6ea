"""What Memlens is, and whose work it carries."""

from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from app.release import third_party_notices, version
from app.translation import tr
from ui.desktop.jobs import Jobs, Lane
from ui.desktop.widgets import DetailsGrid, Dialog, Kind, Label, Text

_PURPOSE = tr("See, correct and verifiably erase what your AI agents remember.")
_PROMISE = tr(
    "Your vault is encrypted and stays on this computer. Memlens uses the network only for a "
    "language model that you have named, and to download a model when you ask."
)


def open_about(parent: QWidget, vault_path: Path, jobs: Jobs | None = None) -> Dialog:
    dialog = Dialog(parent, "Memlens", width=480)
    dialog.body.addWidget(Label(_PURPOSE))
    dialog.body.addWidget(Label(_PROMISE, Text.KEY))
    grid = DetailsGrid()
    grid.add_row(tr("Version"), version())
    grid.add_row(tr("Vault"), str(vault_path))
    dialog.body.addWidget(grid)
    if jobs and (notices := third_party_notices()):
        dialog.add_button(tr("Third-party notices"), lambda: _open_notices(dialog, jobs, notices))
    return _open(dialog)


def _open_notices(parent: QWidget, jobs: Jobs, path: Path) -> Dialog:
    dialog = Dialog(parent, tr("Third-party notices"), width=820)
    text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    text.setMinimumHeight(420)
    text.setAccessibleName(dialog.title.text())
    text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    dialog.body.addWidget(text, 1)
    jobs.run(lambda _: path.read_text("utf-8"), text.setPlainText, owner=text, lane=Lane.READ)
    return _open(dialog)


def _open(dialog: Dialog) -> Dialog:
    dialog.add_button(tr("Close"), dialog.accept, Kind.PRIMARY, default=True)
    dialog.open()
    return dialog
