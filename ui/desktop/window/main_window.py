"""Opens, locks and lets go of a vault, and shows whichever page fits."""

import gc
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu, QStackedWidget

from app.demo import demo_vault
from app.errors import CancelledError, MemlensError
from app.progress import Progress
from app.translation import tr
from app.vault import Vault, lock_vault
from ui.desktop import theme
from ui.desktop.entrance import Entrance
from ui.desktop.exchange import open_import
from ui.desktop.exchange.dropping import DropVeil, take_drop
from ui.desktop.jobs import Jobs
from ui.desktop.settings import MeaningSwitch
from ui.desktop.sidebar import Place, Screen
from ui.desktop.widgets import FRAME_ALLOWANCE, Toast
from ui.desktop.widgets.clipboard import clipboard_guard
from ui.desktop.widgets.tabbing import tab_onward
from ui.desktop.window.actions import Act, Actions
from ui.desktop.window.clipboard_notices import ClipboardNotices
from ui.desktop.window.demo import DemoPreparation
from ui.desktop.window.help import Help
from ui.desktop.window.hiding import Hiding
from ui.desktop.window.leaving import ask_before_quitting, closed_by_hand
from ui.desktop.window.presence import Presence
from ui.desktop.window.settings import Settings
from ui.desktop.window.workspace import Workspace

_FIRST_SIZE = QSize(1360, 820)


class MainWindow(QMainWindow):
    """`close` quits. Only the owner's own closing of the window may lead to the tray instead."""

    ended = Signal()

    def __init__(
        self, vault_path: Path, *, passphrase: str | None = None, demo: bool = False
    ) -> None:
        super().__init__()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._theme = theme.install(application)
        self._settings = Settings()
        # Whatever must be let go of when the open vault is locked.
        self._held = ExitStack()
        self._vault: Vault | None = None
        self._ended = False
        self.jobs = Jobs(self)
        self.meaning = MeaningSwitch.of(self.jobs)
        # None also in the tray, where the vault is open and none of it is kept in a view.
        self.workspace: Workspace | None = None
        self.acts = Actions(self)
        self.pages = QStackedWidget()
        self.entrance = Entrance(self.jobs, vault_path, self)
        self.demo_preparation = DemoPreparation()
        self.pages.addWidget(self.entrance)
        self.pages.addWidget(self.demo_preparation)
        self.toast = Toast(self.pages)
        self.veil = DropVeil(self.pages)
        self.hiding = Hiding(self, self.pages, self.jobs, self.acts, self._settings)
        self._clipboard_notices = ClipboardNotices(self.toast)
        self.presence = Presence(
            self, self.jobs, self.acts, self._settings, self.toast, self._shows_inbox
        )
        self.help = Help(self, self.jobs, self.acts, self._screen, self._vault_path)
        self._close_again = QTimer(self, singleShot=True, interval=100)
        self._dismiss_again = QTimer(self, singleShot=True, interval=100)

        self.setWindowTitle("Memlens")
        self.setCentralWidget(self.hiding.stage)
        self.setAcceptDrops(True)
        self.setMinimumSize(990, 560)
        if not self._settings.restore_geometry(self):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - FRAME_ALLOWANCE))
        self._connect()
        self._set_appearance(self._settings.appearance)
        if demo:
            self.start_demo()
        elif passphrase is not None:
            self.entrance.unlock_with(passphrase)
        else:
            self.entrance.unlock_from_keychain()

    def start_in_tray(self) -> None:
        """Instead of `show`."""
        if self.entrance.has_vault:
            self.presence.enter_tray(self.entrance.vault_path)
            if not self.entrance.page.progress.running:
                self.presence.tell_still_locked()
        else:
            self.show()

    def bring_out(self) -> None:
        self._leave_tray()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def start_demo(self) -> None:
        held, panel = self._held, self.demo_preparation.progress

        def build(progress: Progress) -> Vault:
            return held.enter_context(demo_vault(progress))

        def show(vault: Vault) -> None:
            panel.finish()
            self._open(vault, demo=True)

        def go_back(error: MemlensError) -> None:
            panel.finish()
            self.pages.setCurrentWidget(self.entrance)
            if not isinstance(error, CancelledError):
                self.toast.show_message(str(error))

        self.pages.setCurrentWidget(self.demo_preparation)
        job = self.jobs.run(build, show, go_back, owner=self, on_progress=panel.report)
        panel.start(tr("Starting"), job)

    def lock(self) -> None:
        if self._vault is None:
            return
        self._let_go()
        # In the lane of changes, so that one which could not be stopped ends first.
        held, self._held = self._held, ExitStack()
        self.jobs.run(lambda _: held.close(), lambda _: gc.collect(), owner=self)
        self.pages.setCurrentWidget(self.entrance)
        self.entrance.reset()

    def _lock_for(self, work: Callable[[Entrance], object]) -> None:
        self.lock()
        self._when_closed(work)

    def _when_closed(self, work: Callable[[Entrance], object]) -> None:
        """Work that was dropped keeps the vault's files open until it has ended."""
        if self._vault or self._ended:
            return
        if self.jobs.idle:
            work(self.entrance)
        else:
            QTimer.singleShot(20, self, partial(self._when_closed, work))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:
            # A dialog takes every key from the window, but locking and help must not wait for it.
            for dialog in self.findChildren(QDialog):
                dialog.addActions([self.acts[Act.LOCK], self.acts.hide_now, self.acts[Act.MANUAL]])
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_onward(self, forward)

    def showEvent(self, event: QShowEvent) -> None:
        self.hiding.idleness.check()
        self.hiding.idleness.watch(self.windowHandle())

    def closeEvent(self, event: QCloseEvent) -> None:
        if closed_by_hand(event) and self._stay_for_agents():
            event.ignore()
            return
        self.demo_preparation.progress.cancel()
        self.entrance.page.progress.cancel()
        if self._wait_for_work(self._close_again):
            event.ignore()
            return
        if self.isVisible():
            self._settings.save_geometry(self)
        self._ended = True
        self._let_go()
        self.presence.leave_tray()
        self.hide()
        self.jobs.wait()
        self.help.close_manual()
        self._held.close()
        self.ended.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.workspace and not self.hiding.hidden and take_drop(event):
            self.veil.cover()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.veil.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self.veil.hide()
        if self.workspace and not self.hiding.hidden and (brought := take_drop(event)):
            open_import(self, self.workspace.session).bring(brought)

    def _connect(self) -> None:
        self.jobs.failed.connect(self.toast.show_message)
        self.entrance.opened.connect(self._enter)
        self.entrance.demo_requested.connect(self.start_demo)
        self._close_again.timeout.connect(self.close)
        self._dismiss_again.timeout.connect(self._go_to_tray)
        presence = self.presence
        self.entrance.stayed_locked.connect(presence.tell_still_locked)
        presence.open_requested.connect(self.bring_out)
        presence.inbox_requested.connect(self._open_inbox)
        presence.lock_requested.connect(self.lock)
        presence.hosting.state_changed.connect(self._show_state)
        presence.hosting.lock_requested.connect(self.entrance.note_locked_elsewhere)
        presence.tray.lost.connect(self._minimise)
        self.acts[Act.LOCK].triggered.connect(self.lock)
        self.acts[Act.QUIT].triggered.connect(self.close)
        for mode, action in self.acts.appearances.items():
            action.triggered.connect(partial(self._choose_appearance, mode))

    def _vault_path(self) -> Path:
        return self._vault.folder.path if self._vault else self.entrance.vault_path

    def _stay_for_agents(self) -> bool:
        if self.presence.can_stay_in_tray:
            self._go_to_tray()
        elif agents := self.presence.hosting.connected_agents:
            with self.hiding.offstage.letting_through():
                ask_before_quitting(self, agents, self._close_again.start)
        else:
            return False
        return True

    def _wait_for_work(self, again: QTimer) -> bool:
        if self.jobs.changing:
            self.toast.show_message(tr("Memlens will close as soon as the work in hand has ended."))
            again.start()
        return self.jobs.changing

    def _go_to_tray(self) -> None:
        if self._wait_for_work(self._dismiss_again):
            return
        self._settings.save_geometry(self)
        self._shut_workspace()
        self.hide()
        self.presence.enter_tray(self._vault_path())
        self.presence.explain_tray_once()

    def _leave_tray(self) -> None:
        self.presence.leave_tray()
        if self._vault and not self.workspace:
            self._show_workspace(self._vault, demo=False)

    def _minimise(self) -> None:
        self._leave_tray()
        self.showMinimized()

    def _screen(self) -> Screen | None:
        return self.workspace.place.screen if self.workspace and self.workspace.place else None

    def _shows_inbox(self) -> bool:
        place = self.workspace.place if self.workspace and not self.hiding.hidden else None
        return place == Place(Screen.INBOX)

    def _open_inbox(self) -> None:
        self.bring_out()
        if self.workspace and not self.hiding.hidden:
            self.workspace.go(Place(Screen.INBOX))

    def _show_state(self) -> None:
        if self.workspace and not self.workspace.session.demo:
            self.workspace.sidebar.show_state(self.presence.hosting.state)

    def _choose_appearance(self, mode: theme.Mode) -> None:
        self._settings.save_appearance(mode)
        self._set_appearance(mode)

    def _set_appearance(self, mode: theme.Mode) -> None:
        self.acts.appearances[mode].setChecked(True)
        self._theme.set_mode(mode)

    def _enter(self, vault: Vault, wants_to_import: bool) -> None:
        self._open(vault, demo=False)
        if self.workspace and wants_to_import:
            self.workspace.start_import()

    def _open(self, vault: Vault, *, demo: bool) -> None:
        self._held.callback(lock_vault, vault)
        self._vault = vault
        self.hiding.start(vault, demo=demo)
        self._held.callback(self.meaning.start(vault).wait)
        if not demo:
            self.presence.start(vault)
        if not self.presence.in_tray:
            self._show_workspace(vault, demo=demo)

    def _let_go(self) -> None:
        """Agents first, so that none is answered from here on."""
        self.presence.stop()
        self.meaning.stop()
        self._dismiss_again.stop()
        self._shut_workspace()
        self.hiding.stop()
        clipboard_guard().clear()
        self.jobs.discard_all()
        self._vault = None

    def _show_workspace(self, vault: Vault, *, demo: bool) -> None:
        workspace = Workspace(vault, self.jobs, self.acts, self._settings, self.toast, demo=demo)
        self.workspace = workspace
        self.pages.addWidget(workspace)
        self.pages.setCurrentWidget(workspace)
        (self.hiding.curtain.page if self.hiding.curtain else workspace.page).setFocus()
        workspace.session.changed.connect(self.presence.lookout.look)
        workspace.session.closing_requested.connect(self._lock_for)
        self._show_state()
        self.entrance.hand_over(workspace.session)

    def _shut_workspace(self) -> None:
        workspace, self.workspace = self.workspace, None
        if workspace is None:
            return
        for menu in self.findChildren(QMenu):
            menu.close()
        for dialog in reversed(self.findChildren(QDialog)):
            dialog.done(0)
            dialog.deleteLater()
        workspace.shut()
        self.pages.removeWidget(workspace)
        if self.hiding.curtain:
            self.hiding.curtain.reset()
