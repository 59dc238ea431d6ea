"""The text of a conversation. Only what is in view is laid out and marked."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import takewhile

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from app.conversations.reading import Passage
from app.forgetting.passages import BLANK
from app.translation import tr
from ui.desktop.conversations.marks import BLANK_MEANING, styles_of
from ui.desktop.conversations.page import Page, Piece, Role
from ui.desktop.conversations.painting import blocks_in_view, paint_backdrop, paint_outlines
from ui.desktop.conversations.spots import Spot
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import Span

_MARGIN = 26
_FONTS = {Role.HEADING: Font.SECTION, Role.FOLD: Font.SMALL, Role.GAP: Font.SMALL}
_MOST_OUTLINED = 200
_Flag = Qt.TextInteractionFlag

# A message's id and an offset in it, or None for its heading. Unlike a position, it lasts.
_Anchor = tuple[str, Span | None]


class Transcript(QPlainTextEdit):
    # The caret, the selection or the text is another.
    moved = Signal()
    fold_toggled = Signal(str)

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self.setProperty("role", "page")
        self.setAccessibleName(tr("Transcript"))
        self.setTextInteractionFlags(_Flag.TextSelectableByMouse | _Flag.TextSelectableByKeyboard)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))
        self.document().setDocumentMargin(_MARGIN)
        self.viewport().setMouseTracking(True)
        self.page = Page()
        self._found: tuple[str, Sequence[Span]] = ("", ())
        self._styled: tuple[range, QColor] | None = None
        self._place: tuple[_Anchor, _Anchor] | None = None
        self._rewriting = False
        self.updateRequest.connect(self._style_what_shows)
        self.cursorPositionChanged.connect(self._tell_moved)
        self.selectionChanged.connect(self._tell_moved)

    @property
    def spot(self) -> Spot | None:
        """The one that the caret is in."""
        return self.page.spot_at(self.textCursor().selectionStart())

    def passage(self) -> Passage | None:
        """What is selected, or else the chosen spot."""
        cursor, spot = self.textCursor(), self.spot
        if cursor.hasSelection():
            return self.page.passage(cursor.selectionStart(), cursor.selectionEnd())
        return Passage(self.page.conversation_id, spot.message_id, spot.span) if spot else None

    def show_page(self, page: Page) -> None:
        """Rewrites only what differs, so that the selection and the place in view stay."""
        old, top = self.page, self.firstVisibleBlock().position()
        if old.pieces:
            self._place = (self._anchor_at(top), self._anchor_at(self.textCursor().position()))
        same = old.conversation_id == page.conversation_id
        head = _alike(old.pieces, page.pieces) if same else 0
        tail = _alike(old.pieces[head:][::-1], page.pieces[head:][::-1]) if same else 0
        start, end = old.starts[head], old.starts[len(old.pieces) - tail]
        caret_lost = start <= self.textCursor().position() <= end
        self._rewriting, self.page = True, page
        self.setExtraSelections([])
        self._rewrite(start, end, page.pieces[head : len(page.pieces) - tail])
        if page.pieces and self._place and page.pieces != old.pieces:
            if caret_lost:
                self._put_caret(page.position_of(*self._place[1]) or 0)
            self._scroll_to(top if same and start > top else page.position_of(*self._place[0]) or 0)
        elif not old.pieces:
            self._put_caret(0)
        self._rewriting, self._styled = False, None
        self._style_what_shows()
        self._tell_moved()

    def reveal(self, message_id: str, spans: Sequence[Span], *, outline: bool = False) -> None:
        self._found = (message_id, spans[:_MOST_OUTLINED] if outline else ())
        position = self.page.position_of(message_id, spans[0] if spans else None)
        if position is not None:
            self._put_caret(position)
            self.centerCursor()
        self.viewport().update()

    def step(self, *, forwards: bool) -> None:
        """To the next spot, and from the last round to the first."""
        page, spots = self.page, self.page.spots
        if not spots:
            return

        def start_of(spot: Spot) -> int:
            return page.position_of(spot.message_id, spot.span) or 0

        here = start_of(self.spot) if self.spot else self.textCursor().position()
        following = (bisect_right if forwards else bisect_left)(spots, here, key=start_of)
        spot = spots[(following if forwards else following - 1) % len(spots)]
        self.reveal(spot.message_id, [spot.span])

    def paintEvent(self, event: QPaintEvent) -> None:
        # The scheme may have changed.
        self._style_what_shows()
        with QPainter(self.viewport()) as painter:
            paint_backdrop(painter, self, self.page)
        super().paintEvent(event)
        (message_id, spans), spot = self._found, self.spot
        if spot and not (spans and message_id == spot.message_id):
            message_id, spans = spot.message_id, [spot.span]
        stretches = [one for span in spans for one in self.page.stretches(message_id, span)]
        with QPainter(self.viewport()) as painter:
            paint_outlines(painter, self, stretches)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        piece = self.page.piece_at(self.textCursor().position())
        confirms = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
        if confirms and piece.role is Role.FOLD:
            self.fold_toggled.emit(piece.message_id)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._found = ("", ())
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        piece = self._piece_under(event.position().toPoint())
        clicked = event.button() == Qt.MouseButton.LeftButton
        if clicked and piece.role is Role.FOLD and not self.textCursor().hasSelection():
            self.fold_toggled.emit(piece.message_id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        on_link = self._piece_under(event.position().toPoint()).role is Role.FOLD
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if on_link else shapes.IBeamCursor)

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().viewportEvent(event)
        position = self.cursorForPosition(event.pos()).position()
        piece = self.page.piece_at(position)
        at = self.page.offset_at(position) - piece.offset
        on_blank = BLANK in piece.text[max(at - len(BLANK), 0) : at + len(BLANK)]
        QToolTip.showText(event.globalPos(), BLANK_MEANING if on_blank else "", self)
        return True

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(
            self.textCursor().selectedText().replace("\u200b\u2029", "\n").replace("\u2029", "\n")
        )
        return data

    def _rewrite(self, start: int, end: int, pieces: Sequence[Piece]) -> None:
        styles = {role: QTextCharFormat() for role in Role}
        for role, size in _FONTS.items():
            styles[role].setFont(font(size))
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for piece in pieces:
            cursor.insertText(piece.text + "\n", styles[piece.role])
        cursor.endEditBlock()
        if not self.page.pieces:
            # Removing text leaves it in the document's own buffer.
            self.clear()

    def _style_what_shows(self) -> None:
        if self._rewriting or not self.page.pieces:
            return
        positions = [block.position() for block, _ in blocks_in_view(self)] or [0]
        showing = range(self.page.number_at(positions[0]), self.page.number_at(positions[-1]) + 1)
        if (showing, colour("text")) == self._styled:
            return
        self._styled, selections = (showing, colour("text")), []
        for (start, end), style in (one for n in showing for one in styles_of(self.page, n)):
            selection, cursor = QTextEdit.ExtraSelection(), QTextCursor(self.document())
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            selection.cursor, selection.format = cursor, style
            selections.append(selection)
        self.setExtraSelections(selections)

    def _anchor_at(self, position: int) -> _Anchor:
        page = self.page
        nearby = page.pieces[page.number_at(position) :][:4]
        piece, offset = page.piece_at(position), page.offset_at(position)
        if piece.role in (Role.BODY, Role.FOLD):
            return piece.message_id, (offset, offset + 2)
        return next((one.message_id for one in nearby if one.message_id), ""), None

    def _piece_under(self, point: QPoint) -> Piece:
        return self.page.piece_at(self.cursorForPosition(point).position())

    def _put_caret(self, position: int) -> None:
        cursor = self.textCursor()
        cursor.setPosition(position)
        self.setTextCursor(cursor)

    def _scroll_to(self, position: int) -> None:
        self.verticalScrollBar().setValue(self.document().findBlock(position).firstLineNumber())

    def _tell_moved(self) -> None:
        if not self._rewriting:
            self.viewport().update()
            self.moved.emit()


def _alike(one: Sequence[Piece], other: Sequence[Piece]) -> int:
    """How many pieces they begin with in common."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
