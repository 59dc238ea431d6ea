"""The lines under the inbox on what never reached it, and on what lapsed in it."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from app.review.inbox import InboxCounts
from app.review.rules import refusals_in_words
from app.wording import counted
from ui.desktop.session import Session
from ui.desktop.theme import Font, font
from ui.desktop.widgets import Button, Kind, Label, Text
from ui.desktop.widgets.toast import FOOT


class Foot(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName(FOOT)
        self.label = Label("", Text.MUTED)
        self.rules_button = Button("Rules", Kind.LINK, on_click=session.rules_requested.emit)
        self.rules_button.setFont(font(Font.SMALL))
        row = QHBoxLayout(self)
        row.setContentsMargins(20, 10, 20, 14)
        row.setSpacing(12)
        row.addWidget(self.label, 1)
        row.addWidget(self.rules_button)
        self.hide()

    def show_counts(self, counts: InboxCounts) -> None:
        lines = []
        if refused := refusals_in_words(counts.refused_this_week):
            verb = "was" if sum(counts.refused_this_week.values()) == 1 else "were"
            lines.append(f"In the past week {refused} {verb} refused and not stored.")
        if lapsed := counts.lapsed_this_month:
            what = counted(lapsed, "sensitive proposal was", "sensitive proposals were")
            lines.append(f"In the past month {what} not approved in time, and erased.")
        self.label.setText("\n".join(lines))
        self.setVisible(bool(lines))
