"""The rows of the directory: a name, its other names, and how much is remembered."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from app.beliefs.directory import EntityView
from app.review.consent import CONSENT_WORDS
from app.translation import tr, trn
from app.vocabulary import Consent
from app.wording import memories
from ui.desktop import theme, wording
from ui.desktop.memory_list.ground import paint_ground
from ui.desktop.theme import Font, colour, font
from ui.desktop.widgets import Tone, chip_size, paint_chip, paint_line

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_ICON = 18


def _count(entity: EntityView) -> str:
    others = entity.stored - entity.current
    return wording.dotted(
        memories(entity.current),
        trn("{count} not in use", "{count} not in use", others) if others else None,
    )


def _tags(entity: EntityView) -> list[wording.Tag]:
    found = [wording.Tag(tr("Retired"))] if entity.retired else []
    if entity.closed:
        found.append(wording.Tag(tr("Closed")))
    if entity.consent is Consent.NEVER_STORE:
        found.append(wording.Tag(CONSENT_WORDS[entity.consent], Tone.DANGER))
    return found


class EntityModel(QAbstractListModel):
    entities: tuple[EntityView, ...] = ()

    def show(self, entities: tuple[EntityView, ...]) -> None:
        self.beginResetModel()
        self.entities = entities
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entities)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        entity = self.entities[index.row()]
        if role == Qt.ItemDataRole.AccessibleTextRole:
            tags = (tag.text.lower() for tag in _tags(entity))
            return wording.dotted(entity.name, *tags, _count(entity))
        return entity.name if role == Qt.ItemDataRole.DisplayRole else None


class EntityDelegate(QStyledItemDelegate):
    def __init__(self, model: EntityModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entity, rect = self._model.entities[index.row()], option.rect
        paint_ground(painter, rect, option.state)
        middle, small = rect.center().y(), font(Font.SMALL)
        theme.icon(entity.kind).paint(painter, QRect(20, middle - _ICON // 2, _ICON, _ICON))
        count = _count(entity)
        width = QFontMetrics(small).horizontalAdvance(count) + 2
        right = rect.right() - 20 - width
        place = QRect(right, rect.top(), width, rect.height())
        paint_line(painter, place, count, small, colour("muted"))
        for tag in _tags(entity):
            size = chip_size(tag.text)
            right -= size.width() + 12
            top = middle - size.height() // 2
            paint_chip(painter, QRect(right, top, size.width(), size.height()), *tag)
        line = QRect(48, rect.top(), right - 60, rect.height())
        paint_line(
            painter, line, entity.name, font(), colour("muted" if entity.retired else "text")
        )
        line.setLeft(line.left() + QFontMetrics(font()).horizontalAdvance(entity.name) + 10)
        if entity.aliases and line.width() > 60:
            paint_line(
                painter,
                line,
                tr("also {names}", names=", ".join(entity.aliases)),
                small,
                colour("muted"),
            )
