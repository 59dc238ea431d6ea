"""How the window speaks of backups."""

from datetime import date, datetime

from PySide6.QtCore import QLocale

from app.translation import tr
from ui.desktop.wording import sentence_case, when

# Each is a whole phrase, as in many languages "last" must agree with the day.
_LAST_WEEKDAYS = (
    tr("last Monday"),
    tr("last Tuesday"),
    tr("last Wednesday"),
    tr("last Thursday"),
    tr("last Friday"),
    tr("last Saturday"),
    tr("last Sunday"),
)


def moment(instant: datetime, today: date) -> str:
    """Such as "last Tuesday, 14:02", for the middle of a sentence."""
    local = instant.astimezone()
    this_week = 1 < (today - local.date()).days < len(_LAST_WEEKDAYS)
    day = _LAST_WEEKDAYS[local.weekday()] if this_week else when(local, today)
    return f"{day}, {local:%H:%M}"


def heading(instant: datetime, today: date) -> str:
    return sentence_case(moment(instant, today))


def size(bytes_: int) -> str:
    english = QLocale(QLocale.Language.English)
    digits = 1 if bytes_ >= 10**6 else 0
    return english.formattedDataSize(bytes_, digits, QLocale.DataSizeFormat.DataSizeSIFormat)
