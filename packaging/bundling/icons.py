"""The app's icon in each system's format, drawn by Qt from the window's own."""

import struct
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bootstrap.console import SetupError
from bundling.product import ICON

_SIZES = (16, 24, 32, 48, 64, 128, 256, 512)
_APPLE_KINDS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512}


def draw_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pictures = {size: _draw(size, folder / f"{size}.png").read_bytes() for size in _SIZES}
    _draw(256, folder / "memlens.ico")
    # Qt can write this format too, but then calls its own file corrupt.
    parts = b"".join(_chunk(kind, pictures[size]) for kind, size in _APPLE_KINDS.items())
    (folder / "memlens.icns").write_bytes(_chunk(b"icns", parts))


def _draw(size: int, file: Path) -> Path:
    drawing = QSvgRenderer(str(ICON))
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        drawing.render(painter)
    if not (drawing.isValid() and image.save(str(file))):
        raise SetupError(f"Could not draw {ICON} as {file}.")
    return file


def _chunk(kind: bytes, content: bytes) -> bytes:
    return struct.pack(">4sI", kind, len(content) + 8) + content
