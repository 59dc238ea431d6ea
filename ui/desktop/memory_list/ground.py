"""Paints what lies under a row's words: its heading, and whether it is chosen or has the focus."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle

from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import line_height, paint_line

MARGIN = 20
_BAR = 3
_State = QStyle.StateFlag


def heading_height() -> int:
    return line_height(font(Font.SECTION)) + 16


def heading_line(top: int, width: int) -> QRect:
    return QRect(MARGIN, top + 12, width - 2 * MARGIN, line_height(font(Font.SECTION)))


def paint_heading(painter: QPainter, rect: QRect, text: str) -> QRect:
    """Returns what is left of `rect` for the row."""
    # Qt has already painted the whole row as selected.
    painter.fillRect(rect, colour("surface"))
    line = heading_line(rect.top(), rect.width())
    paint_line(painter, line, text, font(Font.SECTION), colour("muted"))
    return rect.adjusted(0, heading_height(), 0, 0)


def paint_ground(
    painter: QPainter, rect: QRect, state: QStyle.StateFlag, *, ruled: bool = True
) -> None:
    """A bar marks the chosen rows, a frame the keyboard's place when that is not one of them."""
    if state & _State.State_Selected:
        painter.fillRect(rect, colour("selected_row"))
    elif state & _State.State_MouseOver:
        painter.fillRect(rect, colour("card"))
    if ruled:
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("rule"))
    if state & _State.State_Selected:
        painter.fillRect(rect.left(), rect.top(), _BAR, rect.height(), colour("accent"))
    elif state & _State.State_HasFocus:
        painter.setPen(colour("accent"))
        painter.drawRect(rect.adjusted(0, 0, -1, -1))


def paint_placeholder(painter: QPainter, rect: QRect) -> None:
    """In place of two lines that are not read yet."""
    for top, share in ((5, 0.55), (rect.height() // 2 + 6, 0.3)):
        bar = QRect(rect.left(), rect.top() + top, int(rect.width() * share), 8)
        painter.fillRect(bar, colour("rule"))
