"""Pictures as arrays, and contrast as WCAG 2 defines it."""

import numpy as np
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

FOR_TEXT, FOR_SHAPES = 4.5, 3.0

_LEVELS = np.arange(256) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def pixels(window, place=None):
    """Rows of red, green and blue, one for each point whatever the screen's scale."""
    picture = window.grab(place or window.rect())
    image = picture.toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    step = round(picture.devicePixelRatio())
    return rows[::step, ::step, :3].copy()


def part(picture, place: QRect):
    return picture[
        max(place.top(), 0) : place.bottom() + 1, max(place.left(), 0) : place.right() + 1
    ]


def contrast(one, other):
    """Of two colours, or of two pictures point by point."""
    one, other = (
        _LINEAR[np.asarray(rgb)] @ (0.2126, 0.7152, 0.0722) + 0.05 for rgb in (one, other)
    )
    return np.maximum(one, other) / np.minimum(one, other)


def commonest(picture):
    packed = picture.reshape(-1, 3).astype(np.int32) @ (1 << 16, 1 << 8, 1)
    values, counts = np.unique(packed, return_counts=True)
    return tuple(int(values[counts.argmax()]).to_bytes(3))


def hex_name(rgb):
    return "#" + bytes(map(int, rgb)).hex()
