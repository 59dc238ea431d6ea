"""What is drawn on the map. The items only paint: the view handles the mouse and the keys."""

import math
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from app.map.geometry import Body, Route
from app.map.graph import Edge, Node
from ui.desktop.map.badges import outline, paint_badge, point
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import isolated, tooltip_text
from ui.desktop.widgets.text_layout import elide

# In heights of a line, so that they follow the size of the font.
_NAME_WIDTH = 7.6
_LABEL_WIDTH = 5.6
_RADII = (14, 27)
_RING = 5
_ARROW = 9
_PADDING = 3
_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache


def _two_lines(text: str, face: QFont, width: int) -> list[str]:
    """Broken at the space that gives the narrowest box. What is still too long ends in dots."""
    text, advance = elide(text, face, 2 * width), QFontMetrics(face).horizontalAdvance
    breaks = [(text[:at], text[at + 1 :]) for at, letter in enumerate(text) if letter == " "]
    if advance(text) <= width:
        return [text]
    breaks = [pair for pair in breaks if advance(pair[0]) <= width]
    if not breaks:
        return [elide(text, face, width * 3 // 2)]
    first, second = min(breaks, key=lambda pair: max(map(advance, pair)))
    return [first, elide(second, face, width * 3 // 2)]


class Caption(QGraphicsItem):
    """Plain text centred on its position, on a patch that hides the lines behind it."""

    def __init__(self, text: str, role: Font, width: float, ink: str) -> None:
        super().__init__()
        self._font, self.ink, self.patch, self._strength = font(role), ink, "surface", 1.0
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresParentOpacity)
        self.setCacheMode(_CACHED)
        metrics = QFontMetrics(self._font)
        self.lines = _two_lines(text, self._font, round(width * metrics.height()))
        widest = max(map(metrics.horizontalAdvance, self.lines))
        self.size = complex(widest + 2 * _PADDING, len(self.lines) * metrics.height())
        self._rect = QRectF(point(-self.size / 2), point(self.size / 2))
        if " ".join(self.lines) != text:
            self.setToolTip(tooltip_text(text))

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(self.patch))
        painter.drawRoundedRect(self._rect, 5, 5)
        painter.setOpacity(self._strength)
        painter.setFont(self._font)
        painter.setPen(colour(self.ink))
        flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        step = self.size.imag / len(self.lines)
        for number, line in enumerate(self.lines):
            row = QRectF(self._rect.left(), self._rect.top() + number * step, self.size.real, step)
            painter.drawText(row, flags, isolated(line))

    def dress(self, ink: str, patch: str, strength: float) -> None:
        """Only the text fades: a faded patch would let the line strike it through."""
        if (ink, patch, strength) != (self.ink, self.patch, self._strength):
            self.ink, self.patch, self._strength = ink, patch, strength
            self.update()


class NodeItem(QGraphicsItem):
    def __init__(self, node: Node, *, is_centre: bool) -> None:
        super().__init__()
        self.node, self.id = node, node.id
        self._is_centre, self._chosen = is_centre, False
        self.caption = Caption(node.name, Font.SECTION, _NAME_WIDTH, "text")
        radius = min(_RADII[0] + 1.5 * math.sqrt(node.memories), _RADII[1])
        self.body = Body(radius + 2, self.caption.size)
        self._radius = radius
        self.caption.setParentItem(self)
        self.caption.setY(self.body.radius + self.caption.size.imag / 2)
        self.setZValue(2)
        self.setCacheMode(_CACHED)

    def shape(self) -> QPainterPath:
        return outline(self.node.kind, self._radius + 1)

    def boundingRect(self) -> QRectF:
        reach = self._radius + _RING + 2
        return QRectF(-reach, -reach, 2 * reach, 2 * reach)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self._chosen:
            painter.setPen(QPen(colour("accent"), 2.2))
            painter.drawPath(outline(self.node.kind, self._radius + _RING))
        paint_badge(painter, self.node.kind, self._radius, filled=self._is_centre)

    def dress(self, *, chosen: bool, opacity: float) -> None:
        self.setOpacity(opacity)
        self.caption.dress(
            *(("on_fill", "accent_fill") if chosen else ("text", "surface")), opacity
        )
        if chosen != self._chosen:
            self._chosen = chosen
            self.update()


class EdgeItem(QGraphicsItem):
    """Its caption is not its child, as captions lie above every line."""

    def __init__(self, edge: Edge) -> None:
        super().__init__()
        self.edge, self.id = edge, edge.id
        self.caption = Caption(edge.label, Font.TINY, _LABEL_WIDTH, "muted") if edge.label else None
        # Where along the line its caption found room, if it did.
        self.share: float | None = None
        self.bend = 0.0
        self.route = Route((0, 0, 0, 0))
        self._line, self._head, self._rect = QPolygonF(), QPolygonF(), QRectF()
        self._chosen = self._lit = False

    def follow(self, route: Route) -> None:
        self.prepareGeometryChange()
        self.route, points = route, route.points()
        if self.caption:
            tip = points[-1]
            back = (points[-2] - tip) / (abs(points[-2] - tip) or 1) * _ARROW
            self._head = QPolygonF([point(tip + back * by) for by in (0, 1 + 0.42j, 1 - 0.42j)])
            points = [*(at for at in points if abs(at - tip) > _ARROW), tip + back]
            self.caption.setPos(point(route.at(self.share or 0.5)))
        self._line = QPolygonF([point(at) for at in points])
        self._rect = self._line.boundingRect()
        self._rect.adjust(-_ARROW - 2, -_ARROW - 2, _ARROW + 2, _ARROW + 2)

    def distance_to(self, at: QPointF) -> float:
        spot, points = complex(at.x(), at.y()), self.route.points()
        distances = []
        for start, end in pairwise(points):
            along = ((spot - start) / ((end - start) or 1)).real
            distances.append(abs(start + min(max(along, 0), 1) * (end - start) - spot))
        return min(distances)

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        ink = colour("accent" if self._lit else "border_strong")
        pen = QPen(ink, 2.8 if self._chosen else 1.6 if self._lit else 1.2)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if not self.caption:
            pen.setDashPattern([3, 3])
        painter.setPen(pen)
        painter.drawPolyline(self._line)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon(self._head)

    def dress(self, *, chosen: bool, lit: bool, singled_out: bool, opacity: float) -> None:
        self.setOpacity(opacity)
        # A faded line and its caption lie below all that is not faded.
        level = 0 if opacity == 1 else -2
        self.setZValue(level)
        if (chosen, lit) != (self._chosen, self._lit):
            self._chosen, self._lit = chosen, lit
            self.update()
        if self.caption:
            usual = ("accent_text" if lit else "muted", "surface")
            self.caption.dress(*(("on_fill", "accent_fill") if chosen else usual), opacity)
            self.caption.setVisible(self.share is not None or singled_out)
            self.caption.setZValue(3 if singled_out else level + 1)
