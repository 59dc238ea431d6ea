"""The lines under the inbox on what has not reached it, and on what lapsed in it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from app.conversations.views import count_held_back
from app.review.inbox import InboxCounts
from app.review.rules import refusals_in_words
from app.translation import tr, trn
from ui.desktop.conversations.suggesting import SuggestMore
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.theme import Font, font
from ui.desktop.widgets import Button, Kind, Label, Text
from ui.desktop.widgets.toast import FOOT


class Foot(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName(FOOT)
        self.label = Label("", Text.MUTED)
        self.rules_button = Button(tr("Rules"), Kind.LINK, on_click=session.rules_requested.emit)
        self.held_back = Label("", Text.MUTED)
        self.suggest_button = SuggestMore(session, Kind.LINK)
        self._rows = ((self.held_back, self.suggest_button), (self.label, self.rules_button))
        grid = QGridLayout(self)
        grid.setContentsMargins(20, 10, 20, 14)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(0, 1)
        for row, (label, button) in enumerate(self._rows):
            button.setFont(font(Font.SMALL))
            grid.addWidget(label, row, 0)
            grid.addWidget(button, row, 1, Qt.AlignmentFlag.AlignRight)
        self.hide()
        self._vault, self._reader = session.vault, LatestOnly(session.jobs, self)
        session.changed.connect(self._read_held_back)
        self._read_held_back()

    def show_counts(self, counts: InboxCounts) -> None:
        lines = []
        if refused := refusals_in_words(counts.refused_this_week):
            lines.append(
                trn(
                    "In the past week {refusals} was refused and not stored.",
                    "In the past week {refusals} were refused and not stored.",
                    sum(counts.refused_this_week.values()),
                    refusals=refused,
                )
            )
        if lapsed := counts.lapsed_this_month:
            lines.append(
                trn(
                    "In the past month {count} sensitive proposal was not approved in time, and "
                    "erased.",
                    "In the past month {count} sensitive proposals were not approved in time, and "
                    "erased.",
                    lapsed,
                )
            )
        self.label.setText("\n".join(lines))
        self._show_rows()

    def _read_held_back(self) -> None:
        vault = self._vault
        self._reader.run(lambda _: count_held_back(vault), self._show_held_back)

    def _show_held_back(self, count: int) -> None:
        text = trn(
            "{count} more message may hold something useful.",
            "{count} more messages may hold something useful.",
            count,
        )
        self.held_back.setText(text if count else "")
        self._show_rows()

    def _show_rows(self) -> None:
        for label, button in self._rows:
            label.setVisible(bool(label.text()))
            button.setVisible(bool(label.text()))
        self.setVisible(any(label.text() for label, _ in self._rows))
