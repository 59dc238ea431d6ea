"""Paints an entry: its date, its mark on the rail, what happened, and when it was believed."""

from collections.abc import Iterable
from datetime import date
from functools import partial

from PySide6.QtCore import QObject, QPoint, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from app.dates import local_time
from app.history import telling
from app.history.entries import Entry, Timeline
from app.history.turns import Event
from app.wording import day_and_month
from ui.desktop import theme
from ui.desktop.memory_list.ground import MARGIN, paint_ground
from ui.desktop.theme import Font, colour, font, scaled
from ui.desktop.timeline.model import Index, TimelineModel, fold_offer, name_of, remarks
from ui.desktop.timeline.spans import paint_spans, span_width
from ui.desktop.widgets import Span, Tone, line_height, paint_line, with_match_in_view
from ui.desktop.widgets.text_layout import elide
from ui.desktop.wording import dotted, short_day

_PADDING = 7
_MARK = 22
_GAP = 10
_LONGEST_LINE = 600
# Below this width the dates shrink to the day of the month, which the heading completes.
_ROOMY = 560
# Below this width the words need the room of the bars.
WIDTH_FOR_BARS = 480
_INDENT = 14
# The widest of these sets the width of the dates.
_DAYS = [day_and_month(date(2000, month, 28)) for month in range(1, 13)]
# The commonest event has a plain dot, so that the others stand out.
_MARKS = {
    Event.EPISODE: ("episode", Tone.ACCENT),
    Event.CORRECTED: ("edit", Tone.WARNING),
    Event.REPLACED: ("replace", Tone.WARNING),
    Event.RETIRED: ("retire", Tone.NEUTRAL),
    Event.ENDED: ("ended", Tone.NEUTRAL),
    Event.REINSTATED: ("reinstate", Tone.GOOD),
    Event.ELSEWHERE: ("source", Tone.NEUTRAL),
    Event.MILESTONE: ("milestone", Tone.GOOD),
    Event.CLOSED: ("project", Tone.NEUTRAL),
    Event.REOPENED: ("project", Tone.GOOD),
    Event.MILESTONE_REOPENED: ("milestone", Tone.NEUTRAL),
}


def row_height(*, tall: bool = False) -> int:
    return line_height(font()) + (1 + tall) * line_height(font(Font.SMALL)) + 2 * _PADDING


def heading_height() -> int:
    return line_height(font(Font.STRONG)) + 14


class TimelineDelegate(QStyledItemDelegate):
    """A month's heading is painted on top of its first row, so rows and entries stay one to one."""

    def __init__(self, model: TimelineModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not (rows := self._model.rows):
            return
        number, rect, timeline = index.row(), QRect(option.rect), rows.timeline
        entry, roomy = timeline.entries[number], rect.width() >= scaled(_ROOMY)
        date_width = max(
            map(QFontMetrics(font(Font.SMALL)).horizontalAdvance, _DAYS if roomy else ["30"])
        )
        rail = MARGIN + date_width + _GAP + _MARK // 2
        # Qt has already painted the whole row as selected.
        painter.fillRect(rect, colour("surface"))
        if heading := rows.headings.get(number):
            _paint_heading(painter, rect, heading, rail if number else None)
            rect.setTop(rect.top() + heading_height())
        paint_ground(painter, rect, option.state, ruled=False)
        first = QRect(MARGIN, rect.top() + _PADDING, date_width + 2, line_height(font()))
        centre = QPoint(rail, first.center().y() + 1)
        bottom = rect.bottom() + 1 if number < len(timeline.entries) - 1 else centre.y()
        painter.fillRect(rail - 1, rect.top(), 2, bottom - rect.top(), colour("divider"))
        first_left = rail + _MARK // 2 + _GAP + _INDENT * entry.nested
        if not entry.nested:
            _paint_mark(
                painter, centre, Event.CORRECTED if telling.is_narrowing(entry) else entry.event
            )
        local = local_time(entry.at)
        painter.setFont(font(Font.SMALL))
        painter.setPen(colour("muted"))
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if not entry.nested:
            painter.drawText(first, right, day_and_month(local) if roomy else str(local.day))

        width = span_width(rect.width()) if rect.width() >= scaled(WIDTH_FOR_BARS) else 0
        span = QRect(rect.right() + 1 - MARGIN - width, first.top(), width, first.height())
        first.setLeft(first_left)
        first.setRight(span.left() - (16 if width else 1))
        _paint_words(painter, first, span.right() - first.left(), timeline, entry)
        if width:
            _paint_span(painter, span, timeline, entry)


def _paint_heading(painter: QPainter, rect: QRect, text: str, rail: int | None) -> None:
    face = font(Font.STRONG)
    line = QRect(MARGIN, rect.top() + 10, rect.width() - 2 * MARGIN, line_height(face))
    if rail:
        painter.fillRect(rail - 1, rect.top(), 2, 6, colour("divider"))
    paint_line(painter, line, text, face, colour("text"))
    line.setLeft(line.left() + QFontMetrics(face).horizontalAdvance(text) + _GAP)
    painter.fillRect(line.left(), line.center().y() + 1, line.width(), 1, colour("rule"))


def _paint_mark(painter: QPainter, centre: QPoint, event: Event) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if event in _MARKS:
        icon, tone = _MARKS[event]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(f"{tone}_tint"))
        painter.drawEllipse(centre, _MARK // 2, _MARK // 2)
        theme.icon(icon, f"{tone}_text").paint(painter, centre.x() - 7, centre.y() - 7, 14, 14)
    else:
        painter.setPen(QPen(colour("accent"), 2))
        painter.setBrush(colour("surface"))
        painter.drawEllipse(centre, 4, 4)
    painter.restore()


def _paint_words(
    painter: QPainter, first: QRect, width: int, timeline: Timeline, entry: Entry
) -> None:
    """The third line passes under the bar, and so has the whole `width`."""
    happened, small = telling.what_happened(entry), font(Font.SMALL)
    tone = f"{_MARKS[entry.event][1]}_text" if entry.event in _MARKS else "muted"
    second = _Line(painter, first.left(), first.bottom() + 1, first.width())
    if not entry.state:
        name, offer = name_of(entry), fold_offer(entry)
        paint_line(painter, first, name or happened, font(Font.STRONG), colour("text"))
        told = dotted(happened if name else None, telling.what_it_did(entry))
        room = first.width() - QFontMetrics(small).horizontalAdvance(f"   {offer}") - _GAP
        second.add(elide(told, small, room), small, tone)
        second.add(offer and f"  {offer}", small, "accent_text")
        return
    stands = timeline.stands(entry)
    text = entry.state.statement[:_LONGEST_LINE]
    text, marks = with_match_in_view(text, timeline.marks(text), font(), first.width())
    paint_line(painter, first, text, font(), colour("text" if stands else "muted"), marks)
    second.add(f"{happened} ", small, tone)
    aside = remarks(timeline, entry)
    if not (went := telling.what_went(entry)):
        second.add(aside and f"· {aside}", small, "muted")
        return
    struck, went = QFont(small), went[:_LONGEST_LINE]
    struck.setStrikeOut(True)
    second.add(went, struck, "muted", timeline.marks(went))
    third = _Line(painter, first.left(), second.rect.bottom() + 1, width)
    if chain := telling.chain_words(timeline, entry, 24):
        *earlier, latest = chain
        bold = QFont(small)
        bold.setWeight(QFont.Weight.DemiBold)
        room = width - QFontMetrics(bold).horizontalAdvance(latest)
        before = "".join(f"{word}  →  " for word in earlier)
        before = QFontMetrics(small).elidedText(before, Qt.TextElideMode.ElideLeft, room - 4)
        third.add(before, small, "muted")
        third.add(latest, bold, "text")
        aside = aside and f" · {aside}"
    third.add(aside, small, "muted")


def _paint_span(painter: QPainter, rect: QRect, timeline: Timeline, entry: Entry) -> None:
    belief = timeline.belief(entry)
    paint_spans(painter, rect, timeline, belief, entry.at, timeline.before(entry))
    if belief:
        words = partial(short_day, today=timeline.now.astimezone().date())
        face = font(Font.TINY)
        below = rect.translated(0, rect.height())
        below.setHeight(line_height(font(Font.SMALL)))
        painter.setFont(face)
        painter.setPen(colour("muted"))
        text = elide(telling.held_words(belief, words), face, rect.width() + 12)
        flags = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(below.adjusted(-14, 0, 0, 0), flags, text)


class _Line:
    """Pieces of small text, one after the other, for as long as there is room."""

    def __init__(self, painter: QPainter, left: int, top: int, width: int) -> None:
        self._painter = painter
        self.rect = QRect(left, top, width, line_height(font(Font.SMALL)))

    def add(self, text: str, face: QFont, ink: str, marks: Iterable[Span] = ()) -> None:
        if text and self.rect.width() > _GAP:
            paint_line(self._painter, self.rect, text, face, colour(ink), marks)
            used = QFontMetrics(face).horizontalAdvance(text[:_LONGEST_LINE])
            self.rect.setLeft(self.rect.left() + used)
