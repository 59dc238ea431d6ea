"""Opens, locks and lets go of a vault, and shows whichever page fits."""

import gc
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QMenu, QStackedWidget

from app.demo import demo_vault
from app.errors import CancelledError, MemlensError
from app.progress import Progress
from app.vault import Vault, lock_vault
from ui.desktop import theme
from ui.desktop.entrance import Entrance
from ui.desktop.jobs import Jobs
from ui.desktop.widgets import FRAME_ALLOWANCE, Toast
from ui.desktop.window.actions import Act, Actions
from ui.desktop.window.demo import DemoPreparation
from ui.desktop.window.help import open_about, open_shortcuts
from ui.desktop.window.settings import Settings
from ui.desktop.window.workspace import Workspace

_FIRST_SIZE = QSize(1360, 820)


class MainWindow(QMainWindow):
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
        self.jobs = Jobs(self)
        self.workspace: Workspace | None = None
        self.acts = Actions(self)
        self.pages = QStackedWidget()
        self.entrance = Entrance(self.jobs, vault_path, self)
        self.demo_preparation = DemoPreparation()
        self.pages.addWidget(self.entrance)
        self.pages.addWidget(self.demo_preparation)
        self.toast = Toast(self.pages)
        self._close_again = QTimer(self, singleShot=True, interval=100)

        self.setWindowTitle("Memlens")
        self.setCentralWidget(self.pages)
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
        panel.start("Starting", job)

    def lock(self) -> None:
        if self.workspace is None:
            return
        self._shut_workspace()
        # In the lane of changes, so that one which could not be stopped ends first.
        held, self._held = self._held, ExitStack()
        self.jobs.run(lambda _: held.close(), lambda _: gc.collect(), owner=self)
        self.pages.setCurrentWidget(self.entrance)
        self.entrance.reset()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:
            # A dialog takes every key from the window, but locking must not have to wait for it.
            for dialog in self.findChildren(QDialog):
                dialog.addAction(self.acts[Act.LOCK])
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.demo_preparation.progress.cancel()
        if self.jobs.changing:
            event.ignore()
            self.toast.show_message("Memlens will close as soon as the work in hand has ended.")
            self._close_again.start()
            return
        self._settings.save_geometry(self)
        self._shut_workspace()
        self.hide()
        self.jobs.discard_all()
        self.jobs.wait()
        self._held.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.workspace and _dropped_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if self.workspace and (path := _dropped_file(event.mimeData())):
            event.acceptProposedAction()
            self.workspace.start_import(path)

    def _connect(self) -> None:
        self.jobs.failed.connect(self.toast.show_message)
        self.entrance.opened.connect(self._enter)
        self.entrance.demo_requested.connect(self.start_demo)
        self._close_again.timeout.connect(self.close)
        self.acts[Act.LOCK].triggered.connect(self.lock)
        self.acts[Act.QUIT].triggered.connect(self.close)
        self.acts[Act.SHORTCUTS].triggered.connect(lambda: open_shortcuts(self))
        self.acts[Act.ABOUT].triggered.connect(lambda: open_about(self, self._vault_path()))
        for mode, action in self.acts.appearances.items():
            action.triggered.connect(partial(self._choose_appearance, mode))

    def _vault_path(self) -> Path:
        workspace = self.workspace
        return workspace.session.vault.folder.path if workspace else self.entrance.vault_path

    def _choose_appearance(self, mode: theme.Mode) -> None:
        self._settings.save_appearance(mode)
        self._set_appearance(mode)

    def _set_appearance(self, mode: theme.Mode) -> None:
        self.acts.appearances[mode].setChecked(True)
        self._theme.set_mode(mode)

    def _enter(self, vault: Vault, wants_to_import: bool) -> None:
        workspace = self._open(vault, demo=False)
        if wants_to_import:
            workspace.start_import()

    def _open(self, vault: Vault, *, demo: bool) -> Workspace:
        self._held.callback(lock_vault, vault)
        workspace = Workspace(vault, self.jobs, self.acts, self._settings, self.toast, demo=demo)
        self.workspace = workspace
        self.pages.addWidget(workspace)
        self.pages.setCurrentWidget(workspace)
        workspace.page.setFocus()
        return workspace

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


def _dropped_file(data: QMimeData) -> Path | None:
    urls = data.urls()
    return Path(urls[0].toLocalFile()) if len(urls) == 1 and urls[0].isLocalFile() else None
