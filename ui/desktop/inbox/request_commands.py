"""The answers to the selected requests. Keys, the menu and buttons share these actions."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu
from shiboken6 import isValid

from app.forgetting.target import Target
from app.review.requests import RequestView, grant_requests
from app.translation import tr, trn
from app.vocabulary import Action
from ui.desktop import editors, forgetting, theme
from ui.desktop.inbox.request_list import RequestList
from ui.desktop.memory_list import Command
from ui.desktop.session import Session

_GRANTED = {
    Action.EDIT: tr("Reworded."),
    Action.RETIRE: tr("Retired. It is no longer used, but still stored."),
    Action.COMPLETE: tr("Marked as done."),
}
# A key of its own, so that working down the list does not overwrite a newer wording.
_GRANT_ANYWAY_KEY = f"Shift+{Command.APPROVE.key}"
# For the list of shortcuts.
KEYS = [
    (tr("Grant"), Command.APPROVE.key),
    (tr("Grant anyway"), _GRANT_ANYWAY_KEY),
    (tr("Decline"), Command.REJECT.key),
]


class RequestCommands(QObject):
    updated = Signal()

    def __init__(self, session: Session, view: RequestList) -> None:
        super().__init__(view)
        self._session, self._list = session, view
        self.actions: list[QAction] = []
        self.grant = self._add(tr("Grant"), "approve", Command.APPROVE.key, self._grant_fresh)
        self.grant_anyway = self._add(
            tr("Grant anyway"), "warning", _GRANT_ANYWAY_KEY, self._grant_all
        )
        self.forget = self._add(tr("Forget…"), "forget", Command.FORGET.key, self._forget)
        self.decline = self._add(tr("Decline"), "reject", Command.REJECT.key, self._decline)
        view.addActions(self.actions)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)
        view.chosen_changed.connect(self._update)
        self._update()

    def _add(self, text: str, icon: str, key: str, run: Callable[[], None]) -> QAction:
        action = QAction(theme.icon(icon), text, self)
        action.setShortcut(QKeySequence(key))
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.setShortcutVisibleInContextMenu(True)
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: run())
        self.actions.append(action)
        return action

    def _undoable(self) -> list[RequestView]:
        return [one for one in self._list.chosen() if one.action is not Action.FORGET]

    def _update(self) -> None:
        chosen, undoable = self._list.chosen(), self._undoable()
        self.grant.setEnabled(any(not one.stale for one in undoable))
        self.grant_anyway.setEnabled(any(one.stale for one in undoable))
        self.forget.setEnabled(len(chosen) > len(undoable))
        self.decline.setEnabled(bool(chosen))
        self.updated.emit()

    def _grant_fresh(self) -> None:
        self._grant([one for one in self._undoable() if not one.stale], even_if_stale=False)

    def _grant_all(self) -> None:
        self._grant(self._undoable(), even_if_stale=True)

    def _grant(self, granted: list[RequestView], *, even_if_stale: bool) -> None:
        """All that are selected are sent, so that the answer tells of those that it left."""
        vault, leaving = self._session.vault, self._list.leaving
        ids, going = [one.id for one in self._list.chosen()], {one.id for one in granted}
        several = trn("Granted {count} request.", "Granted {count} requests.", len(granted))
        message = _GRANTED[granted[0].action] if len(ids) == 1 else several
        leaving.update(going)
        self._list.take_out(going)
        self._session.change(
            lambda _: grant_requests(vault, ids, even_if_stale=even_if_stale),
            lambda _: message,
            lambda: leaving.difference_update(going),
        )

    def _forget(self) -> None:
        asked = (one.memory.id for one in self._list.chosen() if one.action is Action.FORGET)
        target = Target(memory_ids=tuple(dict.fromkeys(asked)))
        forgetting.open_forget(self._list.window(), self._session, target)

    def _decline(self) -> None:
        ids = [one.id for one in self._list.chosen()]

        def leave() -> None:
            if isValid(self):
                self._list.take_out(set(ids))

        editors.open_decline(self._list.window(), self._session, ids).accepted.connect(leave)

    def _show_menu(self, point: QPoint) -> None:
        if self._list.chosen():
            menu = QMenu(self._list)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addActions([action for action in self.actions if action.isEnabled()])
            menu.popup(self._list.viewport().mapToGlobal(point))
