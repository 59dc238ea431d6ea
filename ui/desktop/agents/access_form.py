"""What an agent may read and do, as check boxes."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.agents.registry import Access
from app.beliefs.directory import EntityView, directory
from app.translation import tr, trn
from app.vault import Vault
from app.vocabulary import EntityKind
from app.wording import memories
from ui.desktop.widgets import (
    Button,
    Kind,
    Option,
    Row,
    RowList,
    column_in,
    in_a_row,
    indented,
    stacked,
)
from ui.desktop.widgets.keys import is_enter
from ui.desktop.wording import dotted

_MOST_ROWS = 4.5
_MOST_UNFOLDED = 8
_FIRST_FEW = 3


def read_projects(vault: Vault) -> list[EntityView]:
    found = [one for one in directory(vault).entities if one.kind is EntityKind.PROJECT]
    return sorted(found, key=lambda one: (one.retired, one.name.casefold()))


class AccessForm(QWidget):
    """What it has no box for is handed back as it came.

    `every_row` is for a page that scrolls, in which the list of projects should not. A long list
    is then folded to its first few and those that are ticked.
    """

    edited = Signal()

    def __init__(self, *, every_row: bool = False) -> None:
        super().__init__()
        self._every_row = every_row
        self._base = Access()
        self._known: list[Row] = []
        self._unfolded = False
        # A row that was unticked stays, rather than vanish from under the pointer.
        self._once_ticked: set[str] = set()
        self.every_project = Option(tr("Every project"))
        self.projects = RowList(tr("Projects that it may read"), checkable=True)
        if every_row:
            self.projects.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fold_button = Button("", Kind.LINK, on_click=self._toggle_fold)
        self.new_project = QLineEdit(placeholderText=tr("A project that is not in the vault yet"))
        self.new_project.setAccessibleName(tr("Another project"))
        self.add_button = Button(tr("Add"), on_click=self._add_project)
        self.personal = Option(tr("Personal memories"), tr("Those that belong to no project."))
        self.sensitive = Option(
            tr("Sensitive memories"),
            tr(
                "Such as your health, within what is ticked above. Without this it reads only "
                "those that you share with it one by one."
            ),
        )
        self.conversations = Option(
            tr("It may search conversations"),
            tr("What was said in them, approved or not, within what is ticked above."),
        )
        self.may_propose = Option(
            tr("It may propose memories"),
            tr("It can then also ask for changes and save its progress."),
        )
        adding = in_a_row(self.new_project, self.add_button)
        self._chosen = indented(stacked(self.fold_button, self.projects, adding, spacing=6))
        column = column_in(self, 8)
        column.addWidget(self.every_project)
        column.addWidget(self._chosen)
        for option in (self.personal, self.sensitive, self.conversations, self.may_propose):
            column.addWidget(option)
        for option in self.findChildren(Option):
            option.box.toggled.connect(self._note_edit)
        self.projects.ticks_changed.connect(self._note_edit)
        self.new_project.textChanged.connect(self._refresh)
        self.setFocusProxy(self.every_project.box)
        self.show_access(self._base)

    def access(self) -> Access:
        ticked = [self.projects.rows[at].title for at in sorted(self.projects.ticked)]
        same = set(ticked) == set(self._base.projects)
        return replace(
            self._base,
            projects=self._base.projects if same else tuple(ticked),
            all_projects=self.every_project.box.isChecked(),
            personal=self.personal.box.isChecked(),
            sensitive=self.sensitive.box.isChecked(),
            conversations=self.conversations.box.isChecked(),
            may_propose=self.may_propose.box.isChecked(),
        )

    def show_access(self, access: Access) -> None:
        self._base = access
        with QSignalBlocker(self):
            self.every_project.box.setChecked(access.all_projects)
            self.personal.box.setChecked(access.personal)
            self.sensitive.box.setChecked(access.sensitive)
            self.conversations.box.setChecked(access.conversations)
            self.may_propose.box.setChecked(access.may_propose)
        self._list(access.projects)

    def offer(self, projects: Sequence[EntityView]) -> None:
        self._known = [
            Row(one.name, dotted(memories(one.current), tr("retired") if one.retired else None))
            for one in projects
        ]
        self._list(self.access().projects)

    def clear(self) -> None:
        self._known = []
        self.new_project.setText("")
        self.show_access(Access())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter after a name would otherwise press a dialog's default button.
        if is_enter(event) and self.focusWidget() is self.new_project and self.new_project.text():
            self._add_project()
        else:
            super().keyPressEvent(event)

    def _add_project(self) -> None:
        typed = " ".join(self.new_project.text().split())
        listed = (row.title for row in self.projects.rows)
        name = next((one for one in listed if one.casefold() == typed.casefold()), typed)
        self.new_project.setText("")
        if name:
            self._list((*self.access().projects, name))
            self.projects.select_row([row.title for row in self.projects.rows].index(name))
            self.edited.emit()

    def _list(self, ticked: Sequence[str]) -> None:
        known = {row.title for row in self._known}
        new = [Row(name, tr("New project")) for name in dict.fromkeys(ticked) if name not in known]
        rows, view = [*self._known, *new], self.projects
        positions = {at for at, row in enumerate(rows) if row.title in ticked}
        if rows != view.rows or positions != view.ticked:
            current, scrolled = view.currentIndex().row(), view.verticalScrollBar().value()
            view.set_rows(rows, positions)
            view.select_row(current)
            view.verticalScrollBar().setValue(scrolled)
        self._fold()
        view.setVisible(bool(rows))
        self._refresh()

    def _toggle_fold(self) -> None:
        self._unfolded = not self._unfolded
        self._fold()

    def _fold(self) -> None:
        view, count = self.projects, len(self.projects.rows)
        names = [row.title for row in view.rows]
        self._once_ticked.intersection_update(names)
        self._once_ticked.update(names[at] for at in view.ticked)
        spare = {at for at in range(_FIRST_FEW, count) if names[at] not in self._once_ticked}
        foldable = self._every_row and count > _MOST_UNFOLDED and bool(spare)
        hidden = spare if foldable and not self._unfolded else set()
        for at in range(count):
            view.setRowHidden(at, at in hidden)
        view.show_rows(count - len(hidden) if self._every_row else min(count, _MOST_ROWS))
        self.fold_button.setVisible(foldable)
        self.fold_button.setText(
            trn("Show {count} more project", "Show {count} more projects", len(hidden))
            if hidden
            else tr("Show fewer projects")
        )

    def _note_edit(self) -> None:
        self._refresh()
        self.edited.emit()

    def _refresh(self) -> None:
        every = self.every_project.box.isChecked()
        self.every_project.explain(
            tr("Also those that you add later. Untick this to choose among them.")
            if every
            else tr("Or only those that you choose here:")
        )
        self._chosen.setVisible(not every)
        self.add_button.setEnabled(bool(self.new_project.text().strip()))
