"""The manual's topics, a search through them, and the page."""

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSplitter, QVBoxLayout, QWidget

from app import manual
from app.manual import Entry
from app.translation import tr
from ui.desktop import theme
from ui.desktop.jobs import Jobs, LatestOnly
from ui.desktop.manual.reader import Reader
from ui.desktop.widgets import FRAME_ALLOWANCE, Button, Kind, Label, Row, RowList, Text, line_height

_FIRST_SIZE = QSize(1080, 780)
_Standard = QKeySequence.StandardKey


class ManualWindow(QWidget):
    """It has no parent, so that it can be read beside an open dialog."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._finder = LatestOnly(jobs, self)
        self._listed: list[Entry] = []
        self.search = QLineEdit(placeholderText=tr("Search the manual"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.search.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.topics = RowList(tr("Topics"))
        self.nothing = Label(tr("The manual has no section with all of those words."), Text.KEY)
        self.reader = Reader()
        self.back = Button(tr("Back"), Kind.LINK, icon="back", on_click=self.reader.backward)
        self.back.setEnabled(False)
        self.setWindowTitle(tr("Memlens manual"))
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - FRAME_ALLOWANCE))
        self._lay_out()
        self._connect()
        self._list(list(manual.contents()))

    def open_page(self, path: str, anchor: str = "") -> None:
        self.search.clear()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.reader.open_page(path, anchor)
        self.reader.setFocus()
        self.raise_()
        self.activateWindow()

    def _lay_out(self) -> None:
        left = QVBoxLayout(side := QWidget())
        left.setContentsMargins(12, 12, 12, 12)
        left.addWidget(self.search)
        left.addWidget(self.nothing)
        left.addWidget(self.topics, 1)
        bar = QHBoxLayout()
        bar.setContentsMargins(20, 14, 20, 6)
        bar.addWidget(self.back)
        bar.addStretch()
        right = QVBoxLayout(page := QWidget())
        right.setContentsMargins(0, 0, 0, 0)
        right.addLayout(bar)
        right.addWidget(self.reader, 1)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(side)
        splitter.addWidget(page)
        splitter.setStretchFactor(1, 1)
        width = 15 * line_height(self.font())
        splitter.setSizes([width, self.width() - width])
        frame = QVBoxLayout(self)
        frame.setContentsMargins(0, 0, 0, 0)
        frame.addWidget(splitter)

    def _connect(self) -> None:
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._take_first)
        self.topics.selectionModel().currentChanged.connect(self._show_topic)
        self.reader.backwardAvailable.connect(self.back.setEnabled)
        self.reader.sourceChanged.connect(self._mark_topic)
        QShortcut(QKeySequence(_Standard.Find), self, self._go_to_search)
        QShortcut(QKeySequence(_Standard.Back), self, self.reader.backward)
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)
        QShortcut(QKeySequence("Esc"), self, self._step_out)

    def _find(self, query: str) -> None:
        if query.strip():
            self._finder.run(lambda _: manual.search(query), self._list)
        else:
            self._finder.discard()
            self._list(list(manual.contents()))

    def _list(self, entries: list[Entry]) -> None:
        self._listed = entries
        self.nothing.setVisible(not entries)
        self.topics.set_rows([Row(one.title, one.detail) for one in entries])
        self._mark_topic()

    def _mark_topic(self) -> None:
        rows = (row for row, one in enumerate(self._listed) if self._shows(one))
        self.topics.select_row(next(rows, -1))

    def _show_topic(self, index: QModelIndex) -> None:
        if index.isValid() and not self._shows(entry := self._listed[index.row()]):
            self.reader.open_page(entry.page, entry.anchor)

    def _shows(self, entry: Entry) -> bool:
        anchors = ("", self.reader.place.fragment())
        return entry.page == self.reader.page and entry.anchor in anchors

    def _take_first(self) -> None:
        if self._listed:
            self.topics.select_row(0)
            self.topics.setFocus()

    def _go_to_search(self) -> None:
        self.search.selectAll()
        self.search.setFocus()

    def _step_out(self) -> None:
        if self.search.text():
            self.search.clear()
        else:
            self.close()
