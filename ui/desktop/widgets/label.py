"""Labels that show text exactly as it was written, whatever it holds."""

import math
from collections.abc import Iterable
from enum import Enum

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTextLayout
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets.announcing import announce
from ui.desktop.widgets.selection import Selection
from ui.desktop.widgets.text_layout import (
    Mark,
    Span,
    elide,
    line_height,
    mark_formats,
    paint_line,
    typeset,
)
from ui.desktop.widgets.tooltip import tooltip_text

_PREFERRED_WIDTH = 560
_SIZES_KEPT = 8


class Text(Enum):
    TITLE = (Font.TITLE, "text")
    HEADING = (Font.HEADING, "text")
    SECTION = (Font.SECTION, "muted")
    LARGE = (Font.LARGE, "text")
    BODY = (Font.BODY, "text")
    STRONG = (Font.STRONG, "text")
    KEY = (Font.BODY, "muted")
    MUTED = (Font.SMALL, "muted")
    ERROR = (Font.BODY, "danger_text")
    TOAST = (Font.BODY, "toast_text")


class _PlainLabel(QLabel):
    def __init__(self, text: str, variant: Text, parent: QWidget | None) -> None:
        super().__init__(parent)
        role, self._ink = variant.value
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font(role))
        self._is_error = variant is Text.ERROR
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(text)
        if self._is_error:
            announce(self, text, urgent=True)

    def minimumSizeHint(self) -> QSize:
        height = line_height(self.font())
        return QSize(min(self.sizeHint().width(), 2 * height), height)

    def _ink_name(self) -> str:
        return self._ink if self.isEnabled() else "disabled"


class Label(_PlainLabel):
    """Wraps to the width it is given. It paints itself because QLabel cannot break a long word."""

    def __init__(
        self,
        text: str = "",
        variant: Text = Text.BODY,
        *,
        selectable: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(text, variant, parent)
        self.setWordWrap(True)
        self.selection = Selection(self) if selectable else None
        self._sizes: dict[int, QSize] = {}

    def sizeHint(self) -> QSize:
        return QSize(self._size_within(_PREFERRED_WIDTH))

    def heightForWidth(self, width: int) -> int:
        return self._size_within(width).height()

    def text_layout(self, width: int) -> QTextLayout:
        across = self.alignment() & Qt.AlignmentFlag.AlignHorizontal_Mask
        return typeset(self.text(), self.font(), width, self._formats(), across)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colour(self._ink_name()))
            selected = self.selection.formats() if self.selection else []
            self.text_layout(self.width()).draw(painter, self.rect().topLeft(), selected)

    def _size_within(self, width: int) -> QSize:
        """Remembered, as layouts ask again and again. By hash, so that no text is kept."""
        key = hash((self.text(), self.font().key(), width))
        if key not in self._sizes:
            if len(self._sizes) >= _SIZES_KEPT:
                self._sizes.clear()
            layout = self.text_layout(width)
            lines = layout.lineCount()
            widest = max(layout.lineAt(row).naturalTextWidth() for row in range(lines))
            self._sizes[key] = QSize(math.ceil(widest) + 1, lines * line_height(self.font()))
        return self._sizes[key]

    def _formats(self) -> list[QTextLayout.FormatRange]:
        return []


class MarkedLabel(Label):
    """A label in which some spans are highlighted, struck out, shown as added, or bold."""

    def __init__(
        self,
        text: str = "",
        spans: Iterable[Span] = (),
        mark: Mark = Mark.HIGHLIGHT,
        variant: Text = Text.BODY,
        *,
        selectable: bool = False,
    ) -> None:
        super().__init__(text, variant, selectable=selectable)
        self._spans, self._mark = list(spans), mark

    def set_marked(self, text: str, spans: Iterable[Span]) -> None:
        self._spans = list(spans)
        self._sizes.clear()
        self.setText(text)
        self.update()

    def _formats(self) -> list[QTextLayout.FormatRange]:
        return mark_formats(self.text(), self._spans, self._mark)


class ElidedLabel(_PlainLabel):
    """One line that ends in an ellipsis when it must; the tooltip then holds the rest."""

    def __init__(
        self, text: str = "", variant: Text = Text.BODY, *, parent: QWidget | None = None
    ) -> None:
        super().__init__(text, variant, parent)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        shown = elide(self.text(), self.font(), _PREFERRED_WIDTH)
        return QSize(self.fontMetrics().horizontalAdvance(shown) + 2, line_height(self.font()))

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip:
            return super().event(event)
        # Set only for this moment, so that clearing the label leaves no copy behind.
        cut = elide(self.text(), self.font(), self.width()) != self.text()
        self.setToolTip(tooltip_text(self.text()) if cut else "")
        handled = super().event(event)
        self.setToolTip("")
        return handled

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_line(painter, self.rect(), self.text(), self.font(), colour(self._ink_name()))
