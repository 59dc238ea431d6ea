"""The type scale. Every size is a multiple of the body size, which follows the system's."""

from enum import Enum

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QGuiApplication

_SMALLEST_BODY_PIXELS = 14


class Font(Enum):
    TITLE = (1.5, QFont.Weight.Bold)
    HEADING = (1.22, QFont.Weight.DemiBold)
    LARGE = (1.08, QFont.Weight.Normal)
    BODY = (1.0, QFont.Weight.Normal)
    STRONG = (1.0, QFont.Weight.DemiBold)
    SMALL = (0.9, QFont.Weight.Normal)
    SECTION = (0.86, QFont.Weight.DemiBold)
    TINY = (0.83, QFont.Weight.Normal)


def body_font(system: QFont) -> QFont:
    body = QFont(system)
    if QFontDatabase.hasFamily("Inter"):
        body.setFamilies(["Inter", system.family()])
        # Full hinting spoils Inter's spacing.
        body.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    pixels = QFontInfo(system).pixelSize()
    dots_per_inch = QGuiApplication.primaryScreen().logicalDotsPerInch()
    body.setPointSizeF(max(pixels, _SMALLEST_BODY_PIXELS) * 72 / dots_per_inch)
    return body


def scaled(pixels: int) -> int:
    """A length that suits the smallest body size, grown along with the system's font."""
    return round(pixels * QFontInfo(QGuiApplication.font()).pixelSize() / _SMALLEST_BODY_PIXELS)


def font(role: Font = Font.BODY) -> QFont:
    scale, weight = role.value
    result = QGuiApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    result.setWeight(weight)
    return result
