"""Says that the inbox keeps to one conversation, and leads back to it or to all."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.translation import tr
from ui.desktop.detail.parts import flowing, link
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Label, Text, column_in


class Narrowing(QWidget):
    def __init__(self, session: Session, conversation_id: str) -> None:
        super().__init__()
        back = partial(session.conversation_requested.emit, conversation_id)
        self.links = (
            link(tr("Back to the conversation"), back),
            link(tr("Show all"), session.inbox_requested.emit),
        )
        heading = Label(tr("Only what came from one conversation"), Text.STRONG)
        column = column_in(self)
        column.setContentsMargins(0, 0, 10, 6)
        column.addWidget(Card(heading, flowing(self.links, spacing=16)))
