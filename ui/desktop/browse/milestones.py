"""The row of a project's milestones."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget, QWidgetAction

from app.beliefs.directory import EntityView
from app.beliefs.stages import MilestoneView, milestones_of
from app.translation import tr, trn
from app.vocabulary import EntityKind
from app.wording import local_day
from ui.desktop import editors, theme
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    ElidedLabel,
    FlowLayout,
    Kind,
    Text,
    clear_layout,
    no_mnemonic,
    stacked,
)
from ui.desktop.wording import shortened

MOST_SHOWN = 5
_LONGEST_NAME = 24


def _icon(milestone: MilestoneView) -> str:
    return "done" if milestone.completed_at else "milestone"


def _state(milestone: MilestoneView) -> str:
    if milestone.completed_at:
        return tr("Completed {day}", day=local_day(milestone.completed_at))
    return trn("{count} memory ends with it", "{count} memories end with it", milestone.hanging)


def _remark(menu: QMenu, text: str) -> QWidgetAction:
    """It cannot be chosen, yet is not as faint as a disabled entry."""
    action, label = QWidgetAction(menu), ElidedLabel(text, Text.KEY)
    box = stacked(label)
    box.setContentsMargins(12, 6, 12, 6)
    action.setText(text)
    action.setDefaultWidget(box)
    action.setEnabled(False)
    box.setEnabled(True)
    return action


class MilestoneRow(QWidget):
    """Hidden unless the page is a project's, and it has one."""

    def __init__(self, session: Session, *, after: QWidget) -> None:
        """Tab leads here from `after`."""
        super().__init__()
        self._session, self._after = session, after
        self._reader = LatestOnly(session.jobs, self)
        self._project_id: str | None = None
        # The name of the project, while it is open to new milestones.
        self._open_project: str | None = None
        self._shown: list[MilestoneView] = []
        self.buttons: list[Button] = []
        self.menu = QMenu(self)
        self.menu.setAccessibleName(tr("Milestones"))
        name = ElidedLabel(tr("Milestones"), Text.KEY)
        name.setFixedWidth(name.sizeHint().width())
        self._flow = FlowLayout(flow := QWidget(), spacing=12)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 4, 0, 0)
        row.setSpacing(10)
        row.addWidget(name, 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(flow, 1)
        self.add_button = Button(tr("Add…"), Kind.LINK, on_click=self._add)
        self.add_button.setAccessibleName(tr("Add a milestone"))
        row.addWidget(self.add_button, 0, Qt.AlignmentFlag.AlignTop)
        self.hide()
        session.changed.connect(self._read)

    def show_entity(self, entity: EntityView | None) -> None:
        project_id = entity.id if entity and entity.kind is EntityKind.PROJECT else None
        self._open_project = entity.name if entity and project_id and not entity.closed else None
        self.add_button.setVisible(self._open_project is not None)
        if project_id != self._project_id:
            self._project_id = project_id
            self._reader.discard()
            self._show([])
            self._read()

    def _add(self) -> None:
        if self._open_project:
            editors.open_add_milestone(self.window(), self._session, self._open_project)

    def _read(self) -> None:
        if project_id := self._project_id:
            vault = self._session.vault
            # The page itself tells when its project is gone.
            self._reader.run(
                lambda _: milestones_of(vault, project_id), self._show, lambda _: self._show([])
            )

    def _show(self, found: list[MilestoneView]) -> None:
        if found == self._shown:
            return
        focused = next((n for n, one in enumerate(self.buttons) if one.hasFocus()), None)
        self._shown = found
        self.menu.close()
        self._empty_menu()
        clear_layout(self._flow)
        # The last complete one, and then those that lie ahead.
        complete = sum(1 for one in found if one.completed_at)
        start = max(min(complete - 1, len(found) - MOST_SHOWN), 0)
        self.buttons = [self._button(one) for one in found[start : start + MOST_SHOWN]]
        if len(found) > MOST_SHOWN:
            everything = Button(tr("All {count:,}…", count=len(found)), Kind.LINK)
            everything.clicked.connect(partial(self._offer_all, everything))
            self.buttons.append(everything)
        last = self._after
        for button in self.buttons:
            self._flow.addWidget(button)
            button.show()
            QWidget.setTabOrder(last, button)
            last = button
        QWidget.setTabOrder(last, self.add_button)
        self.setVisible(bool(found))
        if focused is not None and self.buttons:
            self.buttons[min(focused, len(self.buttons) - 1)].setFocus()

    def _button(self, milestone: MilestoneView) -> Button:
        button = Button(shortened(milestone.name, _LONGEST_NAME), Kind.LINK, icon=_icon(milestone))
        button.setAccessibleName(
            tr("Milestone {name}. {state}", name=milestone.name, state=_state(milestone))
        )
        button.clicked.connect(partial(self._offer, button, milestone))
        return button

    def _offer(self, button: Button, milestone: MilestoneView) -> None:
        self._empty_menu()
        self._fill(self.menu, milestone)
        self.menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _offer_all(self, button: Button) -> None:
        self._empty_menu()
        for one in self._shown:
            name = no_mnemonic(shortened(one.name, 2 * _LONGEST_NAME))
            self._fill(self.menu.addMenu(theme.icon(_icon(one)), name), one)
        self.menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _empty_menu(self) -> None:
        self.menu.clear()
        for submenu in self.menu.findChildren(QMenu):
            submenu.deleteLater()

    def _fill(self, menu: QMenu, milestone: MilestoneView) -> None:
        menu.addAction(_remark(menu, _state(milestone)))
        if milestone.completed_at:
            action = menu.addAction(theme.icon("memories"), tr("Show what ended"))
            action.triggered.connect(
                lambda: editors.open_ended_with(self.window(), self._session, milestone)
            )
            reopen = menu.addAction(theme.icon("reinstate"), tr("Reopen"))
            reopen.triggered.connect(lambda: editors.reopen(self._session, milestone))
        else:
            action = menu.addAction(theme.icon("done"), tr("Complete…"))
            action.triggered.connect(
                lambda: editors.open_complete(self.window(), self._session, milestone)
            )
        menu.setActiveAction(action)
