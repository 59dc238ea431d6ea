"""How the window speaks of backups."""

from datetime import date, datetime

from PySide6.QtCore import QLocale

from app.translation import tr
from ui.desktop.wording import sentence_case, when

# Not strftime's: Qt sets the locale, and the words around these are English.
_WEEKDAYS = (
    tr("Monday"),
    tr("Tuesday"),
    tr("Wednesday"),
    tr("Thursday"),
    tr("Friday"),
    tr("Saturday"),
    tr("Sunday"),
)


def moment(instant: datetime, today: date) -> str:
    """Such as "last Tuesday, 14:02", for the middle of a sentence."""
    local = instant.astimezone()
    if 1 < (today - local.date()).days < len(_WEEKDAYS):
        return tr("last {weekday}, {local:%H:%M}", weekday=_WEEKDAYS[local.weekday()], local=local)
    return f"{when(local, today)}, {local:%H:%M}"


def heading(instant: datetime, today: date) -> str:
    return sentence_case(moment(instant, today))


def size(bytes_: int) -> str:
    english = QLocale(QLocale.Language.English)
    digits = 1 if bytes_ >= 10**6 else 0
    return english.formattedDataSize(bytes_, digits, QLocale.DataSizeFormat.DataSizeSIFormat)
