"""A memory's exceptions, each with an optional last day."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from app.translation import tr
from app.vocabulary import ExceptionCase
from ui.desktop.editors.fields import OptionalDay
from ui.desktop.widgets import Button, Kind, Label, Text, column_in


class PassedNote(Label):
    """Shows while an exception's last day lies in the past."""

    def __init__(self, until: OptionalDay, today: date) -> None:
        super().__init__(
            tr("That day has passed, so agents will not get this exception."), Text.ERROR
        )
        self._until, self._today = until, today
        self.hide()
        until.wanted.toggled.connect(self._follow)
        until.day.dateChanged.connect(self._follow)

    def _follow(self) -> None:
        self.setVisible(self._until.wanted.isChecked() and self._until.day.chosen() < self._today)


class ExceptionRow(QWidget):
    def __init__(self, case: ExceptionCase, today: date) -> None:
        super().__init__()
        self.text = QLineEdit(case.text, placeholderText=tr("When it does not hold, and what does"))
        self.text.setAccessibleName(tr("Exception"))
        self.text.setCursorPosition(0)
        self.until = OptionalDay(tr("Until"), case.until, today)
        self.until.day.setVisible(case.until is not None)
        self.until.wanted.toggled.connect(self.until.day.setVisible)
        self.remove_button = Button("", icon="close")
        self.remove_button.setAccessibleName(tr("Remove this exception"))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row := QHBoxLayout())
        column.addWidget(PassedNote(self.until, today))
        row.addWidget(self.text, 1)
        row.addWidget(self.until)
        row.addWidget(self.remove_button)


class ExceptionsField(QWidget):
    def __init__(self, cases: Sequence[ExceptionCase], today: date) -> None:
        super().__init__()
        self._today = today
        self.rows: list[ExceptionRow] = []
        self._heading = Label(tr("Exceptions"), Text.SECTION)
        self.add_button = Button(
            tr("Add an exception"), Kind.LINK, icon="add", on_click=self._add_new
        )
        self._column = column_in(self, 6)
        self._column.addWidget(self._heading)
        self._heading.hide()
        for case in cases:
            self._add(case)
        self._column.addWidget(self.add_button)

    def cases(self) -> tuple[ExceptionCase, ...]:
        filled = (row for row in self.rows if row.text.text().strip())
        return tuple(ExceptionCase(row.text.text(), row.until.moment()) for row in filled)

    def _add_new(self) -> None:
        row = self._add(ExceptionCase(""))
        # For Tab, the new fields go after the button, and then the button goes after them.
        fields = (row.text, row.until.wanted, row.until.day, row.remove_button)
        for first, second in pairwise((self.add_button, *fields, self.add_button)):
            QWidget.setTabOrder(first, second)
        row.text.setFocus()

    def _add(self, case: ExceptionCase) -> ExceptionRow:
        row = ExceptionRow(case, self._today)
        row.remove_button.clicked.connect(lambda: self._remove(row))
        self.rows.append(row)
        self._column.insertWidget(len(self.rows), row)
        self._heading.show()
        row.show()
        return row

    def _remove(self, row: ExceptionRow) -> None:
        self.rows.remove(row)
        self.add_button.setFocus()
        row.hide()
        row.deleteLater()
        self._heading.setVisible(bool(self.rows))
