"""What was found on this computer, and where it was looked for."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QWidget

from app.exchange.looking import FoundSource
from app.translation import tr
from ui.desktop import wording
from ui.desktop.detail.parts import Stack, first_few, link
from ui.desktop.widgets import Button, Chip, Divider, ElidedLabel, Label, Text, Tone, stacked
from ui.desktop.widgets.points import points

_AT_A_TIME = 30
# In lines of text: a row, the list of places, and the most that is in view.
_ROW, _PLACES, _TALLEST = 3, 13, 22


class FoundRow(QWidget):
    def __init__(self, source: FoundSource, today: date) -> None:
        super().__init__()
        changed = wording.when(source.changed_at.astimezone(), today) if source.changed_at else ""
        facts = wording.dotted(
            source.program, changed and tr("changed {when}", when=changed), str(source.path)
        )
        self.imported = Chip(tr("Imported"), Tone.GOOD)
        self.preview_button = Button(tr("Preview"))
        self.preview_button.setAccessibleName(
            tr("Preview {title}, of {program}", title=source.title, program=source.program)
        )
        words = (ElidedLabel(source.title, Text.STRONG), ElidedLabel(facts, Text.MUTED))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 2, 6, 8)
        row.setSpacing(12)
        row.addWidget(stacked(*words, spacing=0), 1)
        row.addWidget(self.imported)
        row.addWidget(self.preview_button)
        self.imported.setVisible(source.imported)


class FoundPage(QScrollArea):
    chosen = Signal(object)

    def __init__(self, sources: Sequence[FoundSource], places: Sequence[str], today: date) -> None:
        super().__init__(widgetResizable=True)
        self._today = today
        self.memories = tuple(one for one in sources if not one.conversations)
        self._imported: set[FoundSource] = set()
        self.rows: dict[FoundSource, FoundRow] = {}
        self.places = stacked(
            Label(tr("It looked only in these places:"), Text.KEY), points(*places), spacing=4
        )
        self._where = link(tr("Where did it look?"), self._show_places)
        content = Stack(first_few(sources, self._row, _AT_A_TIME), self._where, self.places)
        content.column.addStretch()
        self.places.hide()
        if not sources:
            self._show_places()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        lines = min(_ROW * len(sources) + _PLACES, _TALLEST)
        self.setFixedHeight(lines * self.fontMetrics().height())
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self._lead_with_next()

    def mark_imported(self, source: FoundSource) -> None:
        self._imported.add(source)
        if source in self.rows:
            self.rows[source].imported.show()
        self._lead_with_next()

    def _lead_with_next(self) -> None:
        rows = list(self.rows.values())
        for row in ([row for row in rows if row.imported.isHidden()] or rows)[:1]:
            self.setFocusProxy(row.preview_button)

    def _show_places(self) -> None:
        self._where.hide()
        self.places.show()

    def _row(self, source: FoundSource) -> QWidget:
        row = self.rows[source] = FoundRow(source, self._today)
        if source in self._imported:
            row.imported.show()
        row.preview_button.clicked.connect(partial(self._choose, source))
        return stacked(row, Divider(faint=True), spacing=0)

    def _choose(self, source: FoundSource) -> None:
        self.chosen.emit(source)
