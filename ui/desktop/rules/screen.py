"""The Rules screen."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from app.review.notices import Frequency
from app.translation import tr
from ui.desktop.rules.gate_page import GatePage
from ui.desktop.rules.model_page import ModelPage
from ui.desktop.rules.notices_page import NoticesPage
from ui.desktop.rules.parts import MARGIN
from ui.desktop.rules.people_page import PeoplePage
from ui.desktop.rules.promotion_page import PromotionPage
from ui.desktop.rules.retention_page import RetentionPage
from ui.desktop.session import Session
from ui.desktop.widgets import Divider, Label, Tabs, Text, stacked

_SENTENCE = tr("You decide what is refused, what waits for you, and what is kept without asking.")


class RulesScreen(QWidget):
    def __init__(self, session: Session, frequencies: Mapping[Frequency, QAction]) -> None:
        super().__init__()
        self.gate = GatePage(session)
        self.promotions = PromotionPage(session)
        self.people = PeoplePage(session)
        self.notices = NoticesPage(frequencies)
        self.retention = RetentionPage(session)
        self.language_model = ModelPage(session)
        named = (
            (tr("What gets in"), self.gate),
            (tr("Keep without asking"), self.promotions),
            (tr("People"), self.people),
            (tr("Notices"), self.notices),
            (tr("How long to keep"), self.retention),
            (tr("Language model"), self.language_model),
        )
        self.tabs = Tabs([name for name, _ in named])
        self.tabs.setAccessibleName(tr("Kinds of rule"))
        pages = QStackedWidget()
        for _, page in named:
            pages.addWidget(page)
        head = QVBoxLayout()
        head.setContentsMargins(MARGIN, 16, MARGIN, 0)
        head.addWidget(
            stacked(Label(tr("Rules"), Text.TITLE), Label(_SENTENCE, Text.MUTED), spacing=2)
        )
        head.addWidget(self.tabs)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(head)
        column.addWidget(Divider())
        column.addWidget(pages, 1)
        self.setFocusProxy(self.gate)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        self.tabs.currentChanged.connect(self._follow_tab)

    def _follow_tab(self, index: int) -> None:
        self.setFocusProxy(self.tabs if index else self.gate)
