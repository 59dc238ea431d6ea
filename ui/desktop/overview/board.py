"""The overview's cards in rows, which fold when the window is narrow."""

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from app.history.figures import DAYS
from app.history.week import Week
from app.review.inbox import InboxCounts
from app.translation import tr
from ui.desktop.brief.copying import copy_brief_link
from ui.desktop.overview import cards
from ui.desktop.session import Session
from ui.desktop.theme import font
from ui.desktop.widgets import Label, Text, line_height
from ui.desktop.wording import when

_GAP = 12
# In line heights, so that larger type folds sooner.
_NARROWEST_PAIR = 47


class Board(QWidget):
    def __init__(
        self, session: Session, week: Week, inbox: InboxCounts, looks: cards.Looks, folders: int = 0
    ) -> None:
        super().__init__()
        self._pairs: list[QHBoxLayout] = []
        self._column = column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(_GAP)
        head = QHBoxLayout()
        head.addWidget(Label(tr("Overview"), Text.TITLE), 1)
        column.addLayout(head)
        tiles = QWidget()
        row = QHBoxLayout(tiles)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(_GAP)
        for card in cards.waiting_cards(session, week, inbox):
            row.addWidget(card, 1)
        self._add_heading(tr("Waiting for you"))
        self._add_pair(tiles, cards.look_card(session, looks))
        if folders:
            column.addWidget(cards.folders_link(session, folders))
        self._add_heading(
            tr(
                "The last {days} days, since {day}",
                days=DAYS,
                day=when(week.days[0], week.days[-1]),
            )
        )
        self._add_pair(cards.changes_card(session, week), cards.reads_card(session, week))
        self._add_pair(cards.most_read_card(session, week), cards.unanswered_card(session, week))
        column.addStretch(1)
        # Made last, so that Tab reaches what waits first.
        head.addWidget(copy_brief_link(session, self))

    def fit(self, width: int) -> None:
        way, narrow = QBoxLayout.Direction, width < _NARROWEST_PAIR * line_height(font())
        for pair in self._pairs:
            pair.setDirection(way.TopToBottom if narrow else way.LeftToRight)
            for position in range(pair.count()):
                pair.setStretch(position, 0 if narrow else 1)

    def _add_heading(self, text: str) -> None:
        label = Label(text, Text.SECTION)
        self._column.addSpacing(2)
        self._column.addWidget(label)

    def _add_pair(self, *widgets: QWidget) -> None:
        pair = QHBoxLayout()
        pair.setSpacing(_GAP)
        self._column.addLayout(pair)
        for widget in widgets:
            # Equal halves, whatever each would like.
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            pair.addWidget(widget)
        self._pairs.append(pair)
