"""Notices what other processes do to a vault that this window has locked."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from app.standing import Fate, Standing, standing_of
from app.translation import tr
from ui.desktop.jobs import Jobs, LatestOnly

_POLL_MILLISECONDS = 1000
_ELSEWHERE = tr("That was done outside this window.")

LOCKED = (tr("Locked from outside this window"), tr("A command or another window asked for that."))
NEWS = {
    Fate.CREATED: (tr("There is now a vault here"), _ELSEWHERE),
    Fate.RESTORED: (tr("This vault was restored from a backup"), _ELSEWHERE),
    Fate.NEW_KEY: (tr("This vault’s database key was replaced"), _ELSEWHERE),
    Fate.GONE: (tr("The vault was destroyed or moved"), _ELSEWHERE),
}


class FolderWatch(QObject):
    noticed = Signal(object)

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self._reader = LatestOnly(jobs, self)
        self._watched: tuple[Path, Standing] | None = None
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self.look)

    def start(self, path: Path, *, shown_as_vault: bool) -> None:
        """Not in a job: whoever waited for this window to lock is about to begin."""
        self._reader.discard()
        # It may have changed already since the page was chosen.
        self._watched = (path, replace(standing_of(path), has_vault=shown_as_vault))
        self._poll.start()

    def stop(self) -> None:
        self._reader.discard()
        self._watched = None
        self._poll.stop()

    def look(self) -> None:
        if not self._watched:
            return
        path, before = self._watched

        def compare(now: Standing) -> None:
            if fate := now.fate_since(before):
                self._watched = (path, now)
                self.noticed.emit(fate)

        self._reader.run(lambda _: standing_of(path), compare)
