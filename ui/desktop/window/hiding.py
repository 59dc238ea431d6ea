"""Hides the views when the window is idle or the owner asks, until the passphrase is typed."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget
from shiboken6 import isValid

from app.vault import Vault
from ui.desktop.jobs import Jobs
from ui.desktop.widgets.clipboard import clipboard_guard
from ui.desktop.window.actions import Act, Actions
from ui.desktop.window.curtain import Curtain
from ui.desktop.window.idleness import Idleness
from ui.desktop.window.offstage import Offstage
from ui.desktop.window.settings import Settings


class Hiding(QObject):
    """It lasts through the tray, which would otherwise be a way round it."""

    def __init__(
        self, window: QMainWindow, views: QWidget, jobs: Jobs, actions: Actions, settings: Settings
    ) -> None:
        super().__init__(window)
        self._window, self._jobs, self._actions, self._settings = window, jobs, actions, settings
        self._open: tuple[Vault, bool] | None = None
        self._focus: QWidget | None = None
        self.curtain: Curtain | None = None
        self.stage = QStackedWidget()
        self.stage.addWidget(views)
        self.offstage = Offstage(window)
        self.idleness = Idleness(self, settings.idle_minutes)
        self.idleness.came.connect(self.hide)
        actions.hide_now.triggered.connect(self.hide)
        actions.idle_times[settings.idle_minutes].setChecked(True)
        for minutes, action in actions.idle_times.items():
            action.triggered.connect(partial(self._choose, minutes))

    @property
    def hidden(self) -> bool:
        return self.curtain is not None

    def start(self, vault: Vault, *, demo: bool) -> None:
        self._open = vault, demo
        self.idleness.start()

    def stop(self) -> None:
        """Call it once the views and dialogs are gone."""
        self._open = None
        self.idleness.stop()
        self._lift()

    def hide(self) -> None:
        if self._open is None or self.curtain:
            return
        self.idleness.stop()
        self._focus = self._window.focusWidget()
        self.curtain = Curtain(self._jobs, self._open[0], demo=self._open[1])
        self.curtain.lifted.connect(self._lift)
        self.curtain.lock_requested.connect(self._actions[Act.LOCK].trigger)
        self.stage.setCurrentIndex(self.stage.addWidget(self.curtain))
        self._actions.set_hidden(True)
        self.offstage.begin([self.curtain, self._window.menuBar()])
        self.curtain.page.setFocus()
        clipboard_guard().clear()

    def _lift(self) -> None:
        curtain, self.curtain = self.curtain, None
        if curtain is None:
            return
        curtain.reset()
        self.stage.removeWidget(curtain)
        curtain.deleteLater()
        self._actions.set_hidden(False)
        focus, self._focus = self._focus, None
        if focus and isValid(focus):
            focus.setFocus()
        if dialog := self.offstage.end():
            dialog.activateWindow()
        if self._open:
            self.idleness.start()

    def _choose(self, minutes: int) -> None:
        self._settings.save_idle_minutes(minutes)
        self.idleness.minutes = minutes
        if self._open and not self.curtain:
            self.idleness.start()
