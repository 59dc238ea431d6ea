"""The Help menu, and which part of the manual belongs to which screen."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from app import manual
from ui.desktop.jobs import Jobs, Lane
from ui.desktop.manual import ManualWindow
from ui.desktop.sidebar import Screen
from ui.desktop.window.about import open_about as open_about
from ui.desktop.window.actions import Act, Actions
from ui.desktop.window.shortcuts import open_shortcuts as open_shortcuts

FIRST_PAGE = "docs/guide.md"
PAGES = {
    Screen.INBOX: "docs/guide.md#clear-the-inbox",
    Screen.LOOK: "docs/memory.md#settle-what-needs-a-look",
    Screen.MEMORIES: "docs/guide.md#find-a-memory",
    Screen.MAP: "docs/guide.md#find-a-memory",
    Screen.CONVERSATIONS: "docs/memory.md#from-conversations",
    Screen.ENTITY: "docs/guide.md#correct-a-memory",
    Screen.DIRECTORY: "docs/guide.md#find-a-memory",
    Screen.SOURCES: "docs/importing.md",
    Screen.SOURCE: "docs/importing.md#keep-up-with-a-source",
    Screen.RECEIPTS: "docs/forgetting.md#read-the-receipt",
    Screen.AGENTS: "docs/agents.md",
    Screen.RULES: "docs/memory.md",
    Screen.PRIVACY: "docs/forgetting.md#audit-the-vault",
    Screen.ACTIVITY: "docs/reference/audit.md#the-activity-log",
    Screen.BACKUPS: "docs/security.md#backups-and-repairs",
}


class Help(QObject):
    def __init__(
        self,
        window: QWidget,
        jobs: Jobs,
        actions: Actions,
        screen: Callable[[], Screen | None],
        vault_path: Callable[[], Path],
    ) -> None:
        super().__init__(window)
        self._jobs, self._screen = jobs, screen
        self.manual: ManualWindow | None = None
        actions[Act.MANUAL].triggered.connect(self._read_manual)
        actions[Act.SHORTCUTS].triggered.connect(lambda: open_shortcuts(window))
        actions[Act.ABOUT].triggered.connect(lambda: open_about(window, vault_path(), jobs))

    def close_manual(self) -> None:
        window, self.manual = self.manual, None
        if window:
            window.close()
            window.deleteLater()

    def _read_manual(self) -> None:
        screen = self._screen()
        path, _, anchor = (PAGES.get(screen, FIRST_PAGE) if screen else FIRST_PAGE).partition("#")
        self._jobs.run(
            lambda _: (manual.contents(), manual.page(path)),
            lambda _: self._show_manual(path, anchor),
            owner=self,
            lane=Lane.READ,
        )

    def _show_manual(self, path: str, anchor: str) -> None:
        self.manual = self.manual or ManualWindow(self._jobs)
        self.manual.open_page(path, anchor)
