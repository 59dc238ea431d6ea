"""The choices above the log: who, what, about whom, and when."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QListView, QVBoxLayout, QWidget

from app.activity.deeds import KIND_WORDS, DeedKind
from app.activity.log import LogFilter
from app.beliefs.directory import EntityView
from app.translation import tr
from app.vault import Vault
from ui.desktop import theme
from ui.desktop.widgets import Button, DateField, ElidedLabel, Kind, Text
from ui.desktop.wording import today_in

_DAYS = {1: tr("Today"), 7: tr("Last 7 days"), 30: tr("Last 30 days")}
_BETWEEN = 0


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self, vault: Vault) -> None:
        super().__init__()
        self._vault = vault
        self.who = self._choice(tr("Who"), tr("By anyone"))
        self.kind = self._choice(tr("Kind of action"), tr("Any action"))
        self.about = self._choice(tr("Person or project"), tr("Any person or project"))
        self.when = self._choice(tr("When"), tr("At any time"))
        for kind, words in KIND_WORDS.items():
            self.kind.addItem(words, kind.value)
        for days, words in (*_DAYS.items(), (_BETWEEN, tr("Between two dates"))):
            self.when.addItem(words, days)
        today = today_in(vault)
        self.first, self.last = DateField(today - timedelta(days=30)), DateField(today)
        self.count = ElidedLabel("", Text.MUTED)
        self.clear_button = Button(tr("Clear the filters"), Kind.LINK, on_click=self.clear)
        self._dates = QWidget()
        self._lay_out()
        for field, name in ((self.first, tr("First day")), (self.last, tr("Last day"))):
            field.setAccessibleName(name)
            field.setKeyboardTracking(False)
            field.dateChanged.connect(self._change)
        self._show_state()

    def wanted(self) -> LogFilter:
        since: date | None = None
        until: date | None = None
        if self.when.currentData() == _BETWEEN:
            since, until = sorted((self.first.chosen(), self.last.chosen()))
        elif days := self.when.currentData():
            since = today_in(self._vault) - timedelta(days=days - 1)
        kind, about = self.kind.currentData(), self.about.currentData()
        kinds = (DeedKind(kind),) if kind else ()
        return LogFilter(self.who.currentData(), kinds, since, until, (about,) if about else ())

    def clear(self) -> None:
        for box in (self.who, self.kind, self.about, self.when):
            with QSignalBlocker(box):
                box.setCurrentIndex(0)
        self._change()

    def show_names(self, actors: Mapping[str, str], entities: Iterable[EntityView]) -> None:
        """A choice that has left the vault is given up."""
        before = self.wanted()
        by_name = sorted(entities, key=lambda one: (not one.is_owner, one.name.casefold()))
        _fill(self.who, [(id_, name, "") for id_, name in actors.items()])
        _fill(self.about, [(one.id, one.name, one.kind) for one in by_name])
        if self.wanted() != before:
            self._change()

    def drop_text(self) -> None:
        for box in (self.who, self.about):
            chosen = box.currentData()
            _fill(box, [(chosen, "…", "")] if chosen else [])

    def _choice(self, name: str, anything: str) -> QComboBox:
        box = QComboBox(maxVisibleItems=16)
        box.setAccessibleName(name)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        if isinstance(view := box.view(), QListView):
            view.setUniformItemSizes(True)
        box.addItem(anything)
        box.currentIndexChanged.connect(self._change)
        return box

    def _lay_out(self) -> None:
        choices, dates, below = QHBoxLayout(), QHBoxLayout(self._dates), QHBoxLayout()
        for box, share in ((self.who, 5), (self.kind, 6), (self.about, 7), (self.when, 6)):
            choices.addWidget(box, share)
        dates.setContentsMargins(0, 0, 0, 0)
        for words, field in ((tr("From"), self.first), (tr("to"), self.last)):
            dates.addWidget(ElidedLabel(words, Text.KEY))
            dates.addWidget(field)
        below.setSpacing(12)
        below.addWidget(self.count)
        below.addWidget(self.clear_button)
        below.addStretch()
        below.addWidget(self._dates)
        self.count.setMinimumHeight(self.clear_button.sizeHint().height())
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 0, 20, 8)
        column.setSpacing(8)
        column.addLayout(choices)
        column.addLayout(below)

    def _change(self) -> None:
        self._show_state()
        self.changed.emit()

    def _show_state(self) -> None:
        self._dates.setVisible(self.when.currentData() == _BETWEEN)
        self.clear_button.setVisible(self.wanted() != LogFilter())


def _fill(box: QComboBox, items: list[tuple[str, str, str]]) -> None:
    """Id, name and icon. Left alone when nothing differs, as its list may be open."""
    listed = [(box.itemData(row), box.itemText(row)) for row in range(1, box.count())]
    if listed == [item[:2] for item in items]:
        return
    chosen, anything = box.currentData(), box.itemText(0)
    with QSignalBlocker(box):
        box.clear()
        box.addItem(anything)
        for id_, name, icon in items:
            if icon:
                box.addItem(theme.icon(icon), name, id_)
            else:
                box.addItem(name, id_)
        box.setCurrentIndex(max(box.findData(chosen), 0) if chosen else 0)
