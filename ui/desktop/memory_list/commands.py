"""What can be done to the selected memories. Keys, menus and buttons share these actions."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QDialog, QMenu, QWidget
from shiboken6 import isValid

from app.agents.sharing_question import SharingQuestion, is_sensitive, sharing_question
from app.beliefs import lifecycle
from app.beliefs.change import Done
from app.beliefs.views import MemoryView
from app.forgetting.target import Target
from app.review import inbox
from app.review.inbox import InboxTab
from app.translation import marked, tr, translated
from app.vocabulary import Flag, Kind, Status
from app.wording import memories
from ui.desktop import editors, forgetting, theme
from ui.desktop.memory_list.catalogue import APPROVALS, DIRECT, PUT_BACK, UNPIN, Command, UseCase
from ui.desktop.memory_list.view import MemoryList
from ui.desktop.session import Session
from ui.desktop.wording import sentence_case

__all__ = ["Command", "MemoryCommands"]

SNOOZES = {
    1: tr("a day"),
    3: tr("three days"),
    7: tr("a week"),
    30: tr("a month"),
    91: tr("three months"),
}
_MOST_ROWS_EXAMINED = 100
# A larger change takes a while and may be cancelled, so its rows stay until it has ended.
_MOST_TAKEN_OUT_EARLY = 500
_WAYS_BACK: dict[Status | None, str] = {
    Status.REJECTED: tr("Put back"),
    Status.SET_ASIDE: tr("Bring back to review"),
}
_CHOOSE = tr(
    "This disagrees with another memory. Press {replace} to replace that, or {both} to keep both.",
    replace=Command.REPLACE.key,
    both=Command.KEEP_BOTH.key,
)
_FORMS: dict[Command, Callable[[QWidget, Session, MemoryView], QDialog]] = {
    Command.SUPERSEDE: editors.open_replace_memory,
    Command.EXCEPT: editors.open_add_exception,
}


class MemoryCommands(QObject):
    updated = Signal()

    def __init__(self, session: Session, view: MemoryList) -> None:
        super().__init__(view)
        self._session, self._list = session, view
        self._status: Status | None = None
        self._tab: InboxTab | None = None
        self._under_way: set[str] = set()
        self._contested: dict[str, bool] = {}
        self.actions = {command: self._make_action(command) for command in Command}
        # Takes the key of Approve on a card that asks for a choice, to say why nothing happens.
        self._explain_choice = QAction(self)
        self._explain_choice.setShortcut(QKeySequence(Command.APPROVE.key))
        self._explain_choice.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._explain_choice.triggered.connect(lambda: session.announced.emit(_CHOOSE, None))
        self.export_action = QAction(theme.icon("export"), tr("Export…"), self)
        self.export_action.triggered.connect(self.export)
        self.snooze_menu = QMenu(tr("Snooze for…"), view)
        for days, length in SNOOZES.items():
            entry = self.snooze_menu.addAction(sentence_case(length))
            entry.triggered.connect(partial(self.snooze, days))
        view.chosen_changed.connect(self._update)
        self.offer_in(view)
        self._update()

    def listen_in(self, widget: QWidget) -> None:
        """The keys work while the focus is within this widget."""
        widget.addActions([*self.actions.values(), self._explain_choice])

    def offer_in(self, view: QAbstractItemView) -> None:
        """The keys, and a menu on its rows."""
        self.listen_in(view)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)

    def set_scope(self, status: Status | None, tab: InboxTab | None = None) -> None:
        """`status` is that of every row, if they have one in common."""
        self._status, self._tab = status, tab
        self._list.painter.status = status
        self._update()

    def note_contest(self, memory_id: str, contested: bool) -> None:
        """Whether a current memory says otherwise by now. Its flags tell how it was on arrival."""
        self._contested = {memory_id: contested}
        self._update()

    def fill(self, menu: QMenu, *, only_enabled: bool) -> None:
        for command, action in self.actions.items():
            if command is Command.FORGET:
                menu.addSeparator()
                menu.addAction(self.export_action)
            if action.isEnabled() or not only_enabled:
                menu.addAction(action)
                if command is Command.SNOOZE:
                    menu.addMenu(self.snooze_menu)

    def run(self, command: Command) -> None:
        window, ids = self._list.window(), self._list.chosen_ids()
        if command is Command.EDIT:
            self._edit()
        elif command in _FORMS:
            if memory := self._list.chosen_memory():
                self._session.spare(_FORMS[command](window, self._session, memory), memory)
        elif command is Command.PIN and self._all_chosen(lambda one: one.pinned):
            self._apply(ids, *UNPIN, leaves=False)
        elif command is Command.FILE:
            editors.open_file_under(window, self._session, ids)
        elif command is Command.FORGET:
            forgetting.open_forget(window, self._session, Target(memory_ids=tuple(ids)))
        elif command is Command.REJECT:
            self._leave_when_accepted(editors.open_reject(window, self._session, ids), ids)
        elif command is Command.SNOOZE:
            self.snooze(inbox.DEFAULT_SNOOZE_DAYS)
        elif command in APPROVALS:
            self._approve(ids, command)
        elif command is Command.REINSTATE and self._statuses() <= _WAYS_BACK.keys():
            self._apply(ids, *PUT_BACK)
        else:
            self._apply(ids, *DIRECT[command], leaves=command not in (Command.CONFIRM, Command.PIN))

    def snooze(self, days: int) -> None:
        one = tr("Snoozed for {length}.", length=SNOOZES[days])
        many = marked("Snoozed {memories} for {length}.")
        message = partial(_message, one, many, length=SNOOZES[days])
        self._change(self._list.chosen_ids(), partial(inbox.snooze, days=days), message)

    def export(self) -> None:
        if ids := self._list.chosen_ids():
            self._session.export_requested.emit(ids)

    def approve_safe(self, ids: Sequence[str] | None = None) -> None:
        self._approve(self._list.safe_ids() if ids is None else ids, Command.APPROVE)

    def _make_action(self, command: Command) -> QAction:
        action = QAction(theme.icon(command.icon), command.text, self)
        action.setShortcut(QKeySequence(command.key))
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        action.setShortcutVisibleInContextMenu(True)
        # A key that is held down must not decide on cards that nobody has seen.
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: self.run(command))
        return action

    def _chosen(self) -> list[MemoryView] | None:
        """None when there are too many to read."""
        if self._list.chosen_count() <= _MOST_ROWS_EXAMINED:
            rows = [self._list.rows.cache.get(id_) for id_ in self._list.chosen_ids()]
            if all(rows):
                return [row.memory for row in rows if row]
        return None

    def _all_chosen(self, holds: Callable[[MemoryView], bool]) -> bool:
        chosen = self._chosen()
        return all(map(holds, chosen)) if chosen else False

    def _statuses(self) -> set[Status]:
        """Those of the selected rows, or else all that are possible."""
        if (chosen := self._chosen()) is not None:
            return {memory.status for memory in chosen}
        return {self._status} if self._status else set(Status)

    def _update(self) -> None:
        statuses, memory = self._statuses(), self._list.chosen_memory()
        contested = memory is not None and self._is_contested(memory)
        special = {
            # Such a card asks for a choice, which a plain approval would leave open.
            Command.APPROVE: not contested,
            Command.REPLACE: contested,
            Command.EDIT: memory is not None,
            **dict.fromkeys(_FORMS, memory is not None),
            Command.DONE: self._all_chosen(lambda one: one.kind is Kind.OPEN_LOOP),
            Command.KEEP_BOTH: contested or bool(memory and memory.replaces_id),
            Command.SNOOZE: self._tab is InboxTab.WAITING,
            Command.WAKE: self._tab is InboxTab.SNOOZED,
        }
        for command, action in self.actions.items():
            suited = lifecycle.APPLIES_TO[command.action] if command.action else tuple(Status)
            action.setEnabled(not statuses.isdisjoint(suited) and special.get(command, True))
        self._explain_choice.setEnabled(contested)
        self.snooze_menu.setEnabled(self.actions[Command.SNOOZE].isEnabled())
        self.export_action.setEnabled(bool(self._list.chosen_count()))
        pending = statuses == {Status.PENDING}
        self.actions[Command.EDIT].setText(tr("Edit first") if pending else Command.EDIT.text)
        pinned = self._all_chosen(lambda one: one.pinned)
        self.actions[Command.PIN].setText(tr("Unpin") if pinned else Command.PIN.text)
        only = next(iter(statuses)) if len(statuses) == 1 else None
        self.actions[Command.REINSTATE].setText(_WAYS_BACK.get(only, Command.REINSTATE.text))
        self.updated.emit()

    def _is_contested(self, memory: MemoryView) -> bool:
        flagged = not {Flag.CONFLICT, Flag.CLASH}.isdisjoint(memory.flags)
        return memory.status is Status.PENDING and self._contested.get(memory.id, flagged)

    def _approve(self, chosen: Sequence[str], command: Command) -> None:
        session, (one, many) = self._session, APPROVALS[command]
        vault, ids = session.vault, [id_ for id_ in chosen if id_ not in self._under_way]
        approve = partial(
            inbox.approve,
            keep_both=command is Command.KEEP_BOTH,
            replace_rivals=command is Command.REPLACE,
        )
        window, message = self._list.window(), partial(_message, one, many, len(ids))

        def go_on(question: SharingQuestion | None) -> None:
            if question:
                dialog = editors.open_sharing(
                    window,
                    session,
                    question,
                    lambda progress, agents: approve(vault, ids, progress, share_with=agents),
                    message,
                )
                self._leave_when_accepted(dialog, ids)
            elif isValid(self):
                self._apply(ids, approve, one, many)
            else:
                session.change(partial(approve, vault, ids), message)

        rows = map(self._list.rows.cache.get, ids)
        if all(row and not is_sensitive(row.memory) for row in rows):
            go_on(None)
        else:
            self._under_way.update(ids)
            ask = partial(sharing_question, vault, ids)
            session.work(ask, go_on, lambda: self._under_way.difference_update(ids))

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
            if isValid(self) and self._status:
                self._list.take_out(set(ids))
                self._list.refresh()

        dialog.accepted.connect(leave)

    def _apply(
        self, chosen: Sequence[str], use_case: UseCase, one: str, many: str, *, leaves: bool = True
    ) -> None:
        self._change(chosen, use_case, partial(_message, one, many), leaves=leaves)

    def _change(
        self,
        chosen: Sequence[str],
        use_case: UseCase,
        message: Callable[[int, Done], str],
        *,
        leaves: bool = True,
    ) -> None:
        ids = [id_ for id_ in chosen if id_ not in self._under_way]
        if not ids:
            return
        vault, leaving = self._session.vault, self._list.leaving

        def end() -> None:
            self._under_way.difference_update(ids)
            leaving.difference_update(ids)

        self._under_way.update(ids)
        if leaves and self._status and len(ids) <= _MOST_TAKEN_OUT_EARLY:
            leaving.update(ids)
            self._list.take_out(leaving)
        self._session.change(partial(use_case, vault, ids), partial(message, len(ids)), end)

    def _show_menu(self, point: QPoint) -> None:
        view = self.sender()
        if isinstance(view, QAbstractItemView) and self._list.chosen_rows():
            menu = QMenu(view)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self.fill(menu, only_enabled=True)
            menu.popup(view.viewport().mapToGlobal(point))


def _message(one: str, many: str, chosen: int, done: Done, **values: str) -> str:
    if chosen <= 1:
        return one
    return translated(many).format(memories=memories(len(done.memory_ids)), **values)
