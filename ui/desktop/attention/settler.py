"""Carries out the owner's choices. Keys and buttons share these actions."""

from collections.abc import Callable, Set
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QWidget

from app.attention import settling
from app.attention.items import Reason
from app.beliefs import lifecycle
from app.beliefs.change import Done
from app.beliefs.entities import merge_entities
from app.beliefs.views import MemoryView
from app.progress import Progress
from app.translation import tr
from ui.desktop import editors
from ui.desktop.attention import outcomes
from ui.desktop.attention.choices import FIRST, SECOND, Choice, offered
from ui.desktop.attention.item_list import ItemList
from ui.desktop.attention.keys import old_keys, pairs_with
from ui.desktop.attention.projects_form import ProjectsForm
from ui.desktop.attention.reading import Old, Reading, TwoMemories, TwoNames
from ui.desktop.memory_list.catalogue import UseCase
from ui.desktop.session import Session
from ui.desktop.wording import shortened

_FOR_OLD: dict[Choice, UseCase] = {
    Choice.CONFIRM: lifecycle.confirm,
    Choice.PIN: lifecycle.pin,
    Choice.DONE: lifecycle.mark_done,
    Choice.RETIRE: lifecycle.retire,
    Choice.LATER: settling.put_off,
}
_FORMS: dict[Choice, Callable[[QWidget, Session, MemoryView], QDialog]] = {
    Choice.EDIT: editors.open_edit_memory,
    Choice.REPLACE: editors.open_replace_memory,
}
# A larger change takes a while and may be cancelled, so its rows stay until it has ended.
_MOST_TAKEN_OUT_EARLY = 500
_LONGEST_NAME = 30


class Settler(QObject):
    def __init__(self, session: Session, view: ItemList) -> None:
        super().__init__(view)
        self._session, self._list = session, view
        self._reading: Reading | None = None
        self._keys: list[str] = []
        self._under_way: set[str] = set()
        # The first row of each decision so far, by which an undone one is found again.
        self.settled: set[str] = set()
        self.actions = {choice: self._make_action(choice) for choice in Choice}

    def offer(self, reading: Reading | None, keys: list[str]) -> None:
        """What the card shows. Nothing is decided on while another selection is being read."""
        self._reading, self._keys, choices = reading, keys, offered(reading)
        for choice, action in self.actions.items():
            action.setEnabled(choice in choices)

    def _make_action(self, choice: Choice) -> QAction:
        action = QAction(choice.text, self, enabled=False)
        action.setShortcut(QKeySequence(choice.key))
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        # A key that is held down must not decide on cards that nobody has seen.
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: self._run(choice))
        return action

    def _run(self, choice: Choice) -> None:
        if self._keys != self._list.chosen_keys() or not self._under_way.isdisjoint(self._keys):
            return
        match self._reading:
            case TwoMemories() as two:
                self._settle_two(choice, two)
            case TwoNames() as names:
                self._settle_names(choice, names)
            case Old() as old:
                self._settle_old(choice, old)

    def _settle_two(self, choice: Choice, two: TwoMemories) -> None:
        vault, sides = self._session.vault, two.sides
        ids = sides.one.id, sides.other.id
        camps = [{id_, *copies} for id_, copies in zip(ids, sides.copy_ids, strict=True)]
        if choice is Choice.PROJECTS:
            self.settled.add(self._keys[0])
            ProjectsForm(self._list.window(), self._session, sides).open()
        elif choice is Choice.NEITHER:
            gone = self._rows_with(camps[0] | camps[1])
            self._apply(lambda _: settling.keep_neither(vault, *ids), outcomes.retired, gone)
        elif choice in (*FIRST, *SECOND):
            kept, lost = (0, 1) if choice in FIRST else (1, 0)
            clash = two.reason is Reason.CONFLICT
            keep = settling.keep_one if clash else settling.join
            message = outcomes.kept if clash else outcomes.joined
            self._apply(
                lambda _: keep(vault, ids[kept], ids[lost]), message, self._rows_with(camps[lost])
            )
        else:
            between = pairs_with(self._list.keys, camps[0]) & pairs_with(self._list.keys, camps[1])
            self._apply(
                lambda _: settling.keep_both(vault, *ids), lambda _: tr("Kept both."), between
            )

    def _settle_names(self, choice: Choice, names: TwoNames) -> None:
        vault = self._session.vault
        into, other = (side.entity for side in names.sides[:: -1 if choice in SECOND else 1])
        if choice is Choice.NOT_THE_SAME:
            self._apply(
                lambda _: settling.tell_apart(vault, into.id, other.id),
                lambda _: tr("Kept apart. You will not be asked again."),
                set(self._keys),
            )
        else:
            first, second = (shortened(one.name, _LONGEST_NAME) for one in (other, into))
            self._apply(
                lambda _: merge_entities(vault, other.id, into.id),
                lambda _: tr("Merged {first} into {second}.", first=first, second=second),
                pairs_with(self._list.keys, {other.id}),
            )

    def _settle_old(self, choice: Choice, old: Old) -> None:
        session, ids = self._session, old.ids
        if form := _FORMS.get(choice):
            [memory] = old.memories
            self.settled.update(old_keys(ids))
            session.spare(form(self._list.window(), session, memory), memory)
            return
        # A pinned one gains nothing from another pin, and stays in the list.
        same = {memory.id for memory in old.memories if choice is Choice.PIN and memory.pinned}
        ids = [id_ for id_ in ids if id_ not in same]
        early = len(ids) <= _MOST_TAKEN_OUT_EARLY
        self._apply(
            partial(_FOR_OLD[choice], session.vault, ids),
            lambda done: outcomes.of_old(choice, len(done.memory_ids) if len(ids) > 1 else None),
            old_keys(ids) if early else set(),
        )

    def _rows_with(self, ids: Set[str]) -> set[str]:
        return pairs_with(self._list.keys, ids) | old_keys(ids)

    def _apply(
        self, work: Callable[[Progress], Done], message: Callable[[Done], str], gone: set[str]
    ) -> None:
        keys, under_way, leaving = self._keys, self._under_way, self._list.leaving

        def end() -> None:
            under_way.difference_update(keys)
            leaving.difference_update(gone)

        under_way.update(keys)
        self.settled.add(next((key for key in keys if key in gone), keys[-1]))
        self._list.take_out(gone)
        self._session.change(work, message, end)
