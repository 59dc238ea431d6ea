"""The map with its controls: search and depth above, what is shown and the zoom below."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from app.map.neighbourhood import LIMITS
from app.translation import tr
from ui.desktop.map import words
from ui.desktop.map.drawer import Drawer, Scope
from ui.desktop.map.finder import Finder
from ui.desktop.map.items import NodeItem
from ui.desktop.map.view import ZOOM_STEP, MapView
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Divider,
    EmptyState,
    Kind,
    Label,
    Text,
    set_tooltip,
    swap_empty_state,
)
from ui.desktop.wording import sentences


class Canvas(QWidget):
    def __init__(self, session: Session, add_relation: Callable[[], object]) -> None:
        super().__init__()
        self._add_relation = add_relation
        # Used when a centre is chosen from the whole map.
        self._usual_depth = 1
        self._note = ""
        self.view = MapView()
        self.drawer = Drawer(session, self.view)
        self.finder = Finder(session)
        self.depth_box = QComboBox()
        self.depth_box.setAccessibleName(tr("Depth"))
        set_tooltip(self.depth_box, tr("How far the map reaches from its centre"))
        self.depth_box.addItems(list(words.DEPTHS.values()))
        self.whole_button = Button(tr("Whole map"), on_click=partial(self.centre_on, ""))
        self.status = Label("", Text.MUTED)
        self.more_button = Button(tr("Show more"), Kind.LINK, on_click=self._show_more)
        self.zoom_buttons = [
            _icon_button(tr("Zoom out"), "zoom_out", partial(self.view.zoom_by, 1 / ZOOM_STEP)),
            _icon_button(tr("Zoom in"), "add", partial(self.view.zoom_by, ZOOM_STEP)),
            Button(tr("Fit"), on_click=self.view.fit),
        ]
        self.help_button = Button(tr("Help"), Kind.LINK)
        self.empty: EmptyState | None = None
        self._lay_out()

        self.finder.found.connect(self._find)
        self.finder.left_downwards.connect(self.view.setFocus)
        self.depth_box.activated.connect(self._change_depth)
        self.view.centre_requested.connect(self.centre_on)
        self.drawer.drawn.connect(self._describe)
        self.drawer.failed.connect(self._show_failure)
        session.erased.connect(self.status.clear)

    def centre_on(self, id_: str) -> None:
        """With no id, the whole map."""
        if id_:
            self.view.map.choose(id_)
        self._show(Scope(id_ or None, self._usual_depth if id_ else None, LIMITS[0]))

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.setContentsMargins(20, 12, 20, 12)
        bar.setSpacing(8)
        bar.addWidget(self.finder, 1)
        bar.addWidget(self.depth_box)
        bar.addWidget(self.whole_button)
        foot = QHBoxLayout()
        foot.setContentsMargins(20, 6, 20, 6)
        foot.setSpacing(6)
        foot.addWidget(self.status, 1, Qt.AlignmentFlag.AlignVCenter)
        foot.addWidget(self.more_button)
        foot.addWidget(self.help_button)
        foot.addSpacing(6)
        for button in self.zoom_buttons:
            foot.addWidget(button)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self._column.addLayout(bar)
        self._column.addWidget(Divider())
        self._column.addWidget(self.view, 1)
        self._column.addWidget(Divider())
        self._column.addLayout(foot)
        self._overlay = QVBoxLayout(self.view)

    def _show(self, scope: Scope) -> None:
        self.depth_box.setCurrentIndex(list(words.DEPTHS).index(scope.depth))
        self.whole_button.setEnabled(scope.centre is not None)
        self.status.setText(tr("Drawing the map…"))
        self._note = ""
        self.more_button.hide()
        self.drawer.show(scope)

    def _find(self, id_: str) -> None:
        self.view.setFocus()
        if self.view.map.item(id_):
            self.view.reveal(id_)
        else:
            self.centre_on(id_)

    def _change_depth(self, index: int) -> None:
        """On the whole map, steps count from the selected node, or else the best connected."""
        depth, scene = list(words.DEPTHS)[index], self.view.map
        self._usual_depth = depth or self._usual_depth
        centre = self.drawer.scope.centre
        if depth and not centre:
            chosen = scene.chosen.id if isinstance(scene.chosen, NodeItem) else None
            centre = chosen or next(iter(scene.picture.nodes), None)
        self._show(Scope(centre, depth if centre else None, LIMITS[0]))

    def _show_more(self) -> None:
        scope = self.drawer.scope
        self.view.setFocus()
        self._show(scope._replace(limit=LIMITS[LIMITS.index(scope.limit) + 1]))

    def _describe(self) -> None:
        shown, scope = self.view.map.picture.shown, self.drawer.scope
        if scope.centre and scope.centre != shown.centre:
            # It was merged into another, or retired, or forgotten, or is only proposed.
            self.centre_on(shown.centre or "")
            self._note = "" if shown.centre else tr("That name is not on the map.")
            return
        self.status.setText(sentences(self._note, words.status(shown)) if shown.nodes else "")
        is_cut = bool(shown.nodes_left_out or shown.edges_left_out)
        self.more_button.setVisible(is_cut and scope.limit < LIMITS[-1])
        for control in (self.depth_box, *self.zoom_buttons):
            control.setEnabled(bool(shown.nodes))
        self._show_empty(None if shown.nodes else self._nothing_yet())

    def _nothing_yet(self) -> EmptyState:
        add = Button(
            tr("Add a relation"), Kind.PRIMARY, icon="relation", on_click=self._add_relation
        )
        guidance = tr("People and projects appear here, joined by relations such as “leads”.")
        return EmptyState("map", tr("Nothing on the map yet"), guidance, [add])

    def _show_failure(self, message: str) -> None:
        self.status.clear()
        retry = Button(tr("Try again"), on_click=self.drawer.refresh)
        self._show_empty(EmptyState("warning", tr("The map could not be drawn"), message, [retry]))

    def _show_empty(self, state: EmptyState | None) -> None:
        self.empty = swap_empty_state(self.empty, state, self._overlay, self.view)
        if state:
            self.setTabOrder(self.view, state.findChildren(Button)[0])


def _icon_button(name: str, icon: str, on_click: Callable[[], object]) -> Button:
    button = Button("", icon=icon, on_click=on_click)
    button.setAccessibleName(name)
    set_tooltip(button, name)
    button.setFixedWidth(button.sizeHint().height())
    return button
