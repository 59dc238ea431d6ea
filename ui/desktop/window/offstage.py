"""Keeps dialogs, menus and tooltips off the screen, while the dialogs stay open and at work."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMenu, QToolTip, QWidget
from shiboken6 import isValid

_UNSEEN = Qt.WidgetAttribute.WA_DontShowOnScreen


class _Kept(NamedTuple):
    modality: Qt.WindowModality
    # None for one that opened meanwhile.
    position: QPoint | None


class Offstage(QObject):
    """A dialog still counts as visible, so that an erasure finds and closes it as usual."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._kept: dict[QDialog, _Kept] = {}
        self._choosers: list[QFileDialog] = []
        self._harmless: list[QWidget] = []
        self._letting_through = False

    def begin(self, harmless: list[QWidget]) -> None:
        """The `harmless` widgets may still show their menus and tooltips."""
        self._harmless = harmless
        QToolTip.hideText()
        for widget in QApplication.topLevelWidgets():
            if widget.windowType() in (Qt.WindowType.Popup, Qt.WindowType.ToolTip):
                widget.close()
        showing = [one for one in self._window.findChildren(QDialog) if one.isVisible()]
        for dialog in showing:
            if isinstance(dialog, QFileDialog):
                self._put_away(dialog)
            else:
                position = dialog.pos()
                dialog.hide()
                self._keep(dialog, position)
                dialog.show()
        _application().installEventFilter(self)

    def end(self) -> QDialog | None:
        """Returns the dialog that is now on top."""
        _application().removeEventFilter(self)
        kept, choosers, top = self._kept, self._choosers, None
        self._kept, self._choosers, self._harmless = {}, [], []
        for dialog, (modality, position) in kept.items():
            if isValid(dialog) and dialog.isVisible():
                dialog.hide()
                dialog.setAttribute(_UNSEEN, False)
                dialog.setWindowModality(modality)
                if position is not None:
                    dialog.move(position)
                (top := dialog).show()
        for chooser in filter(isValid, choosers):
            chooser.setAttribute(_UNSEEN, False)
            (top := chooser).show()
        return top

    @contextmanager
    def letting_through(self) -> Iterator[None]:
        """For a dialog that says nothing of the vault."""
        self._letting_through = True
        try:
            yield
        finally:
            self._letting_through = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Qt sends this just before it puts a window on the screen.
        if event.type() != QEvent.Type.Show or event.spontaneous() or self._letting_through:
            return False
        if isinstance(watched, QWidget) and watched.isWindow() and self._may_tell(watched):
            if isinstance(watched, QDialog) and not isinstance(watched, QFileDialog):
                self._keep(watched, None)
            else:
                watched.setAttribute(_UNSEEN)
                QTimer.singleShot(0, watched, partial(self._dismiss, watched))
        return False

    def _may_tell(self, widget: QWidget) -> bool:
        parent = widget.parentWidget()
        if widget is self._window or widget.windowType() == Qt.WindowType.ToolTip:
            # Only what is on the screen can be pointed at for a tooltip.
            return False
        if isinstance(widget, QMenu) and parent:
            # The window's own menus are the tray's, and the bar's, which are cut down meanwhile.
            return parent is not self._window and not any(
                one is parent or one.isAncestorOf(parent) for one in self._harmless
            )
        return parent is None or widget in self._window.findChildren(QWidget)

    def _keep(self, dialog: QDialog, position: QPoint | None) -> None:
        self._kept.setdefault(dialog, _Kept(dialog.windowModality(), position))
        dialog.setWindowModality(Qt.WindowModality.NonModal)
        dialog.setAttribute(_UNSEEN)

    def _dismiss(self, widget: QWidget) -> None:
        if isinstance(widget, QFileDialog):
            self._put_away(widget)
        else:
            widget.close()
            widget.setAttribute(_UNSEEN, False)

    def _put_away(self, chooser: QFileDialog) -> None:
        """The system may draw it, and then only hiding takes it off the screen."""
        chooser.hide()
        self._choosers.append(chooser)
        chooser.finished.connect(lambda: self._drop(chooser))

    def _drop(self, chooser: QFileDialog) -> None:
        self._choosers = [one for one in self._choosers if one is not chooser]


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application
