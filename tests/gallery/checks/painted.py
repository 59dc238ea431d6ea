"""What text a widget really paints, where and in which colour, whoever does the painting."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPaintDevice, QPaintEngine
from PySide6.QtWidgets import QWidget

from tests.gallery.checks.places import place_of, shown_part


class Words(NamedTuple):
    widget: QWidget
    text: str
    ink: QColor
    # Of the letters' bodies, in the window: all of them, and the part that is not cut off.
    place: QRect
    shown: QRect


def painted_by(widget):
    """Not by its children."""
    visible = shown_part(widget)
    if visible.isEmpty():
        return []
    paper = _Paper(widget.size())
    QWidget.render(widget, paper, QPoint(), widget.rect(), QWidget.RenderFlag(0))
    corner = place_of(widget).topLeft()
    runs = ((text, ink, place.translated(corner)) for text, ink, place in paper.engine.runs)
    return [
        Words(widget, text, ink, place, place & visible)
        for text, ink, place in runs
        if text.strip() and not (place.isEmpty() or (place & visible).isEmpty())
    ]


class _Listener(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.runs = []

    def drawTextItem(self, at, item):
        painter, height = self.painter(), QFontMetricsF(item.font()).capHeight()
        place = QRectF(at.x(), at.y() - height, item.width(), height)
        ink = painter.pen().color()
        ink.setAlphaF(ink.alphaF() * painter.opacity())
        core = place.toRect().adjusted(1, 1, -1, -1)
        if painter.hasClipping() and not painter.clipRegion().intersects(core):
            return
        # Icons are letters of a font of their own.
        if not any("\ue000" <= letter <= "\uf8ff" for letter in item.text()):
            self.runs.append(
                (item.text(), ink, painter.combinedTransform().mapRect(place).toRect())
            )

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    begin = end = updateState = _ignore
    drawEllipse = drawImage = drawLines = drawPath = drawPixmap = _ignore
    drawPoints = drawPolygon = drawRects = drawTiledPixmap = _ignore


class _Paper(QPaintDevice):
    def __init__(self, size: QSize):
        super().__init__()
        self.engine = _Listener()
        self._like = QImage(size, QImage.Format.Format_Mono)

    def paintEngine(self):
        return self.engine

    def metric(self, metric):
        return self._like.metric(metric)
