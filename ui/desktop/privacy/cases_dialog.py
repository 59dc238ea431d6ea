"""All of a long list, with the fixes of the chosen row under it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from app.audit.findings import Case, Remedy
from app.translation import tr
from ui.desktop.privacy.parts import FixButton, OnFix
from ui.desktop.widgets import (
    Dialog,
    FlowLayout,
    Label,
    Row,
    RowList,
    Text,
    clear_layout,
)
from ui.desktop.widgets.keys import is_enter

_ROWS, _ROWS_WHEN_CRAMPED = 8.5, 5.5
# These change nothing, so Enter and a double click may stand for them.
_OPENING = (Remedy.OPEN_PERSON, Remedy.OPEN_MEMORY, Remedy.OPEN_SOURCE, Remedy.REPORT_ON_PERSON)


class CasesDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, on_fix: OnFix) -> None:
        super().__init__(parent, title, width=720)
        self._on_fix = on_fix
        self._cases: Sequence[Case] = ()
        self._shown: list[Case] = []
        self._chosen: Case | None = None
        self.filter = QLineEdit(placeholderText=tr("Type to find one"), clearButtonEnabled=True)
        self.filter.setAccessibleName(tr("Find in this list"))
        self.list = RowList(title)
        self.list.show_rows(_ROWS_WHEN_CRAMPED if self.cramped else _ROWS)
        self._nothing = Label("", Text.KEY)
        fixes = QWidget()
        self._fixes = FlowLayout(fixes)
        for widget in (self.filter, self._nothing, self.list, fixes):
            self.body.addWidget(widget)
        self.add_button(tr("Close"), self.reject)
        self.filter.textChanged.connect(lambda: self._list(0))
        self.list.selectionModel().currentChanged.connect(lambda: self._offer_fixes())
        self.list.doubleClicked.connect(lambda: self._open_chosen())
        self.finished.connect(self._drop_text)
        self.filter.setFocus()

    def show_cases(self, cases: Sequence[Case]) -> None:
        """The row under one that was fixed takes its place, so that a list can be gone through."""
        self._cases = cases
        bar = self.list.verticalScrollBar()
        scrolled = bar.value()
        self._list(self.list.currentIndex().row())
        bar.setValue(scrolled)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        in_list = self.focusWidget() in (self.filter, self.list)
        if in_list and is_enter(event):
            self._open_chosen()
        elif in_list and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            row = self.list.currentIndex().row() + (1 if event.key() == Qt.Key.Key_Down else -1)
            self.list.select_row(min(max(row, 0), len(self._shown) - 1))
        else:
            super().keyPressEvent(event)

    def _open_chosen(self) -> None:
        if self._chosen and self._chosen.fixes[0].remedy in _OPENING:
            self._on_fix(self._chosen.fixes[0])

    def _list(self, position: int) -> None:
        typed, chosen = self.filter.text().strip().casefold(), self._chosen
        self._shown = [one for one in self._cases if typed in f"{one.name} {one.detail}".casefold()]
        self.list.set_rows([Row(one.name, one.detail.replace("\n", " ")) for one in self._shown])
        # A change elsewhere must not slip another row under a button.
        same = (at for at, one in enumerate(self._shown) if chosen and one.fixes == chosen.fixes)
        self.list.select_row(next(same, min(max(position, 0), len(self._shown) - 1)))
        self._nothing.setText(tr("Nothing matches.") if self._cases else tr("There are none."))
        self._nothing.setVisible(not self._shown)
        self._offer_fixes()

    def _offer_fixes(self) -> None:
        row = self.list.currentIndex().row()
        chosen = self._shown[row] if 0 <= row < len(self._shown) else None
        if chosen != self._chosen:
            self._chosen = chosen
            clear_layout(self._fixes)
            for fix in chosen.fixes if chosen else ():
                self._fixes.addWidget(FixButton(fix, self._on_fix))

    def _drop_text(self) -> None:
        self._cases = ()
        self.filter.setText("")
        self._list(0)
