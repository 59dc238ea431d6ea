"""Files, folders and text that are dragged onto the window or pasted."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QRect, Qt
from PySide6.QtGui import QDropEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.exchange.previewing import Brought
from app.translation import tr
from ui.desktop.theme import Font, colour, font

_VEIL_OPACITY = 0.94


def brought_in(data: QMimeData | None) -> Brought | None:
    """A link to a web page is neither: nothing is ever fetched."""
    if data is None:
        return None
    if urls := data.urls():
        local = all(url.isLocalFile() for url in urls)
        return tuple(Path(url.toLocalFile()) for url in urls) if local else None
    return data.text() if data.text().strip() else None


def take_drop(event: QDropEvent) -> Brought | None:
    """Accepts it as a copy, as a move would have the other program delete what was dragged.

    What is dragged within Memlens is not meant as an import.
    """
    can_copy = event.possibleActions() & Qt.DropAction.CopyAction
    brought = brought_in(event.mimeData()) if can_copy and event.source() is None else None
    if brought:
        event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(bool(brought))
    return brought


def paint_drop_frame(painter: QPainter, rect: QRect, fill: str, line: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(colour(line), 1.5, Qt.PenStyle.DashLine))
    painter.setBrush(colour(fill))
    painter.drawRoundedRect(rect.adjusted(1, 1, -1, -1), 10, 10)


class DropVeil(QWidget):
    """Covers its parent during a drag, so that no text field beneath takes the drop for itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._covered = parent
        self.hide()

    def cover(self) -> None:
        self.setGeometry(self._covered.rect())
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(_VEIL_OPACITY)
            painter.fillRect(self.rect(), colour("surface"))
            inner = self.rect().adjusted(12, 12, -12, -12)
            paint_drop_frame(painter, inner, "selected_row", "accent")
            painter.setOpacity(1)
            painter.setFont(font(Font.TITLE))
            painter.setPen(colour("accent_text"))
            painter.drawText(inner, Qt.AlignmentFlag.AlignCenter, tr("Drop to see what it holds"))
