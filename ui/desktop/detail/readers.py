"""The sections on which agents may read a memory, and which have."""

from datetime import date

from PySide6.QtWidgets import QWidget

from app.agents.sharing_question import SharingQuestion
from app.beliefs.detail import Reader
from app.translation import tr, trn
from app.wording import listed
from ui.desktop import editors
from ui.desktop.detail.parts import first_few, link, section
from ui.desktop.detail.reading import Reading
from ui.desktop.session import Session
from ui.desktop.widgets import DetailsGrid, Label, Text
from ui.desktop.wording import when_exactly


def who_may_read(session: Session, reading: Reading, pane: QWidget) -> QWidget | None:
    agents = reading.sharing
    if agents is None:
        return None
    names = listed([one.agent for one in agents if one.may_read])
    parts: list[QWidget] = [Label(names or tr("No agent, as it is sensitive."), selectable=True)]
    if agents:
        question = SharingQuestion((reading.detail.memory,), agents)
        parts.append(
            link(
                tr("Choose agents…"), lambda: editors.open_sharing(pane.window(), session, question)
            )
        )
    return section(tr("Who may read it"), *parts)


def read_by(reading: Reading) -> QWidget:
    readers, today = reading.detail.read_by, reading.today
    if not readers:
        return section(tr("Read by"), Label(tr("No agent has read it."), Text.KEY))
    return section(tr("Read by"), first_few(readers, lambda reader: _row(reader, today), 5))


def _row(reader: Reader, today: date) -> QWidget:
    last = when_exactly(reader.last_read_at.astimezone(), today)
    often = trn("Once, {day}", "{count} times, last {day}", reader.times, day=last)
    grid = DetailsGrid()
    grid.add_row(reader.agent, often)
    return grid
