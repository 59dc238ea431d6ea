"""The numbers and bars of the overview. Each is a button that leads to its list."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from app.translation import tr
from ui.desktop import theme
from ui.desktop.theme import Font, colour, font, scaled
from ui.desktop.widgets import line_height, no_mnemonic, paint_line, set_tooltip
from ui.desktop.widgets.keys import is_enter
from ui.desktop.wording import shortened

_INSET = 6
_ICON = 16
_LONGEST_LINE = 300
_TALLEST_BAR = 27
_WIDEST_BAR = 26
_Align = Qt.AlignmentFlag


class TileLabel(NamedTuple):
    icon: str
    heading: str
    caption: str


class Target(QAbstractButton):
    """Its object name says what it leads to, so the focus can find it again after a reload."""

    def __init__(self, key: str, count: int, name: str, lead: Callable[[], object]) -> None:
        super().__init__()
        self.count = count
        self.setObjectName(key)
        self.setAccessibleName(name)
        self.setText(no_mnemonic(name))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: lead())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            lit = self.isEnabled() and self.underMouse()
            painter.setPen(QPen(colour("accent"), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(colour("accent_tint") if lit else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)
            self.paint_content(painter)

    def paint_content(self, painter: QPainter) -> None:
        """The number alone."""
        painter.setFont(font(Font.STRONG))
        painter.setPen(colour(self._ink()))
        painter.drawText(self.rect(), _Align.AlignCenter, f"{self.count:,}")

    def sizeHint(self) -> QSize:
        face = font(Font.STRONG)
        return QSize(_width(f"{self.count:,}", face) + 4 * _INSET, line_height(face) + _INSET)

    def _ink(self) -> str:
        return "accent_text" if self.count else "muted"


class Tile(Target):
    """A large number between its heading and a few words."""

    def __init__(self, key: str, count: int, label: TileLabel, lead: Callable[[], object]) -> None:
        super().__init__(key, count, f"{label.heading}: {count:,} {label.caption}", lead)
        self._label = label

    def sizeHint(self) -> QSize:
        height = 2 * line_height(font()) + line_height(_large()) + _INSET
        heading = scaled(_ICON) + _INSET + _width(self._label.heading, font(Font.STRONG))
        return QSize(heading + 2 * _INSET + 2, height)

    def paint_content(self, painter: QPainter) -> None:
        icon, heading, caption = self._label
        line = QRect(_INSET, _INSET // 2, self.width() - 2 * _INSET, line_height(font()))
        side = scaled(_ICON)
        theme.icon(icon).paint(painter, line.left(), line.center().y() + 1 - side // 2, side, side)
        beside = line.adjusted(side + _INSET, 0, 0, 0)
        paint_line(painter, beside, heading, font(Font.STRONG), colour("text"))
        for text, face, ink in (
            (f"{self.count:,}", _large(), self._ink()),
            (caption, font(Font.SMALL), "muted"),
        ):
            line = QRect(line.left(), line.bottom() + 1, line.width(), line_height(face))
            paint_line(painter, line, text, face, colour(ink))


class Counted(Target):
    """A number and what it counts, on one line."""

    def __init__(self, key: str, count: int, caption: str, lead: Callable[[], object]) -> None:
        super().__init__(key, count, f"{count:,} {caption}", lead)
        self._caption = caption

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        return QSize(size.width() - _INSET + _width(self._caption, font()), size.height())

    def paint_content(self, painter: QPainter) -> None:
        line, number = self.rect().adjusted(_INSET, 0, 0, 0), f"{self.count:,}"
        paint_line(painter, line, number, font(Font.STRONG), colour(self._ink()))
        line.setLeft(line.left() + _width(number, font(Font.STRONG)) + _INSET - 1)
        paint_line(painter, line, self._caption, font(), colour("text"))


class Statement(Target):
    """One line of the owner's or an agent's text."""

    def __init__(self, key: str, text: str, lead: Callable[[], object]) -> None:
        super().__init__(key, 1, shortened(text, _LONGEST_LINE), lead)
        set_tooltip(self, text)

    def paint_content(self, painter: QPainter) -> None:
        line = self.rect().adjusted(_INSET, 0, -_INSET, 0)
        paint_line(painter, line, self.accessibleName(), font(), colour("text"))


class Bar(Target):
    """One day of one row of a chart, under its number."""

    # Of the chart's largest number.
    share = 0.0
    ink = "accent"

    def sizeHint(self) -> QSize:
        return QSize(_WIDEST_BAR + 4, line_height(font(Font.TINY)) + _TALLEST_BAR + 3)

    def paint_content(self, painter: QPainter) -> None:
        floor = self.height() - 3
        painter.fillRect(2, floor, self.width() - 4, 1, colour("border"))
        if not self.count:
            return
        height, width = max(self.share * _TALLEST_BAR, 2), min(self.width() - 8, _WIDEST_BAR)
        shape = QRectF((self.width() - width) / 2, floor - height, width, height)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(self.ink))
        painter.drawRoundedRect(shape, 1.5, 1.5)
        face = font(Font.TINY)
        number = f"{self.count:,}"
        if _width(number, face) > self.width() and self.count >= 1000:
            number = tr("{thousands}k", thousands=self.count // 1000)
        painter.setFont(face)
        painter.setPen(colour("text"))
        above = QRectF(0, 0, self.width(), shape.top())
        painter.drawText(above, _Align.AlignHCenter | _Align.AlignBottom, number)


def _large() -> QFont:
    face = font(Font.TITLE)
    face.setPointSizeF(face.pointSizeF() * 1.25)
    return face


def _width(text: str, face: QFont) -> int:
    return QFontMetrics(face).horizontalAdvance(text)
