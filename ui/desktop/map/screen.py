"""The map, and beside it the memories of whatever is selected."""

from functools import partial
from typing import cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from app.beliefs.views import EntityLabel
from app.map.graph import node_memories, relation_memories, tie_memories
from app.search.browse import Listing
from app.translation import tr
from app.vocabulary import Status
from ui.desktop import editors
from ui.desktop.detail import ListAndDetail
from ui.desktop.detail.parts import flowing
from ui.desktop.map import words
from ui.desktop.map.canvas import Canvas
from ui.desktop.map.guide import Guide
from ui.desktop.map.items import EdgeItem, NodeItem
from ui.desktop.map.rows import NarrowDelegate
from ui.desktop.map.scene import Item
from ui.desktop.memory_list import Command
from ui.desktop.memory_list.view import Query
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, ElidedLabel, EmptyState, Kind, Label, Text, announce

# Below this width the guide would take about as much room as the map.
_ROOMY = 960
_HOW_TO_SELECT = tr("J and K select a name, L one of its lines, and Space goes to its memories.")


class MapScreen(ListAndDetail):
    def __init__(self, session: Session, centre: str = "") -> None:
        super().__init__(session, tr("Memories of what is selected"), review=False)
        self._listed_id: str | None = None
        self._is_new_list = False
        self._wants_guide = False
        # The side must not open under the second click of a double click.
        self._opening = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self.list.painter = NarrowDelegate(self.list.rows, self.list)
        self.list.setItemDelegate(self.list.painter)
        self.canvas = Canvas(session, self.add_relation)
        self.view = self.canvas.view
        self.guide = Guide()
        self.title = ElidedLabel("", Text.HEADING)
        self.subtitle = Label("", Text.MUTED)
        self.node_buttons = [
            Button(tr("Centre here"), Kind.LINK, on_click=self._centre_here),
            Button(tr("Open page"), Kind.LINK, on_click=self._open_page),
            Button(tr("Add a relation…"), Kind.LINK, on_click=self.add_relation),
        ]
        self._lay_out()
        self.commands.set_scope(Status.CURRENT)
        self.commands.listen_in(self.view)

        self.view.map.chosen_changed.connect(self._follow_selection)
        self.view.page_requested.connect(session.entity_requested)
        self.view.memories_requested.connect(self._fit_side)
        self.view.memories_requested.connect(self.list.enter)
        self._opening.timeout.connect(self._fit_side)
        self.canvas.help_button.clicked.connect(self._toggle_guide)
        self.list.listed.connect(self._show_listing)
        self.list.chosen_changed.connect(self._make_room_for_detail)
        self.list.opened.connect(self.commands.actions[Command.EDIT].trigger)
        back = QShortcut(Qt.Key.Key_Escape, self._beliefs, self.view.setFocus)
        back.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.canvas.centre_on(centre)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view.keeps_legible = self.width() < _ROOMY
        super().resizeEvent(event)
        self._fit_side()

    def focus_search(self) -> None:
        self.canvas.finder.setFocus()
        self.canvas.finder.selectAll()

    def select_all(self) -> None:
        if self.view.map.chosen:
            super().select_all()

    def add_memory(self) -> None:
        about = self._about()
        dialog = editors.open_add_memory(self.window(), self.session, about)
        self.session.spare(dialog, about.id if about else None)

    def add_relation(self) -> None:
        about = self._about()
        dialog = editors.open_add_relation(self.window(), self.session, about)
        self.session.spare(dialog, about.id if about else None)

    def _lay_out(self) -> None:
        """The list and the pane go one above the other, to leave the width to the map."""
        self._links = flowing(self.node_buttons, spacing=16)
        self._links.setContentsMargins(0, 6, 0, 0)
        head = QVBoxLayout()
        head.setContentsMargins(20, 12, 20, 10)
        head.setSpacing(0)
        for part in (self.title, self.subtitle, self._links):
            head.addWidget(part)
        self.column.insertLayout(0, head)
        self.column.insertWidget(1, Divider())
        self._beliefs = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._beliefs.addWidget(cast(QWidget, self.column.parentWidget()))
        self._beliefs.addWidget(self.panes)
        self.panes.hide()
        self._side = QStackedWidget()
        self._side.setMinimumWidth(self.detail.minimumWidth())
        self._side.addWidget(self.guide)
        self._side.addWidget(self._beliefs)
        self.addWidget(self.canvas)
        self.addWidget(self._side)
        self.setStretchFactor(0, 1)
        self.setSizes([755, self.detail.minimumWidth()])
        self.setFocusProxy(self.view)
        canvas = self.canvas
        above = (canvas.finder, canvas.depth_box, canvas.whole_button)
        below = (canvas.more_button, canvas.help_button, *canvas.zoom_buttons)
        self.order_tabs(*above, self.view, *below, self.guide, *self.node_buttons)

    def _fit_side(self) -> None:
        """In a small window it shows only for a selection, or when help is asked for."""
        narrow, chosen = self.width() < _ROOMY, self.view.map.chosen
        self.canvas.help_button.setVisible(narrow)
        guided = self._wants_guide and not chosen
        self.canvas.help_button.setText(tr("Hide help") if guided else tr("Help"))
        opens = self._side.isHidden()
        self._side.setVisible(bool(chosen) or guided or not narrow)
        if opens and chosen:
            self.refresh()
            self.view.reveal(chosen.id)

    def _toggle_guide(self) -> None:
        self._wants_guide = bool(self.view.map.chosen) or not self._wants_guide
        self.view.map.choose(None)
        self._fit_side()

    def _about(self) -> EntityLabel | None:
        if isinstance(item := self.view.map.chosen, NodeItem):
            return EntityLabel(item.id, item.node.name, item.node.kind)
        return None

    def _centre_here(self) -> None:
        if about := self._about():
            self.canvas.centre_on(about.id)

    def _open_page(self) -> None:
        if about := self._about():
            self.session.entity_requested.emit(about.id)

    def _follow_selection(self) -> None:
        item = self.view.map.chosen
        title, subtitle = words.describe(item, self.view.map.picture) if item else ("", "")
        self.title.setText(title)
        self.subtitle.setText(subtitle)
        spoken = f"{title}. {subtitle}" if item else ""
        hint = _HOW_TO_SELECT if self.view.map.picture.nodes else ""
        self.view.setAccessibleDescription(spoken or hint)
        self._links.setVisible(isinstance(item, NodeItem))
        if not item and self._beliefs.isAncestorOf(self.window().focusWidget() or self):
            self.view.setFocus()
        self._side.setCurrentWidget(self._beliefs if item else self.guide)
        if item and self._side.isHidden():
            self._opening.start()
        else:
            self._fit_side()
        id_ = item.id if item else None
        if id_ != self._listed_id:
            self._listed_id, self._is_new_list = id_, True
            # At once, so that no key acts on a memory of what was selected before.
            self.list.clearSelection()
            self.list.take_out(set(self.list.ids))
            self.show_empty(None)
            self.list.painter.entity_id = id_
            if item:
                announce(self.view, spoken)
        self.list.load(_query(item), keep_place=not self._is_new_list)

    def _show_listing(self) -> None:
        item, ids = self.view.map.chosen, self.list.ids
        if ids and self._is_new_list:
            self._is_new_list = False
            if self.list.hasFocus() or (isinstance(item, EdgeItem) and len(ids) == 1):
                self.list.choose(0)
        state = None
        if isinstance(item, NodeItem) and not (ids or item.node.memories):
            add = Button(tr("Add a memory"), icon="add", on_click=self.add_memory)
            state = EmptyState("memories", tr("No current memories"), "", [add])
        self.show_empty(state)

    def _make_room_for_detail(self) -> None:
        wanted = self.list.chosen_count() > 0
        if wanted == self.panes.isHidden():
            if self.panes.isAncestorOf(self.window().focusWidget() or self):
                self.list.setFocus()
            self.panes.setVisible(wanted)
            height = self._beliefs.height()
            head = self.list.y() + self.list.verticalHeader().length()
            above = min(head, height // 2)
            self._beliefs.setSizes([above, height - above])
            self.list.scrollTo(self.list.currentIndex())


def _query(item: Item | None) -> Query:
    """It holds only ids, so it may outlast an erasure."""
    if item is None:
        return lambda _: Listing([])
    if isinstance(item, NodeItem):
        return partial(node_memories, node_id=item.id)
    if item.edge.label:
        return partial(relation_memories, memory_ids=item.edge.memory_ids)
    return partial(tie_memories, subject_id=item.edge.source, project_id=item.edge.target)
