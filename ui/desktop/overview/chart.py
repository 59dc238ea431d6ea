"""Seven days of bars, with a named row for each series, so that no colour has to be read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from app.history.figures import Figure, Topic
from app.history.week import Week
from app.translation import tr
from app.wording import memories
from ui.desktop.overview import words
from ui.desktop.overview.targets import Bar, Target
from ui.desktop.widgets import ElidedLabel, Label, Text, set_tooltip

_Key = Qt.Key
_STEPS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (0, -1),
    _Key.Key_Right: (0, 1),
    _Key.Key_Up: (-1, 0),
    _Key.Key_Down: (1, 0),
}


class Series(NamedTuple):
    name: str
    ink: str
    topic: Topic
    agent_id: str = ""


class WeekChart(QWidget):
    """It is one stop for Tab; the arrow keys move among its bars and totals."""

    def __init__(
        self, name: str, week: Week, rows: Sequence[Series], lead: Callable[[Figure], object]
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._week, self._lead = week, lead
        # Those that lead somewhere, by row and column.
        self._targets: dict[tuple[int, int], Target] = {}
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(6, 0, 0, 0)
        grid.setSpacing(0)
        grid.setColumnStretch(0, 7)
        headings = [words.short_weekday(day, week.days[-1]) for day in week.days]
        for column, heading in enumerate([*headings, tr("Week")], 1):
            label = Label(heading, Text.MUTED)
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            label.setMinimumWidth(label.sizeHint().width())
            grid.addWidget(label, len(rows), column)
            grid.setColumnStretch(column, 2)
        figures = (Figure(one.topic, day, one.agent_id) for one in rows for day in week.days)
        largest = max((week.counts[figure] for figure in figures), default=0)
        for row, series in enumerate(rows):
            self._add_row(row, series, largest)
        totals = (one for (_, column), one in self._targets.items() if column > len(week.days))
        self._make_tab_stop(next(totals, None))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._make_tab_stop(watched)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if step := _STEPS.get(event.key()):
                self._move(watched, *step)
            return step is not None
        return False

    def _add_row(self, row: int, series: Series, largest: int) -> None:
        week = self._week
        label = ElidedLabel(series.name)
        # As tall as the row's total, so that they share a baseline.
        label.setFixedHeight(label.sizeHint().height() + 6)
        self._grid.addWidget(label, row, 0, Qt.AlignmentFlag.AlignBottom)
        for column, day in enumerate((*week.days, None), 1):
            figure = Figure(series.topic, day, series.agent_id)
            count = week.counts[figure]
            title = words.title(figure, week.days[-1], week.readers.get(series.agent_id))
            name = f"{title}: {memories(count)}"
            target = (Bar if day else Target)(figure.key, count, name, partial(self._lead, figure))
            if isinstance(target, Bar):
                target.share, target.ink = count / (largest or 1), series.ink
            set_tooltip(target, name)
            target.setEnabled(bool(count))
            self._grid.addWidget(target, row, column, Qt.AlignmentFlag.AlignBottom)
            if count:
                self._targets[row, column] = target
                target.installEventFilter(self)

    def _make_tab_stop(self, stop: QObject | None) -> None:
        policy = Qt.FocusPolicy
        for target in self._targets.values():
            target.setFocusPolicy(policy.TabFocus if target is stop else policy.ClickFocus)

    def _move(self, start: QObject, down: int, right: int) -> None:
        """To the nearest one in that direction."""
        [(row, column)] = [place for place, one in self._targets.items() if one is start]
        ahead = [
            (abs(r - row), abs(c - column), r, c)
            for r, c in self._targets
            if (r - row) * down > 0 or (r == row and (c - column) * right > 0)
        ]
        if ahead:
            self._targets[min(ahead)[2:]].setFocus(Qt.FocusReason.TabFocusReason)
