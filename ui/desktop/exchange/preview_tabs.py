"""Pages of one height under tabs, so that nothing below them moves."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QVBoxLayout, QWidget

from app.translation import tr
from ui.desktop.widgets import Divider, Tabs

SUMMARY, LEFT_OUT, NOTES = tr("Summary"), tr("Left out"), tr("Notes")


class PreviewTabs(QWidget):
    """A tab that comes late goes last, and none ever leaves."""

    def __init__(self, lines: int) -> None:
        super().__init__()
        self.bar = Tabs(())
        self.bar.setAccessibleName(tr("Parts of the preview"))
        self._stack = QStackedWidget()
        self._stack.setFixedHeight(lines * self.fontMetrics().height())
        self._pages: dict[str, QWidget] = {}
        self._offered: list[str] = []
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.bar)
        column.addWidget(Divider())
        column.addSpacing(8)
        column.addWidget(self._stack)
        self.bar.currentChanged.connect(self._turn)

    def add_page(self, name: str, page: QWidget) -> None:
        """It has no tab until it is offered."""
        self._pages[name] = page
        self._stack.addWidget(page)

    def offer(self, name: str, count: int | None = None, text: str = "") -> None:
        if name not in self._offered:
            if count == 0:
                return
            self._offered.append(name)
            self.bar.addTab(name)
        text = text or (name if count is None else f"{name} {count:,}")
        self.bar.setTabText(self._offered.index(name), text)

    def _turn(self, index: int) -> None:
        self._stack.setCurrentWidget(self._pages[self._offered[index]])


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area
