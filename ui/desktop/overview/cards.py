"""The overview's cards."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from app.attention.items import Reason
from app.beliefs.views import MemoryView
from app.history.figures import CHANGES, DAYS, Figure, Topic
from app.history.week import MOST_READ, Week
from app.review.inbox import InboxCounts, InboxTab
from app.translation import tr, trn
from app.vocabulary import Status
from app.wording import counted
from ui.desktop.overview import words
from ui.desktop.overview.chart import Series, WeekChart
from ui.desktop.overview.targets import Counted, Statement, Tile, TileLabel
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Card, Chip, ElidedLabel, Kind, Label, Text
from ui.desktop.wording import STATUSES, Tag, shortened, tags

# How many need a look, or else a sentence that says why this is not known.
Looks = Mapping[Reason, int] | str

_INBOX = TileLabel("inbox", tr("Inbox"), tr("to review"))
_REQUESTS = TileLabel("agent", tr("Requests"), tr("from agents"))
_ENDING = TileLabel("ended", tr("Ending"), tr("within {days} days", days=DAYS))
_LOOK = TileLabel("look", tr("Needs a look"), tr("in all"))
_INKS = {
    Topic.ADDED: "accent",
    Topic.APPROVED: "good_text",
    Topic.CORRECTED: "warning_text",
    Topic.RETIRED: "border_strong",
}
_REASONS_IN_A_COLUMN = 3
_COUNTS_ONCE = tr("A memory counts once in each number, however often it was read.")
# Buttons keep this much room around their text, so labels beside them need it too.
_INDENT = 6


def waiting_cards(session: Session, week: Week, inbox: InboxCounts) -> list[Card]:
    waiting, ending = inbox.tabs[InboxTab.WAITING], Figure(Topic.ENDING)
    tiles = (
        Tile("inbox", waiting, _INBOX, session.inbox_requested.emit),
        Tile("requests", inbox.requests, _REQUESTS, session.requests_requested.emit),
        Tile(ending.key, week.counts[ending], _ENDING, partial(_lead, session, ending)),
    )
    return [_card(None, tile) for tile in tiles]


def folders_link(session: Session, count: int) -> Button:
    text = trn(
        "{count} folder waits to be added to a project",
        "{count} folders wait to be added to a project",
        count,
    )
    show = partial(session.conversation_requested.emit, "")
    link = Button(text, Kind.LINK, icon="project", on_click=show)
    link.setObjectName("folders")
    link.setToolTip(tr("An agent worked there, and nothing that was said has been read yet."))
    return link


def look_card(session: Session, counts: Looks) -> Card:
    if isinstance(counts, str):
        return _card(None, _nothing(counts))
    total = sum(counts.values())
    box = QWidget()
    grid = QGridLayout(box)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(4)
    grid.setVerticalSpacing(0)
    tile = Tile("look", total, _LOOK, partial(session.look_requested.emit, None))
    grid.addWidget(tile, 0, 0, _REASONS_IN_A_COLUMN, 1, Qt.AlignmentFlag.AlignTop)
    grid.setColumnMinimumWidth(0, tile.sizeHint().width() + 16)
    for number, reason in enumerate(one for one in Reason if counts.get(one)):
        column, row = divmod(number, _REASONS_IN_A_COLUMN)
        count, lead = counts[reason], partial(session.look_requested.emit, reason)
        line = Counted(f"look/{reason}", count, words.reason_caption(reason, count), lead)
        grid.addWidget(line, row, column + 1)
    grid.setColumnStretch(3, 1)
    return _card(None, box)


def changes_card(session: Session, week: Week) -> Card:
    rows = [Series(name, _INKS[topic], topic) for topic, name in CHANGES.items()]
    chart = WeekChart(tr("What changed, by day"), week, rows, partial(_lead, session))
    forgotten = None
    if week.forgotten:
        forgotten = Counted(
            "forgotten", week.forgotten, tr("forgotten"), session.receipts_requested.emit
        )
    return _card(tr("What changed"), chart, beside=forgotten)


def reads_card(session: Session, week: Week) -> Card:
    heading = tr("Memories that agents read")
    if not week.readers:
        return _card(
            heading, _nothing(tr("No agent read a memory in the last {days} days.", days=DAYS))
        )
    rows = [Series(name, "accent", Topic.READ, id_) for id_, name in week.readers.items()]
    if len(rows) > 1:
        rows.append(Series(tr("Any agent"), "border_strong", Topic.READ))
    chart = WeekChart(tr("Memories that agents read, by day"), week, rows, partial(_lead, session))
    return _card(heading, chart, _indented(Label(_COUNTS_ONCE, Text.MUTED)))


def most_read_card(session: Session, week: Week) -> Card:
    lines = []
    for memory in week.most_read:
        figure, times = Figure(Topic.READINGS, None, memory.id), week.times_read(memory.id)
        lead = partial(_lead, session, figure)
        count = Counted(figure.key, times, trn("time", "times", times), lead)
        count.setAccessibleDescription(memory.statement)
        show = partial(session.memory_requested.emit, memory.id)
        statement = Statement(f"memory/{memory.id}", memory.statement, show)
        lines.append(_line(statement, *_chips(memory), count))
    return _card(tr("Read most"), *lines or [_nothing(tr("What agents lean on shows here."))])


def unanswered_card(session: Session, week: Week) -> Card:
    figure, today = Figure(Topic.UNANSWERED), week.days[-1]
    heading = words.title(figure, today)
    if not week.unanswered:
        return _card(heading, _nothing(tr("None in the last {days} days.", days=DAYS)))
    lead = partial(_lead, session, figure)
    lines = [
        _line(
            Statement(f"question/{number}", words.question(asked), lead),
            ElidedLabel(shortened(asked.agent, 24), Text.MUTED),
            margin=_INDENT,
        )
        for number, asked in enumerate(week.unanswered[:MOST_READ])
    ]
    return _card(
        heading, *lines, beside=Counted(figure.key, week.counts[figure], tr("in all"), lead)
    )


def _chips(memory: MemoryView) -> list[Chip]:
    """The most pressing one, so that nothing looks more settled than it is."""
    found = [] if memory.status is Status.CURRENT else [STATUSES[memory.status]]
    if cases := memory.exceptions_in_force:
        found.append(Tag(counted(len(cases), "exception")))
    return [Chip(*tag) for tag in (*found, *tags(memory))[:1]]


def _lead(session: Session, figure: Figure) -> None:
    session.figure_requested.emit(figure.key)


def _card(heading: str | None, *parts: QWidget, beside: QWidget | None = None) -> Card:
    card = Card()
    card.body.setContentsMargins(10, 10, 10, 10)
    if heading:
        card.body.addWidget(_line(_indented(ElidedLabel(heading, Text.STRONG)), beside))
        card.body.addSpacing(2)
    for part in parts:
        card.body.addWidget(part)
    card.body.addStretch()
    return card


def _line(main: QWidget, *beside: QWidget | None, margin: int = 0) -> QWidget:
    box = QWidget()
    row = QHBoxLayout(box)
    row.setContentsMargins(0, 0, margin, 0)
    row.addWidget(main, 1)
    for widget in filter(None, beside):
        row.addWidget(widget)
    return box


def _indented(label: QWidget) -> QWidget:
    box = QWidget()
    row = QHBoxLayout(box)
    row.setContentsMargins(_INDENT, 3, _INDENT, 3)
    row.addWidget(label)
    return box


def _nothing(sentence: str) -> QWidget:
    return _indented(Label(sentence, Text.KEY))
