"""Notices what other processes do to the vault, and what the passing of time does."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import expire_due
from app.beliefs.views import MemoryView, memory_views
from app.errors import MemlensError, NotFoundError
from app.translation import tr
from app.vault import Vault, Version, vault_version
from ui.desktop.forgetting.receipt_dialog import ReceiptDialog
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog

_POLL_MILLISECONDS = 1000
_MOST_SKIPPED_POLLS = 4
_CLOCK_MILLISECONDS = 10 * 60 * 1000


class Watcher(QObject):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._widget = session, parent
        self._reader = LatestOnly(session.jobs, self)
        self._checker = LatestOnly(session.jobs, self)
        self._seen: Version | None = None
        self._own_erasures = 0
        self._problem = ""
        self._polls_to_skip = 0
        self._timers = [
            QTimer(self, interval=_POLL_MILLISECONDS),
            QTimer(self, interval=_CLOCK_MILLISECONDS),
        ]
        for timer, act in zip(
            self._timers, (self.poll_when_caught_up, self.follow_clock), strict=True
        ):
            timer.timeout.connect(act)
            timer.start()
        session.erased.connect(self._note_own_erasure)
        session.erased.connect(self._check_spared)
        self.poll()

    def stop(self) -> None:
        for timer in self._timers:
            timer.stop()

    def poll(self) -> None:
        # A change of ours reports itself when it ends, and is not to be taken for another's.
        if self._seen is None or not self._session.jobs.changing:
            vault = self._session.vault
            self._reader.run(lambda _: vault_version(vault), self._compare, self._tell_once)

    def follow_clock(self) -> None:
        """End dates pass, snoozes run out, and today becomes yesterday."""
        session = self._session
        session.jobs.run(
            lambda _: expire_due(session.vault),
            lambda _: session.changed.emit(),
            self._tell_once,
            owner=self,
        )

    def poll_when_caught_up(self) -> None:
        """Under a flood, each reload would otherwise be thrown away for the next."""
        if self._polls_to_skip and not self._session.jobs.idle:
            self._polls_to_skip -= 1
        else:
            self._polls_to_skip = 0
            self.poll()

    def _note_own_erasure(self) -> None:
        self._reader.discard()
        self._own_erasures += 1

    def _compare(self, version: Version) -> None:
        seen, self._problem = self._seen, ""
        if seen and self._session.jobs.changing:
            return
        self._seen = version
        if seen and version.generation > seen.generation + self._own_erasures:
            exposed = self._exposed_dialogs()
            self._session.report_erasure()
            self._close(exposed)
        elif seen and version != seen:
            self._polls_to_skip = _MOST_SKIPPED_POLLS
            self._session.changed.emit()
        self._own_erasures = 0

    def _tell_once(self, error: MemlensError) -> None:
        if str(error) != self._problem:
            self._problem = str(error)
            self._session.announced.emit(self._problem, None)

    def _exposed_dialogs(self) -> list[QDialog]:
        """A receipt holds no text of the owner's."""
        return [
            dialog
            for dialog in self._widget.window().findChildren(Dialog)
            if dialog.isVisible()
            and dialog not in self._session.spared
            and not isinstance(dialog, ReceiptDialog)
        ]

    def _check_spared(self) -> None:
        spared, vault = dict(self._session.spared), self._session.vault
        if spared:
            self._checker.run(
                lambda _: [one for one, about in spared.items() if not _survives(vault, about)],
                self._close,
            )

    def _close(self, dialogs: list[QDialog]) -> None:
        for dialog in filter(isValid, dialogs):
            dialog.done(0)
        if dialogs:
            message = tr(
                "Something was forgotten elsewhere, so what might still show it was closed."
            )
            self._session.announced.emit(message, None)


def _survives(vault: Vault, subject: MemoryView | str | None) -> bool:
    if isinstance(subject, MemoryView):
        # Forgetting something else may have blanked a part of it.
        now = memory_views(vault, [subject.id])
        return [one.as_proposal() for one in now] == [subject.as_proposal()]
    try:
        return subject is None or bool(find_entity(vault, subject))
    except NotFoundError:
        return False
