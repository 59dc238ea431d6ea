"""What goes on beside the screens: answering agents, backups, the tray, and the inbox's notice."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from app.review.notices import Frequency, InboxNotice
from app.translation import tr
from app.vault import Vault
from ui.desktop.backups.automatic import AutomaticBackups
from ui.desktop.jobs import Jobs
from ui.desktop.widgets import Toast
from ui.desktop.window.actions import Actions
from ui.desktop.window.bell import Bell
from ui.desktop.window.hosting import Hosting
from ui.desktop.window.leaving import LOCKED_IN_TRAY, STILL_IN_TRAY
from ui.desktop.window.lookout import Lookout
from ui.desktop.window.settings import Settings
from ui.desktop.window.tray import Tray, tray_available


class Presence(QObject):
    """Only ever for the owner's own vault, never the demo's."""

    open_requested = Signal()
    inbox_requested = Signal()
    lock_requested = Signal()

    def __init__(
        self,
        window: QWidget,
        jobs: Jobs,
        actions: Actions,
        settings: Settings,
        toast: Toast,
        shows_inbox: Callable[[], bool],
    ) -> None:
        super().__init__(window)
        self._window, self._settings, self._toast = window, settings, toast
        self._shows_inbox = shows_inbox
        self._unlocked = False
        self.in_tray = False
        self.hosting = Hosting(jobs, self)
        self.lookout = Lookout(jobs, settings, self)
        self.backups = AutomaticBackups.of(jobs)
        self.tray = Tray(window)
        self._bell = Bell(self)
        self.hosting.state_changed.connect(self._describe)
        self.hosting.failed.connect(self._report_failure)
        self.backups.failed.connect(self._report_failure)
        self.lookout.counted.connect(self._describe)
        self.lookout.notice_came_due.connect(self._give)
        self.tray.open_requested.connect(self.open_requested)
        self.tray.inbox_requested.connect(self.inbox_requested)
        self.tray.quit_action.triggered.connect(window.close)
        self.tray.lock_action.triggered.connect(self.lock_requested)
        self.hosting.lock_requested.connect(self.lock_requested)
        self._bell.rung.connect(self.open_requested)
        actions.frequencies[settings.notice_frequency].setChecked(True)
        for frequency, action in actions.frequencies.items():
            action.triggered.connect(partial(self._choose_frequency, frequency))
        self._describe()

    @property
    def can_stay_in_tray(self) -> bool:
        needed = self.lookout.active_agents or self.hosting.connected_agents
        return bool(needed) and tray_available()

    def start(self, vault: Vault) -> None:
        self._unlocked = True
        self.hosting.start(vault)
        self.lookout.start(vault)
        self.backups.start(vault)
        self._place_icon()

    def stop(self) -> None:
        self._unlocked = False
        self.hosting.stop()
        self.lookout.stop()
        self.backups.stop()
        self._place_icon()

    def enter_tray(self, vault_path: Path) -> None:
        self.in_tray = True
        self._bell.listen(vault_path)
        self._place_icon()

    def leave_tray(self) -> None:
        self.in_tray = False
        self._bell.stop()
        self._place_icon()

    def explain_tray_once(self) -> None:
        if not self._settings.tray_explained and self.tray.tell(STILL_IN_TRAY):
            self._settings.save_tray_explained()

    def tell_still_locked(self) -> None:
        if self.in_tray:
            self.tray.tell(LOCKED_IN_TRAY)

    def _choose_frequency(self, frequency: Frequency) -> None:
        self._settings.save_notice_frequency(frequency)
        self.lookout.look()

    def _place_icon(self) -> None:
        self.tray.want(self._unlocked or self.in_tray, relied_on=self.in_tray)

    def _describe(self) -> None:
        waiting = self.lookout.waiting
        self.tray.show_state(self.hosting.state, unlocked=self._unlocked, waiting=waiting)

    def _report_failure(self, message: str) -> None:
        if not (self.in_tray and self.tray.tell(message)):
            self._toast.show_message(message)

    def _give(self, notice: InboxNotice) -> None:
        if self._shows_inbox():
            if not (self._window.isActiveWindow() or self.tray.tell(notice.text, about_inbox=True)):
                QApplication.alert(self._window)
        elif not self.tray.tell(notice.text, about_inbox=True):
            # It would go unseen, or take away an Undo, and so waits for its next turn.
            if self.in_tray or not self._toast.isHidden():
                return
            self._toast.show_message(notice.text, self.inbox_requested.emit, tr("Open the inbox"))
            QApplication.alert(self._window)
        self.lookout.note_given(notice)
