"""What stands beside a project's brief while no memory is chosen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from app.translation import tr
from ui.desktop.brief.index_panel import IndexPanel
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Text

_ABOUT = tr(
    "An agent reads this at the start of a session. It is made anew each time from what is "
    "current. Choose a line to see where it came from, or to change it."
)


class BriefSide(QScrollArea):
    def __init__(self, session: Session, project_id: str) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(tr("About the brief, and its file"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.index = IndexPanel(session, project_id)
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(22, 20, 22, 20)
        column.setSpacing(8)
        column.addWidget(Label(tr("The brief"), Text.SECTION))
        column.addWidget(Label(_ABOUT, Text.KEY))
        column.addSpacing(12)
        column.addWidget(self.index)
        column.addStretch()
        self.setWidget(content)
