"""Answers agents for as long as the window's vault is unlocked."""

import threading
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from app.agents.link.host import Host
from app.errors import MemlensError
from app.translation import tr
from app.vault import Vault
from app.wording import counted
from ui.desktop.jobs import Jobs, Lane
from ui.desktop.threads import mailbox

_POLL_MILLISECONDS = 1000


class Hosting(QObject):
    state_changed = Signal()
    # By `memlens lock`. Agents are no longer answered by then.
    lock_requested = Signal()
    failed = Signal(str)

    def __init__(self, jobs: Jobs, parent: QObject) -> None:
        super().__init__(parent)
        self.state = tr("Locked")
        self._jobs = jobs
        self._host: Host | None = None
        self._stopped = threading.Event()
        # What to say while this window is not the host.
        self._otherwise = ""
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self.look)

    @property
    def connected_agents(self) -> int:
        return self._host.connected_agents() if self._host else 0

    def start(self, vault: Vault) -> None:
        stopped = self._stopped = threading.Event()
        host = self._host = Host(vault, partial(mailbox().post, partial(self._pass_on, stopped)))
        self._otherwise = tr("Unlocked")
        self._jobs.run(
            lambda _: host.start(), self._stand_by, self._report, owner=self, lane=Lane.READ
        )
        self._poll.start()
        self.look()

    def stop(self) -> None:
        """Not in a job: no answer may go out while one waits for its turn."""
        host, self._host = self._host, None
        if host:
            host.stop()
        self._stopped.set()
        self._poll.stop()
        self.look()

    def look(self) -> None:
        if self._host is None:
            state = tr("Locked")
        elif not self._host.hosting:
            state = self._otherwise
        elif agents := self.connected_agents:
            state = tr("Unlocked, {agents} connected", agents=counted(agents, "agent"))
        else:
            state = tr("Unlocked, no agents connected right now")
        if state != self.state:
            self.state = state
            self.state_changed.emit()

    def _stand_by(self, hosting: bool) -> None:
        if not hosting:
            self._otherwise = tr("Unlocked, another Memlens answers agents")
        self.look()

    def _report(self, error: MemlensError) -> None:
        self._otherwise = tr("Unlocked, but agents cannot reach it")
        self.look()
        self.failed.emit(
            tr("Agents cannot reach the vault, so their proposals are queued. {error}", error=error)
        )

    def _pass_on(self, stopped: threading.Event) -> None:
        """Not a request that was meant for an earlier unlocking."""
        if isValid(self) and not stopped.is_set():
            self.lock_requested.emit()
