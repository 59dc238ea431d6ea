"""The window onto the map: panning, zooming, dragging and selecting, by mouse and by keys."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsView

from app.translation import tr
from ui.desktop.map.items import NodeItem
from ui.desktop.map.scene import Item, MapScene, focus_rect
from ui.desktop.map.stepping import Stepper
from ui.desktop.widgets.keys import is_enter

ZOOM_STEP = 1.25
_ZOOMS = (0.15, 4.0)
_LARGEST_FIT = 1.15
_LEGIBLE = 0.85
_MARGIN = 14
_PAN_STEP = 60
_LINE_REACH = 7
_WHEEL_NOTCH = 120

_Key = Qt.Key
_DIRECTIONS: dict[int, complex] = {
    _Key.Key_Left: -1,
    _Key.Key_Right: 1,
    _Key.Key_Up: -1j,
    _Key.Key_Down: 1j,
}
_ZOOM_KEYS: dict[int, float] = {
    _Key.Key_Plus: ZOOM_STEP,
    _Key.Key_Equal: ZOOM_STEP,
    _Key.Key_Minus: 1 / ZOOM_STEP,
}


@dataclass
class _Press:
    last: QPoint
    item_id: str | None
    dragging: bool = False


class MapView(QGraphicsView):
    # A node's id, or "" for the whole map.
    centre_requested = Signal(str)
    page_requested = Signal(str)
    memories_requested = Signal()
    node_moved = Signal(str)
    node_dropped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.map = MapScene(self)
        self._stepper = Stepper(self.map)
        self._press: _Press | None = None
        # Until the owner pans or zooms, the picture follows the size of the view.
        self._is_fitted = True
        # In a small window it opens on a part that can be read, and only Fit shows all.
        self.keeps_legible = False
        self._wants_all = False
        self.setScene(self.map)
        self.setAccessibleName(tr("Map"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.viewport().setMouseTracking(True)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def fit(self) -> None:
        self.frame(whole=True)

    def frame(self, *, whole: bool = False) -> None:
        self._is_fitted, self._wants_all = True, whole
        if not (bounds := self.map.itemsBoundingRect()).isEmpty():
            room = self.viewport().rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
            zoom = min(room.width() / bounds.width(), room.height() / bounds.height(), _LARGEST_FIT)
            least = _LEGIBLE if self.keeps_legible and not whole else _ZOOMS[0]
            self.setTransform(QTransform.fromScale(max(zoom, least), max(zoom, least)))
            part = self.map.chosen if zoom < least else None
            self.centerOn((focus_rect(part) if part else bounds).center())

    def zoom_by(self, factor: float, around: QPoint | None = None) -> None:
        fixed = self.viewport().rect().center() if around is None else around
        spot = self.mapToScene(fixed)
        zoom = min(max(self.zoom * factor, _ZOOMS[0]), _ZOOMS[1])
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._pan(self.mapFromScene(spot) - fixed)

    def reveal(self, id_: str | None) -> None:
        """Selects it and brings it into view."""
        if item := self.map.item(id_):
            self.map.hover(None)
            self.map.choose(id_)
            self.ensureVisible(focus_rect(item), _MARGIN // 2, _MARGIN // 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers, chosen = event.key(), event.modifiers(), self.map.chosen
        shifted = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        if key in _DIRECTIONS and shifted:
            self.reveal(self._stepper.node_towards(_DIRECTIONS[key]))
        elif key in _DIRECTIONS:
            self._push(_DIRECTIONS[key], bool(modifiers & Qt.KeyboardModifier.ControlModifier))
        elif key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key])
        elif key == _Key.Key_0:
            self.fit()
        elif key in (_Key.Key_J, _Key.Key_K):
            self.reveal(self._stepper.next_node(1 if key == _Key.Key_J else -1))
        elif key == _Key.Key_L:
            self.reveal(self._stepper.next_edge(-1 if shifted else 1))
        elif key == _Key.Key_Escape:
            self.map.choose(None)
        elif key == _Key.Key_Backspace:
            self.centre_requested.emit("")
        elif is_enter(event):
            self._activate(chosen)
        elif key == _Key.Key_Space and chosen:
            self.memories_requested.emit()
        elif key == _Key.Key_O and isinstance(chosen, NodeItem):
            self.page_requested.emit(chosen.id)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton:
            item = self._item_at(at)
            self._press = _Press(at, item.id if item else None)
        elif event.button() == Qt.MouseButton.MiddleButton:
            self._press = _Press(at, None, dragging=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, press = event.position().toPoint(), self._press
        if press is None or not event.buttons():
            item = self._item_at(at)
            self.map.hover(item.id if item else None)
            shapes = Qt.CursorShape
            self.viewport().setCursor(shapes.PointingHandCursor if item else shapes.OpenHandCursor)
        elif (
            press.dragging
            or (at - press.last).manhattanLength() >= QApplication.startDragDistance()
        ):
            moved, press.last, press.dragging = at - press.last, at, True
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            if isinstance(node := self.map.item(press.item_id), NodeItem):
                self._move(node, complex(moved.x(), moved.y()))
            else:
                self._pan(-moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        self.viewport().unsetCursor()
        if press and not press.dragging:
            self.map.choose(press.item_id)
        elif press and isinstance(self.map.item(press.item_id), NodeItem):
            self.node_dropped.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        item = self._item_at(event.position().toPoint())
        if item and event.button() == Qt.MouseButton.LeftButton:
            self.map.choose(item.id)
            self._activate(item)
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y() / _WHEEL_NOTCH
        self.zoom_by(ZOOM_STEP ** (notches / 2), event.position().toPoint())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.map.hover(None)
        elif (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position().toPoint())
            return True
        return super().viewportEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            # Items keep their last painting, which is in the colours of the other scheme.
            for item in self.items():
                item.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_fitted:
            self.frame(whole=self._wants_all)

    def _item_at(self, at: QPoint) -> Item | None:
        return self.map.item_near(QPointF(self.mapToScene(at)), _LINE_REACH / self.zoom)

    def _activate(self, item: Item | None) -> None:
        if isinstance(item, NodeItem):
            self.centre_requested.emit(item.id)
        elif item:
            self.memories_requested.emit()

    def _push(self, direction: complex, moves_node: bool) -> None:
        if moves_node and isinstance(node := self.map.chosen, NodeItem):
            self._move(node, direction * _PAN_STEP / 3)
            self.reveal(node.id)
            self.node_dropped.emit()
        else:
            self._pan(QPoint(int(direction.real), int(direction.imag)) * _PAN_STEP)

    def _move(self, node: NodeItem, pixels: complex) -> None:
        self.map.move_node(node.id, self.map.positions[node.id] + pixels / self.zoom)
        self.node_moved.emit(node.id)

    def _pan(self, by: QPoint) -> None:
        self._is_fitted = False
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setValue(across.value() + by.x())
        down.setValue(down.value() + by.y())
