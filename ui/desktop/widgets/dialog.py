"""The frame that every dialog shares."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from app.errors import CancelledError, MemlensError
from app.progress import Progress
from ui.desktop.damage import CHECK_LABEL, check_advised
from ui.desktop.jobs import Jobs, Lane, OnError
from ui.desktop.theme import scaled
from ui.desktop.widgets.button import Button, Kind
from ui.desktop.widgets.card import Divider
from ui.desktop.widgets.keys import is_enter
from ui.desktop.widgets.label import Label, Text
from ui.desktop.widgets.progress_panel import ProgressPanel
from ui.desktop.widgets.tabbing import tab_onward, tab_stops

T = TypeVar("T")

_MARGIN = 26
# For the title bar and the borders, whose size is not known before the window shows.
FRAME_ALLOWANCE = QSize(16, 44)
_SHORT_SCREEN = 860


class Dialog(QDialog):
    """Fill `body`, add buttons, then `open()`. It fits its content and is deleted once closed.

    While `progress` runs it stands in for the buttons, the body is disabled, and Escape asks the
    job to stop. `done()` closes the dialog regardless.
    """

    def __init__(self, parent: QWidget | None, title: str, *, width: int = 560) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Window managers keep titles, and `title` may hold a name.
        self.setWindowTitle("Memlens")
        self.setAccessibleName(title)
        self.title = Label(title, Text.TITLE)
        self.error = Label("", Text.ERROR, selectable=True)
        self._check_link: Button | None = None
        self.progress = ProgressPanel()
        self.dim_while_working = True
        self._focus_before_work: QWidget | None = None

        self._content = QWidget()
        self.body = QVBoxLayout()
        self.body.setSpacing(10)
        self._page = QVBoxLayout(self._content)
        self._page.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, 2)
        self._page.setSpacing(10)
        self._page.addWidget(self.title)
        self._page.addLayout(self.body, 1)
        self._page.addStretch()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setMinimumHeight(1)
        self._scroll.setWidget(self._content)

        self._buttons = QWidget()
        self._button_row = QHBoxLayout(self._buttons)
        self._button_row.setContentsMargins(0, 0, 0, 0)
        self._button_row.setSpacing(8)
        self._button_row.addStretch()
        self._footer = QVBoxLayout()
        self._footer.setContentsMargins(_MARGIN, 16, _MARGIN, _MARGIN)
        self._footer.setSpacing(12)
        for widget in (self.error, self.progress, self._buttons):
            self._footer.addWidget(widget)
        frame = QVBoxLayout(self)
        frame.setContentsMargins(0, 0, 0, 0)
        frame.setSpacing(0)
        frame.addWidget(self._scroll, 1)
        # Shows that the content goes on behind the buttons.
        self._edge = Divider()
        frame.addWidget(self._edge)
        policy = self._edge.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._edge.setSizePolicy(policy)
        self._edge.hide()
        self._scroll.verticalScrollBar().rangeChanged.connect(
            lambda _, most: self._edge.setVisible(most > 0)
        )
        frame.addLayout(self._footer)

        self.error.hide()
        self.resize(scaled(width), self.height())
        self.progress.running_changed.connect(self._set_working)
        self._content.installEventFilter(self)

    @property
    def cramped(self) -> bool:
        """The screen is so short that long content should be set tightly."""
        return self.screen().availableSize().height() < scaled(_SHORT_SCREEN)

    def add_button(
        self,
        text: str,
        on_click: Callable[[], object],
        kind: Kind = Kind.DEFAULT,
        *,
        default: bool = False,
    ) -> Button:
        """Buttons appear left to right. Enter presses the focused one, or else the default."""
        button = Button(text, kind, on_click=on_click)
        self._button_row.addWidget(button)
        button.setDefault(default)
        return button

    def add_above_title(self, widget: QWidget) -> None:
        self._page.insertWidget(0, widget)

    def show_error(self, message: str) -> None:
        """An empty message hides the line."""
        self.error.setText(message)
        self.error.setVisible(bool(message))
        self._offer_check(message)
        self._fit()

    def _offer_check(self, message: str) -> None:
        if self._check_link:
            self._footer.removeWidget(self._check_link)
            self._check_link.hide()
            self._check_link.deleteLater()
            self._check_link = None
        if check := check_advised(message, self):
            self._check_link = Button(CHECK_LABEL, Kind.LINK, icon="doctor", on_click=check.trigger)
            self._footer.insertWidget(1, self._check_link, 0, Qt.AlignmentFlag.AlignLeft)
            self._check_link.show()

    def centre(self) -> None:
        """For content that arrives after opening, and would otherwise grow to one side."""
        self._move_to_centre()
        # Widgets that were just added take no room until Qt has got round to showing them.
        QTimer.singleShot(0, self, self._move_to_centre)

    def _move_to_centre(self) -> None:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._fit()
        if parent := self.parentWidget():
            frame, room = self.frameGeometry(), self.screen().availableGeometry()
            frame.moveCenter(parent.window().frameGeometry().center())
            top = min(frame.top(), room.bottom() - frame.height())
            left = min(frame.left(), room.right() - frame.width())
            self.move(max(left, room.left()), max(top, room.top()))

    def run_job(
        self,
        jobs: Jobs,
        stage: str,
        work: Callable[[Progress], T],
        on_done: Callable[[T], object],
        on_error: OnError | None = None,
        *,
        lane: Lane = Lane.CHANGE,
        cancellable: bool = True,
    ) -> None:
        """Runs under `progress`. An error is shown, unless it is a cancel, and then passed on."""

        def succeed(result: T) -> None:
            self.finished.disconnect(drop)
            self.progress.finish()
            on_done(result)

        def fail(error: MemlensError) -> None:
            self.finished.disconnect(drop)
            self.progress.finish()
            self.show_error("" if isinstance(error, CancelledError) else str(error))
            if on_error:
                on_error(error)

        def drop() -> None:
            job.discard()

        job = jobs.run(work, succeed, fail, owner=self, on_progress=self.progress.report, lane=lane)
        self.finished.connect(drop)
        self.progress.start(stage, job if cancellable else None)

    def reject(self) -> None:
        if self.progress.running:
            self.progress.cancel()
        else:
            super().reject()

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._order_tabs()
            self._fit()
        super().setVisible(visible)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if is_enter(event) and isinstance(focused, Button):
            focused.click()
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._scroll.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_onward(self, forward)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._fit()
        return False

    def _order_tabs(self) -> None:
        """The body comes before the buttons, whichever was built first."""
        chain = list(tab_stops(self))
        fields = [widget for widget in chain if self._content.isAncestorOf(widget)]
        buttons = [widget for widget in chain if self._buttons.isAncestorOf(widget)]
        for button in reversed(buttons if fields else []):
            QWidget.setTabOrder(fields[-1], button)

    def _set_working(self, working: bool) -> None:
        if working:
            self._focus_before_work = self.focusWidget()
            self.show_error("")
        self._content.setEnabled(not (working and self.dim_while_working))
        self._buttons.setEnabled(not working)
        self._buttons.setVisible(not working)
        if not working and self._focus_before_work in self.findChildren(QWidget):
            self._focus_before_work.setFocus()
        self._fit()

    def _fit(self) -> None:
        self.ensurePolished()
        width = max(self.width(), self._page.minimumSize().width())
        self._footer.invalidate()
        height = self._edge.height() + sum(
            part.heightForWidth(width) if part.hasHeightForWidth() else part.sizeHint().height()
            for part in (self._page, self._footer)
        )
        room = self.screen().availableGeometry()
        self.resize(QSize(width, height).boundedTo(room.size() - FRAME_ALLOWANCE))
        if height <= self.height() and self._scroll.verticalScrollBar().maximum():
            # A bar narrows the text, which can then grow enough to keep the bar there.
            self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        overhang = self.frameGeometry().bottom() - room.bottom()
        if self.isVisible() and overhang > 0:
            self.move(self.x(), self.y() - overhang)
