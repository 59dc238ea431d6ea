"""Lays out plain text with marked spans. No markup is involved, so none can be injected."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from enum import Enum

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QStyle

from ui.desktop.theme import colour
from ui.desktop.widgets.direction import (
    direction_marks,
    has_right_to_left,
    is_right_to_left,
    isolated,
)

Span = tuple[int, int]
"""Start and end, counted in Python characters."""

_LINE_BREAKS = str.maketrans({"\n": "\u2028", "\u2029": "\u2028", "\r": "\u200b", "\t": " "})
_ONE_LINE = str.maketrans(dict.fromkeys("\n\r\t\v\f\x85\u2028\u2029", " "))
_LONGEST_LINE = 1000
_SHOWN_AFTER_MATCH = 20
_FAR_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute


class Mark(Enum):
    HIGHLIGHT = "highlight"
    REMOVED = "removed"
    ADDED = "added"
    STRONG = "strong"


_TINTS = {Mark.HIGHLIGHT: "highlight", Mark.REMOVED: "danger_tint", Mark.ADDED: "good_tint"}


def utf16(text: str) -> bytes:
    """Qt counts positions in UTF-16 units, of which an emoji takes two."""
    return text.encode("utf-16-le", "surrogatepass")


def utf16_length(text: str) -> int:
    return len(utf16(text)) // 2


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
        start, end = (utf16_length(text[: max(offset, 0)]) for offset in span)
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
    option = QTextOption(QStyle.visualAlignment(QGuiApplication.layoutDirection(), alignment))
    if not has_right_to_left(text):
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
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


def typeset(
    text: str,
    font: QFont,
    width: int,
    formats: list[QTextLayout.FormatRange],
    alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> QTextLayout:
    """Like `lay_out`, for text in any direction. Its positions are those of `isolated(text)`."""
    shown, formats = isolated(text), _past_direction_marks(text, formats)
    layout = lay_out(shown, font, width, formats, alignment)
    is_paragraph = alignment == Qt.AlignmentFlag.AlignLeft and layout.lineCount() > 1
    if is_paragraph and is_right_to_left(text):
        return lay_out(shown, font, width, formats, _FAR_RIGHT)
    return layout


def _past_direction_marks(
    text: str, formats: list[QTextLayout.FormatRange]
) -> list[QTextLayout.FormatRange]:
    marks = [utf16_length(text[:at]) for at, _ in direction_marks(text)] if formats else []
    if not marks:
        return formats
    spans = ((one.start, one.start + one.length, one.format) for one in formats)
    return [
        format_range(start + bisect_right(marks, start), end + bisect_left(marks, end), style)
        for start, end, style in spans
    ]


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
    layout = typeset(shown, font, rect.width() * 2, mark_formats(shown, highlights, Mark.HIGHLIGHT))
    # The line was given room to spare, so that it cannot wrap.
    indent = rect.width() if QGuiApplication.isRightToLeft() else 0
    painter.save()
    painter.setPen(ink)
    top = rect.top() + (rect.height() - line_height(font)) // 2
    layout.draw(painter, QPointF(rect.left() - indent, top))
    painter.restore()
