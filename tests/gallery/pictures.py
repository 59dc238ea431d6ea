"""Saves pictures, and contact sheets of several at once."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter

_COLUMNS, _ROWS = 2, 3
_WIDTH, _HEIGHT, _CAPTION, _GAP = 948, 507, 22, 8


class Album:
    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._paths = []

    def add(self, name, widget):
        self._paths.append(self._folder / f"{name}.png")
        widget.grab().save(str(self._paths[-1]))

    def save_sheets(self):
        each = _COLUMNS * _ROWS
        for number, first in enumerate(range(0, len(self._paths), each), 1):
            sheet = _sheet(self._paths[first : first + each])
            sheet.save(str(self._folder / f"sheet-{number:02}.png"))


def _sheet(paths):
    across, down = _WIDTH + _GAP, _HEIGHT + _CAPTION + _GAP
    rows = -(-len(paths) // _COLUMNS)
    sheet = QImage(_COLUMNS * across, rows * down, QImage.Format.Format_RGB32)
    sheet.fill(QColor("#6b6f78"))
    with QPainter(sheet) as painter:
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        painter.setPen(QColor("white"))
        painter.setFont(QFont(painter.font().family(), 11))
        for at, path in enumerate(paths):
            left, top = at % _COLUMNS * across, at // _COLUMNS * down
            painter.drawText(QRect(left + 2, top + 2, _WIDTH, _CAPTION), path.stem)
            painter.drawImage(left, top + _CAPTION, _shrunk(QImage(str(path))))
    return sheet


def _shrunk(picture):
    if picture.width() <= _WIDTH and picture.height() <= _HEIGHT:
        return picture
    keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    return picture.scaled(_WIDTH, _HEIGHT, keep, smooth)
