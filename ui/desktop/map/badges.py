"""The mark of each kind of node. Shape and icon tell them apart as well as colour does."""

import cmath

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF

from app.vocabulary import EntityKind
from ui.desktop.theme import colour, icon

_TONES = {
    EntityKind.PERSON: "accent",
    EntityKind.PROJECT: "good",
    EntityKind.ORGANISATION: "warning",
    EntityKind.THING: "neutral",
}
_CORNERS = {EntityKind.ORGANISATION: 6, EntityKind.THING: 4}


def point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def outline(kind: EntityKind, radius: float) -> QPainterPath:
    path = QPainterPath()
    if corners := _CORNERS.get(kind):
        turns = (2 * cmath.pi * corner / corners for corner in range(corners))
        path.addPolygon(QPolygonF([point(1j * cmath.rect(radius, turn)) for turn in turns]))
        path.closeSubpath()
    elif kind is EntityKind.PROJECT:
        half = radius * 0.9
        path.addRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), half / 2.2, half / 2.2)
    else:
        path.addEllipse(QPointF(), radius, radius)
    return path


def paint_badge(painter: QPainter, kind: EntityKind, radius: float, *, filled: bool) -> None:
    """Around the painter's origin."""
    ink, tint = f"{_TONES[kind]}_text", f"{_TONES[kind]}_tint"
    painter.setPen(QPen(colour(ink), 1.3))
    painter.setBrush(colour(ink if filled else tint))
    painter.drawPath(outline(kind, radius))
    half = round(radius * (0.48 if kind is EntityKind.THING else 0.58))
    icon(kind, "surface" if filled else ink).paint(painter, QRect(-half, -half, 2 * half, 2 * half))
