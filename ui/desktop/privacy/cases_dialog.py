"""All of a long list, with the fixes of the chosen row under it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from app.audit.findings import Case
from ui.desktop.privacy.parts import OnFix
from ui.desktop.widgets import (
    Button,
    Dialog,
    FlowLayout,
    Label,
    Row,
    RowList,
    Text,
    clear_layout,
)

_ROWS = 8.5


class CasesDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, on_fix: OnFix) -> None:
        super().__init__(parent, title, width=720)
        self._on_fix = on_fix
        self._cases: Sequence[Case] = ()
        self._shown: list[Case] = []
        self._chosen: Case | None = None
        self.filter = QLineEdit(placeholderText="Type to find one", clearButtonEnabled=True)
        self.filter.setAccessibleName("Find in this list")
        self.list = RowList(title)
        self.list.show_rows(_ROWS)
        self._nothing = Label("", Text.KEY)
        fixes = QWidget()
        self._fixes = FlowLayout(fixes)
        for widget in (self.filter, self.list, self._nothing, fixes):
            self.body.addWidget(widget)
        self.add_button("Close", self.reject)
        self.filter.textChanged.connect(lambda: self._list(0))
        self.list.selectionModel().currentChanged.connect(lambda: self._offer_fixes())
        self.finished.connect(self._drop_text)
        self.filter.setFocus()

    def show_cases(self, cases: Sequence[Case]) -> None:
        """The row under one that was fixed takes its place, so that a list can be gone through."""
        self._cases = cases
        bar = self.list.verticalScrollBar()
        scrolled = bar.value()
        self._list(self.list.currentIndex().row())
        bar.setValue(scrolled)

    def _list(self, position: int) -> None:
        typed, chosen = self.filter.text().strip().casefold(), self._chosen
        self._shown = [one for one in self._cases if typed in f"{one.name} {one.detail}".casefold()]
        self.list.set_rows([Row(one.name, one.detail.replace("\n", " ")) for one in self._shown])
        # A change elsewhere must not slip another row under a button.
        same = (at for at, one in enumerate(self._shown) if chosen and one.fixes == chosen.fixes)
        self.list.select_row(next(same, min(max(position, 0), len(self._shown) - 1)))
        self._nothing.setText("Nothing matches." if self._cases else "There are none.")
        self._nothing.setVisible(not self._shown)
        self._offer_fixes()

    def _offer_fixes(self) -> None:
        row = self.list.currentIndex().row()
        chosen = self._shown[row] if 0 <= row < len(self._shown) else None
        if chosen != self._chosen:
            self._chosen = chosen
            clear_layout(self._fixes)
            for fix in chosen.fixes if chosen else ():
                self._fixes.addWidget(Button(fix.label, on_click=partial(self._on_fix, fix)))

    def _drop_text(self) -> None:
        self._cases = ()
        self.filter.setText("")
        self._list(0)
