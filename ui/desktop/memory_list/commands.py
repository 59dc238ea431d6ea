"""What can be done to the selected memories. Keys, menus and buttons share these actions."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QWidget
from shiboken6 import isValid

from app.beliefs import lifecycle
from app.beliefs.change import Done
from app.forgetting.target import Target
from app.progress import Progress
from app.review import inbox
from app.review.inbox import InboxTab
from app.vault import Vault
from app.vocabulary import Action, Status
from app.wording import memories
from ui.desktop import editors, forgetting, theme
from ui.desktop.memory_list.view import MemoryList
from ui.desktop.session import Session

UseCase = Callable[[Vault, Sequence[str], Progress], Done]

SNOOZES = {1: "a day", 3: "three days", 7: "a week", 30: "a month", 91: "three months"}
_MOST_ROWS_EXAMINED = 100
# A larger change takes a while and may be cancelled, so its rows stay until it has ended.
_MOST_TAKEN_OUT_EARLY = 500


class Command(Enum):
    """Text, icon, key, and the action whose statuses it applies to."""

    APPROVE = ("Approve", "approve", "A", Action.APPROVE)
    EDIT = ("Edit", "edit", "E", None)
    KEEP_BOTH = ("Keep both", "copy", "B", Action.APPROVE)
    REJECT = ("Reject", "reject", "R", Action.REJECT)
    SNOOZE = ("Later", "snooze", "S", Action.SNOOZE)
    WAKE = ("Review now", "inbox", "W", Action.WAKE)
    CONFIRM = ("Still true", "approve", "T", Action.CONFIRM)
    RETIRE = ("Retire", "retire", "Del", Action.RETIRE)
    REINSTATE = ("Reinstate", "reinstate", "I", Action.REINSTATE)
    FORGET = ("Forget…", "forget", "Shift+Del", None)

    def __init__(self, text: str, icon: str, key: str, action: Action | None) -> None:
        self.text, self.icon, self.key, self.action = text, icon, key, action


# The use case, then what is said of one memory and of several.
_DIRECT: dict[Command, tuple[UseCase, str, str]] = {
    Command.APPROVE: (inbox.approve, "Approved.", "Approved {}."),
    Command.KEEP_BOTH: (
        partial(inbox.approve, keep_both=True),
        "Approved. The earlier memory stays as it is.",
        "Approved {}. The earlier ones stay as they are.",
    ),
    Command.WAKE: (inbox.wake, "Moved back to review.", "Moved {} back to review."),
    Command.CONFIRM: (lifecycle.confirm, "Marked as still true.", "Marked {} as still true."),
    Command.RETIRE: (
        lifecycle.retire,
        "Retired. It is no longer used, but still stored.",
        "Retired {}. They are no longer used, but still stored.",
    ),
    Command.REINSTATE: (lifecycle.reinstate, "Reinstated.", "Reinstated {}."),
}
_PUT_BACK = (lifecycle.reinstate, "Put back for review.", "Put {} back for review.")


class MemoryCommands(QObject):
    updated = Signal()

    def __init__(self, session: Session, view: MemoryList) -> None:
        super().__init__(view)
        self._session, self._list = session, view
        self._status: Status | None = None
        self._tab: InboxTab | None = None
        self._under_way: set[str] = set()
        self.actions = {command: self._make_action(command) for command in Command}
        self.snooze_menu = QMenu("Snooze for…", view)
        for days, length in SNOOZES.items():
            entry = self.snooze_menu.addAction(length.capitalize())
            entry.triggered.connect(partial(self.snooze, days))
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)
        view.chosen_changed.connect(self._update)
        self.listen_in(view)
        self._update()

    def listen_in(self, widget: QWidget) -> None:
        """The keys work while the focus is within this widget."""
        widget.addActions(list(self.actions.values()))

    def set_scope(self, status: Status | None, tab: InboxTab | None = None) -> None:
        """`status` is that of every row, if they have one in common."""
        self._status, self._tab = status, tab
        self._list.painter.status = status
        self._update()

    def fill(self, menu: QMenu, *, only_enabled: bool) -> None:
        for command, action in self.actions.items():
            if command is Command.FORGET:
                menu.addSeparator()
            if action.isEnabled() or not only_enabled:
                menu.addAction(action)
                if command is Command.SNOOZE:
                    menu.addMenu(self.snooze_menu)

    def run(self, command: Command) -> None:
        window, ids = self._list.window(), self._list.chosen_ids()
        if command is Command.EDIT:
            self._edit()
        elif command is Command.FORGET:
            forgetting.open_forget(window, self._session, Target(memory_ids=tuple(ids)))
        elif command is Command.REJECT:
            self._leave_when_accepted(editors.open_reject(window, self._session, ids), ids)
        elif command is Command.SNOOZE:
            self.snooze(inbox.DEFAULT_SNOOZE_DAYS)
        elif command is Command.REINSTATE and self._statuses() == {Status.REJECTED}:
            self._apply(ids, *_PUT_BACK)
        else:
            self._apply(ids, *_DIRECT[command], leaves=command is not Command.CONFIRM)

    def snooze(self, days: int) -> None:
        length = SNOOZES[days]
        use_case = partial(inbox.snooze, days=days)
        ids = self._list.chosen_ids()
        self._apply(ids, use_case, f"Snoozed for {length}.", f"Snoozed {{}} for {length}.")

    def approve_safe(self) -> None:
        self._apply(self._list.safe_ids(), *_DIRECT[Command.APPROVE])

    def _make_action(self, command: Command) -> QAction:
        action = QAction(theme.icon(command.icon), command.text, self)
        action.setShortcut(QKeySequence(command.key))
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.setShortcutVisibleInContextMenu(True)
        # A key that is held down must not decide on cards that nobody has seen.
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: self.run(command))
        return action

    def _statuses(self) -> set[Status]:
        """Those of the selected rows; all that are possible, when there are too many to read."""
        if self._list.chosen_count() <= _MOST_ROWS_EXAMINED:
            rows = [self._list.rows.cache.get(id_) for id_ in self._list.chosen_ids()]
            if all(rows):
                return {row.memory.status for row in rows if row}
        return {self._status} if self._status else set(Status)

    def _update(self) -> None:
        statuses, memory = self._statuses(), self._list.chosen_memory()
        special = {
            Command.EDIT: memory is not None,
            Command.KEEP_BOTH: bool(memory and memory.replaces_id),
            Command.SNOOZE: self._tab is InboxTab.WAITING,
            Command.WAKE: self._tab is InboxTab.SNOOZED,
        }
        for command, action in self.actions.items():
            suited = lifecycle.APPLIES_TO[command.action] if command.action else tuple(Status)
            action.setEnabled(not statuses.isdisjoint(suited) and special.get(command, True))
        self.snooze_menu.setEnabled(self.actions[Command.SNOOZE].isEnabled())
        pending, rejected = statuses == {Status.PENDING}, statuses == {Status.REJECTED}
        self.actions[Command.EDIT].setText("Edit first" if pending else Command.EDIT.text)
        self.actions[Command.REINSTATE].setText("Put back" if rejected else Command.REINSTATE.text)
        self.updated.emit()

    def _edit(self) -> None:
        if memory := self._list.chosen_memory():
            approve = memory.status is Status.PENDING
            window = self._list.window()
            dialog = editors.open_edit_memory(window, self._session, memory, approve=approve)
            self._session.spare(dialog, memory)
            if approve:
                self._leave_when_accepted(dialog, [memory.id])

    def _leave_when_accepted(self, dialog: QDialog, ids: Sequence[str]) -> None:
        def leave() -> None:
            if isValid(self) and self._status is Status.PENDING:
                self._list.take_out(set(ids))
                self._list.refresh()

        dialog.accepted.connect(leave)

    def _apply(
        self, chosen: Sequence[str], use_case: UseCase, one: str, many: str, *, leaves: bool = True
    ) -> None:
        ids = [id_ for id_ in chosen if id_ not in self._under_way]
        if not ids:
            return
        vault, leaving = self._session.vault, self._list.leaving

        def message(done: Done) -> str:
            return many.format(memories(len(done.memory_ids))) if len(ids) > 1 else one

        def end() -> None:
            self._under_way.difference_update(ids)
            leaving.difference_update(ids)

        self._under_way.update(ids)
        if leaves and self._status and len(ids) <= _MOST_TAKEN_OUT_EARLY:
            leaving.update(ids)
            self._list.take_out(leaving)
        self._session.change(lambda progress: use_case(vault, ids, progress), message, end)

    def _show_menu(self, point: QPoint) -> None:
        if self._list.chosen_rows():
            menu = QMenu(self._list)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.fill(menu, only_enabled=True)
            menu.popup(self._list.viewport().mapToGlobal(point))
