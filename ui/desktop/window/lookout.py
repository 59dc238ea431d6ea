"""Keeps count of what waits, also with no screen showing, and says when a notice is due."""

from datetime import timedelta
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from app.agents.registry import AgentState, list_agents
from app.review.inbox import inbox_counts
from app.review.notices import QUIET, InboxNotice, notice_due
from app.vault import Vault, Version, vault_version
from ui.desktop.jobs import Job, Jobs, Lane
from ui.desktop.window.settings import Settings

_POLL_MILLISECONDS = 2000
# With nothing changed, only a snooze or the time between notices can have run out.
_REST = timedelta(minutes=1)


class _Sight(NamedTuple):
    version: Version
    waiting: int
    active_agents: int
    notice: InboxNotice | None


def active_agents(vault: Vault) -> int:
    return sum(agent.state is AgentState.ACTIVE for agent in list_agents(vault))


class Lookout(QObject):
    counted = Signal()
    # It stays due, and comes again, until `note_given` is called.
    notice_came_due = Signal(object)

    def __init__(self, jobs: Jobs, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.waiting = self.active_agents = 0
        self._jobs, self._settings = jobs, settings
        self._vault: Vault | None = None
        self._job: Job | None = None
        self._seen: Version | None = None
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._look_if_changed)
        self._again = QTimer(self, singleShot=True)
        self._again.timeout.connect(self.look)

    def start(self, vault: Vault) -> None:
        self._vault = vault
        self._poll.start()
        self.look()

    def stop(self) -> None:
        if self._job:
            self._job.discard()
        self._vault = self._seen = self._job = None
        self._poll.stop()
        self._again.stop()
        self.waiting = self.active_agents = 0
        self.counted.emit()

    def look(self) -> None:
        self._read(unless=None)

    def note_given(self, notice: InboxNotice) -> None:
        if self._vault:
            self._settings.save_last_notice(self._vault.folder.path, notice.at)

    def _look_if_changed(self) -> None:
        # A slow read is left to end, or a flood would keep every one from ending.
        if not (self._job and self._job.wanted):
            self._read(unless=self._seen)

    def _read(self, unless: Version | None) -> None:
        if (vault := self._vault) is None:
            return
        frequency = self._settings.notice_frequency
        last = self._settings.last_notice(vault.folder.path)

        def read(_: object) -> _Sight | None:
            if (version := vault_version(vault)) == unless:
                return None
            notice = notice_due(vault, frequency, last)
            return _Sight(version, inbox_counts(vault).waiting, active_agents(vault), notice)

        if self._job:
            self._job.discard()
        # Trouble with the vault is for the screens to report.
        self._job = self._jobs.run(
            read, self._take, lambda _: self._take(None), owner=self, lane=Lane.READ, series=self
        )

    def _take(self, sight: _Sight | None) -> None:
        self._job = None
        if sight is None:
            if not self._again.isActive():
                self._look_again(_REST)
            return
        if sight.notice or sight.version != self._seen:
            self._look_again(QUIET * 1.1)
        elif not self._again.isActive():
            self._look_again(_REST)
        self._seen = sight.version
        self.waiting, self.active_agents = sight.waiting, sight.active_agents
        self.counted.emit()
        if sight.notice:
            self.notice_came_due.emit(sight.notice)

    def _look_again(self, after: timedelta) -> None:
        self._again.start(after // timedelta(milliseconds=1))
