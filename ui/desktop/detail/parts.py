"""Small pieces that the pane's sections are made of."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from app.selection.scores import Score
from app.translation import tr
from ui.desktop.widgets import (
    Button,
    Chip,
    DetailsGrid,
    FlowLayout,
    Kind,
    Label,
    Mark,
    MarkedLabel,
    Meter,
    Span,
    Text,
    column_in,
)
from ui.desktop.wording import LOUD, USEFUL, Tag, score_words

T = TypeVar("T")

_EXCERPT = 500
_LEAD_IN = 120
_LONGEST_HEADING = 200
_MOST_HEADING_LINES = 5


class Stack(QWidget):
    def __init__(self, *widgets: QWidget, spacing: int = 6) -> None:
        super().__init__()
        self.column = column_in(self, spacing)
        for widget in widgets:
            self.column.addWidget(widget)


def section(heading: str, *widgets: QWidget) -> QWidget:
    stack = Stack(Label(heading, Text.SECTION), *widgets)
    stack.column.setContentsMargins(0, 8, 0, 0)
    return stack


def flowing(widgets: Iterable[QWidget], spacing: int = 6) -> QWidget:
    row = QWidget()
    layout = FlowLayout(row, spacing=spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return row


def chips(tags: Iterable[Tag]) -> QWidget:
    return flowing((Chip(*tag) for tag in tags), spacing=4)


def add_scores(grid: DetailsGrid, carry: Score | None, salience: Score | None) -> None:
    for name, score in ((USEFUL, carry), (LOUD, salience)):
        if score:
            grid.add_row(name, Meter(score.value), score_words(score))


def is_long(statement: str) -> bool:
    return len(statement) > _LONGEST_HEADING or statement.count("\n") >= _MOST_HEADING_LINES


def headline(statement: str) -> QWidget:
    return excerpt(statement, variant=Text.LARGE if is_long(statement) else Text.HEADING)


def link(text: str, on_click: Callable[[], object]) -> Button:
    button = Button(text, Kind.LINK, on_click=on_click)
    button.underlined = True
    return button


def excerpt(
    text: str, spans: Sequence[Span] = (), mark: Mark = Mark.HIGHLIGHT, variant: Text = Text.BODY
) -> QWidget:
    """A long text starts out cut to the part around its first mark."""
    if len(text) <= _EXCERPT + _LEAD_IN:
        return MarkedLabel(text, spans, mark, variant, selectable=True)
    start = max(spans[0][0] - _LEAD_IN, 0) if spans else 0
    before, after = "…" * (start > 0), "…" * (start + _EXCERPT < len(text))
    shift = len(before) - start
    shifted = [(left + shift, right + shift) for left, right in spans]
    part = before + text[start : start + _EXCERPT] + after
    label = MarkedLabel(part, shifted, mark, variant, selectable=True)

    def expand() -> None:
        label.set_marked(text, spans)
        more.hide()

    more = link(tr("Show all of it"), expand)
    return Stack(label, more, spacing=2)


def first_few(items: Sequence[T], build: Callable[[T], QWidget], step: int) -> QWidget:
    """The rest are built on request, a step at a time."""
    shown = Stack(*map(build, items[:step]))
    if len(items) <= step:
        return shown

    def extend() -> None:
        start = shown.column.count()
        for item in items[start : start + step]:
            shown.column.addWidget(build(item))
        left = len(items) - shown.column.count()
        more.setText(_show_more(left))
        more.setVisible(left > 0)

    more = link(_show_more(len(items) - step), extend)
    return Stack(shown, more)


def _show_more(left: int) -> str:
    return tr("Show more ({count:,} left)", count=left)
