"""Lays out plain text with marked spans. No markup is involved, so none can be injected."""

from bisect import bisect_left
from collections.abc import Iterable
from enum import Enum

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from ui.desktop.theme import colour

Span = tuple[int, int]
"""Start and end, counted in Python characters."""

_LINE_BREAKS = str.maketrans({"\n": "\u2028", "\u2029": "\u2028", "\r": "\u200b", "\t": " "})
_ONE_LINE = str.maketrans(dict.fromkeys("\n\r\t\v\f\x85\u2028\u2029", " "))
_LONGEST_LINE = 1000
_SHOWN_AFTER_MATCH = 20


class Mark(Enum):
    HIGHLIGHT = "highlight"
    REMOVED = "removed"
    ADDED = "added"
    STRONG = "strong"


_TINTS = {Mark.HIGHLIGHT: "highlight", Mark.REMOVED: "danger_tint", Mark.ADDED: "good_tint"}


def utf16(text: str) -> bytes:
    """Qt counts positions in UTF-16 units, of which an emoji takes two."""
    return text.encode("utf-16-le", "surrogatepass")


def format_range(start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
    result = QTextLayout.FormatRange()
    result.start, result.length, result.format = start, end - start, style
    return result


def mark_formats(text: str, spans: Iterable[Span], mark: Mark) -> list[QTextLayout.FormatRange]:
    style = QTextCharFormat()
    if mark is Mark.STRONG:
        style.setFontWeight(QFont.Weight.DemiBold)
    else:
        style.setBackground(colour(_TINTS[mark]))
        style.setForeground(colour("text"))
        style.setFontStrikeOut(mark is Mark.REMOVED)
    ranges = []
    for span in spans:
        start, end = (len(utf16(text[: max(offset, 0)])) // 2 for offset in span)
        if start < end:
            ranges.append(format_range(start, end, style))
    return ranges


def line_height(font: QFont) -> int:
    return round(QFontMetrics(font).height() * 1.14)


def lay_out(
    text: str,
    font: QFont,
    width: int,
    formats: list[QTextLayout.FormatRange],
    alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> QTextLayout:
    """Wraps between words, or within a word that is too long. Lines are `line_height` apart."""
    layout = QTextLayout(text.translate(_LINE_BREAKS), font)
    option = QTextOption(alignment)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    step = line_height(font)
    metrics = QFontMetrics(font)
    baseline = (step - metrics.height()) // 2 + metrics.ascent()
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width, 1))
        line.setPosition(QPointF(0, line.lineNumber() * step + baseline - line.ascent()))
    layout.endLayout()
    return layout


def elide(text: str, font: QFont, width: int) -> str:
    line = text[:_LONGEST_LINE].translate(_ONE_LINE)
    return QFontMetrics(font).elidedText(line, Qt.TextElideMode.ElideRight, width)


def with_match_in_view(
    text: str, spans: list[Span], font: QFont, width: int
) -> tuple[str, list[Span]]:
    """Drops words from the start, but only if eliding would hide the first span."""
    line, metrics = text.translate(_ONE_LINE), QFontMetrics(font)

    def fits(start: int, end: int) -> bool:
        shown = ("…" if start else "") + line[start:end] + ("…" if line[end:] else "")
        return metrics.horizontalAdvance(shown) <= width

    if not spans or not spans[0][0] or fits(0, spans[0][1]):
        return text, spans
    first, end = spans[0][0], spans[0][1] + _SHOWN_AFTER_MATCH
    start = bisect_left(range(first), True, lo=1, key=lambda start: fits(start, end))
    start = line.find(" ", start - 1, first) + 1 or start
    return "…" + text[start:], [(left - start + 1, right - start + 1) for left, right in spans]


def paint_line(
    painter: QPainter,
    rect: QRect,
    text: str,
    font: QFont,
    ink: QColor,
    highlights: Iterable[Span] = (),
) -> None:
    """One elided line, centred vertically in `rect`: for list delegates."""
    shown = elide(text, font, rect.width())
    layout = lay_out(shown, font, rect.width() * 2, mark_formats(shown, highlights, Mark.HIGHLIGHT))
    # Right-to-left text starts at the far end of its line.
    indent = layout.lineAt(0).naturalTextRect().left()
    painter.save()
    painter.setPen(ink)
    top = rect.top() + (rect.height() - line_height(font)) // 2
    layout.draw(painter, QPointF(rect.left() - indent, top))
    painter.restore()
