"""Holds one page in the middle of the window, and the work that it started."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from app.errors import CancelledError, MemlensError
from app.progress import Progress
from ui.desktop.entrance.page import Page
from ui.desktop.entrance.unclaimed import Unclaimed
from ui.desktop.jobs import Job, Jobs, OnError
from ui.desktop.widgets import clear_layout

# Below this many lines of text the choices need the emblem's room.
_SHORT = 32


class PageFrame(QScrollArea):
    """`page` is the one showing. A page that is left is deleted, with all that was typed in it."""

    # An attempt to open the vault has failed.
    stayed_locked = Signal()

    page: Page

    def __init__(self, jobs: Jobs, parent: QWidget | None) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._job: Job | None = None
        self._slot = QHBoxLayout()
        column = QVBoxLayout(content := QWidget())
        column.setContentsMargins(24, 24, 24, 24)
        column.addStretch(2)
        column.addLayout(self._slot)
        column.addStretch(3)
        self.setWidgetResizable(True)
        self.setWidget(content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.page.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_emblem()

    def _fit_emblem(self) -> None:
        self.page.emblem.setVisible(self.height() >= _SHORT * self.fontMetrics().height())

    def _show(self, page: Page) -> None:
        if self._job:
            self._job.discard()
            self._job = None
        if self._slot.count():
            self.page.clear_secrets()
            clear_layout(self._slot)
        self.page = page
        self._slot.addWidget(page)
        self._fit_emblem()
        page.show()
        if self.isVisible():
            page.setFocus()

    def _open(
        self,
        stage: str,
        work: Callable[[Progress], Unclaimed],
        on_open: Callable[[Unclaimed], object],
        *,
        cancellable: bool = False,
        on_error: OnError | None = None,
    ) -> None:
        page = self.page

        def succeed(result: Unclaimed) -> None:
            self._job = None
            page.progress.finish()
            if job.cancelled:
                result.lock()
            else:
                on_open(result)

        def fail(error: MemlensError) -> None:
            self._job = None
            page.progress.finish()
            page.show_error(None if isinstance(error, CancelledError) else error)
            if on_error:
                on_error(error)
            if not job.cancelled:
                self.stayed_locked.emit()

        job = self._jobs.run(work, succeed, fail, owner=page, on_progress=page.progress.report)
        self._job = job
        page.progress.start(stage, job if cancellable else None)
