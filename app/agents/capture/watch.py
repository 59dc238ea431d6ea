"""Decides when a host reads the sessions that were noted."""

import time

from app.agents.capture.reading import read_waiting
from app.progress import Progress
from store.vault import Vault

# Lets the transcript catch up, and the brief of the session that follows go first.
_DELAY_SECONDS = 1.5
_REST_SECONDS = 60
# Longer than a waiting writer sleeps between two tries.
_PAUSE_SECONDS = 0.15


class SessionWatch:
    def __init__(self, vault: Vault, progress: Progress) -> None:
        self._vault, self._progress = vault, progress
        self._seen: int | None = None
        self._due = time.monotonic() + _DELAY_SECONDS

    def look(self) -> None:
        """Call it often: it is cheap while nothing changes."""
        with self._vault.read() as tx:
            changes = tx.activity.version().changes
        if changes != self._seen:
            self._seen, self._due = changes, min(self._due, time.monotonic() + _DELAY_SECONDS)
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _REST_SECONDS
            if read_waiting(self._vault, self._progress, _PAUSE_SECONDS).watching:
                self._due = time.monotonic() + _DELAY_SECONDS
