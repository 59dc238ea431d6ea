"""Fields for a name that may or may not be in the vault yet."""

from collections.abc import Iterable, Sequence
from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QHBoxLayout,
    QLineEdit,
    QListView,
    QMenu,
    QStyledItemDelegate,
    QWidget,
)

from app.beliefs.directory import EntityView
from app.beliefs.drafting import with_known_kind as with_known_kind
from app.review.proposal import EntityRef
from app.translation import tr
from app.vocabulary import EntityKind
from ui.desktop.editors.fields import Choice
from ui.desktop.wording import ENTITY_KINDS


class NameBox(QComboBox):
    """Type any name, or pick or complete a known one."""

    name_changed = Signal()

    def __init__(self, placeholder: str, name: str = "") -> None:
        super().__init__()
        self.setEditable(True)
        self.line = cast(QLineEdit, self.lineEdit())
        self.line.setPlaceholderText(placeholder)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        if completer := self.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            popup = QListView(uniformItemSizes=True)
            popup.setProperty("role", "popup")
            completer.setPopup(popup)
            popup.setItemDelegate(QStyledItemDelegate(popup))
        self.setEditText(name)
        self.editTextChanged.connect(self.name_changed)

    def name(self) -> str:
        return self.currentText().strip()

    def set_names(self, names: Iterable[str]) -> None:
        """They arrive late, and must not disturb what is being typed."""
        text, cursor = self.currentText(), self.line.cursorPosition()
        with QSignalBlocker(self):
            self.clear()
            self.addItems(list(dict.fromkeys(names)))
            self.setCurrentIndex(-1)
            self.setEditText(text)
        self.line.setCursorPosition(cursor)

    def showPopup(self) -> None:
        if self.count():
            super().showPopup()
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("None to choose from yet: type a name")).triggered.connect(self.setFocus)
        menu.setMinimumWidth(self.width())
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ProjectField(NameBox):
    def offer(self, entities: Sequence[EntityView]) -> None:
        self.set_names(one.name for one in entities if one.kind is EntityKind.PROJECT)


class EntityField(QWidget):
    """A name and its kind. The kind can be chosen only when the name leaves it open."""

    changed = Signal()

    def __init__(self, name: str, placeholder: str, ref: EntityRef | None) -> None:
        super().__init__()
        self._kinds: dict[str, list[EntityKind]] = {}
        self.box = NameBox(placeholder, ref.name if ref else "")
        self.box.setAccessibleName(name)
        self.kind = Choice(ENTITY_KINDS, ref.kind if ref else EntityKind.PERSON)
        self.kind.setAccessibleName(tr("{field}: what it is", field=name))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.box, 1)
        row.addWidget(self.kind)
        self.setFocusProxy(self.box)
        self.box.name_changed.connect(self._follow_name)
        self.kind.currentIndexChanged.connect(self.changed)

    def offer(self, entities: Sequence[EntityView]) -> None:
        self._kinds = {}
        for entity in entities:
            for name in (entity.name, *entity.aliases):
                self._kinds.setdefault(name.casefold(), []).append(entity.kind)
        self.box.set_names(entity.name for entity in entities)
        self._follow_name()

    def ref(self) -> EntityRef | None:
        return EntityRef(self.box.name(), self.kind.chosen()) if self.box.name() else None

    def set_ref(self, ref: EntityRef | None) -> None:
        if ref:
            self.kind.choose(ref.kind)
        self.box.setEditText(ref.name if ref else "")

    def _follow_name(self) -> None:
        kinds = self._kinds.get(self.box.name().casefold(), [])
        if kinds and self.kind.chosen() not in kinds:
            self.kind.choose(kinds[0])
        self.kind.setEnabled(len(set(kinds)) != 1)
        self.changed.emit()
