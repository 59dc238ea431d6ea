"""What a search that found nothing says about search by meaning."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.meaning.extra import is_installed
from app.meaning.worker import Reading
from app.translation import tr
from app.wording import counted
from ui.desktop.session import Session
from ui.desktop.settings.meaning_switch import MeaningSwitch
from ui.desktop.widgets import Button, EmptyState, Kind

# Fewer are ready before the line has been read.
_MANY_WAITING = 10


def nothing_found(
    session: Session, text: str, heading: str, guidance: str, offers: Sequence[QWidget]
) -> EmptyState:
    worker = MeaningSwitch.of(session.jobs).worker
    if worker and worker.reading and (hint := _hint(worker.reading, text)):
        link = Button(tr("Open Settings"), Kind.LINK, on_click=session.settings_requested.emit)
        guidance, offers = f"{guidance}\n{hint}".strip(), [*offers, link]
    return EmptyState("search", heading, guidance, offers)


def _hint(reading: Reading, text: str) -> str | None:
    if reading.trouble:
        return tr("Search by meaning is not working, so this went by words alone.")
    if (waiting := reading.waiting + reading.failed) >= _MANY_WAITING:
        texts = counted(waiting, "memory or message", "memories and messages")
        return tr("So far, {texts} can only be found by their words.", texts=texts)
    if not reading.on and len(text.split()) > 1 and is_installed():
        return tr("Turn on search by meaning to find it in other words too.")
    return None
