"""A date with a drop-down calendar."""

from datetime import date

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QDateEdit

from app.dates import FIRST_YEAR, LAST_YEAR
from app.vault import system_clock


class DateField(QDateEdit):
    """Where a vault is open, `start` comes from its clock."""

    def __init__(self, start: date | None = None) -> None:
        start = start or system_clock().astimezone().date()
        super().__init__()
        self.setDateRange(QDate(FIRST_YEAR, 1, 1), QDate(LAST_YEAR, 12, 31))
        self.setDate(QDate(start.year, start.month, start.day))
        self.setDisplayFormat("d MMM yyyy")
        self.setCalendarPopup(True)
        calendar = self.calendarWidget()
        calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        # Qt's red weekends cannot be read on a dark ground.
        for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            calendar.setWeekdayTextFormat(day, QTextCharFormat())

    def chosen(self) -> date:
        day = self.date()
        return date(day.year(), day.month(), day.day())
