"""The lines under the list on memories that have not been compared yet."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.attention.comparing import FEW
from app.translation import tr, trn
from ui.desktop.attention.keeper import Found, Keeper
from ui.desktop.widgets import Button, Divider, Kind, Label, ProgressPanel, Text


class Backlog(QWidget):
    def __init__(self, keeper: Keeper) -> None:
        super().__init__()
        self._keeper = keeper
        self._waiting = 0
        self.label = Label("", Text.MUTED)
        self.button = Button(tr("Compare now"), Kind.LINK, on_click=keeper.compare_all)
        self.progress = ProgressPanel()
        inner = QVBoxLayout()
        inner.setContentsMargins(20, 10, 20, 14)
        inner.setSpacing(4)
        for widget in (self.label, self.button, self.progress):
            inner.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(Divider())
        column.addLayout(inner)
        keeper.found.connect(self._take)
        keeper.comparing_changed.connect(self._follow_job)
        keeper.progressed.connect(self._report)
        self._follow_job()

    def _take(self, found: Found) -> None:
        self._waiting = found.uncompared
        self._show_state()

    def _report(self, _: str, done: int, total: int) -> None:
        self.progress.report(tr("Comparing: {count:,} left", count=total - done), done, total)

    def _follow_job(self) -> None:
        if job := self._keeper.comparing_all:
            self.progress.start(tr("Comparing…"), job)
        else:
            self.progress.finish()
        self._show_state()

    def _show_state(self) -> None:
        running = self.progress.running
        waiting = trn(
            "{count} memory has not been compared yet, and may hide conflicts or duplicates.",
            "{count} memories have not been compared yet, and may hide conflicts or duplicates.",
            self._waiting,
        )
        self.label.setText(tr("You can go on working meanwhile.") if running else waiting)
        self.button.setVisible(not running)
        self.setHidden(not (running or self._waiting > FEW))
