"""What the screens share while a vault is unlocked."""

from PySide6.QtCore import QObject, Signal

from app.vault import Vault
from ui.desktop.jobs import Jobs


class Session(QObject):
    # The vault's content changed, here or in another process: reload what is shown.
    changed = Signal()
    # Text was erased: also drop whatever was remembered of it, such as the search box's text.
    erased = Signal()
    # A message for the toast, and the undo step that it offers or None.
    announced = Signal(str, object)
    # Asks the window to show something.
    inbox_requested = Signal()
    source_requested = Signal(str)
    entity_requested = Signal(str)
    memory_requested = Signal(str)

    def __init__(self, vault: Vault, jobs: Jobs, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.vault = vault
        self.jobs = jobs

    def report_change(self, message: str, undo_step: int | None = None) -> None:
        self.changed.emit()
        self.announced.emit(message, undo_step)

    def report_erasure(self) -> None:
        self.erased.emit()
        self.changed.emit()
