"""A screen reader is given a name for every control and every row."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDialog,
    QGraphicsView,
    QLabel,
    QProgressBar,
    QTabBar,
)

from tests.gallery.checks.places import is_viewport
from tests.gallery.checks.view import describe

_ROWS_ASKED = 3
_Role = QAccessible.Role


def unnamed(view):
    for widget in view.widgets:
        takes_focus = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        is_part = widget.parentWidget() in view.controls
        needs_name = widget in view.controls or isinstance(widget, QDialog | QProgressBar)
        if (needs_name or (takes_focus and not is_part)) and not _name(widget).strip():
            yield f"{describe(widget)} has no accessible name"
    for widget in {word.widget: None for word in view.words}:
        paints_alone = (
            not isinstance(widget, QLabel)
            and not is_viewport(widget)
            and widget.parentWidget() not in view.controls
        )
        if paints_alone and _interface(widget).role() == _Role.Client and not _name(widget):
            yield f"{describe(widget)} paints text, and has no accessible name"


def silent_rows(view):
    for control in view.controls:
        if isinstance(control, QAbstractItemView) and control.model():
            if not all(_row_is_named(control, row) for row in _rows_in_sight(control)):
                yield f"a row of {describe(control)} has no accessible text"
        elif _has_items(control) and not control.accessibleDescription():
            yield f"{describe(control)} does not tell a screen reader how to reach its items"


def _has_items(control):
    return isinstance(control, QGraphicsView) and control.items()


def _interface(widget):
    return QAccessible.queryAccessibleInterface(widget)


def _name(widget):
    interface = _interface(widget)
    if isinstance(widget, QComboBox):
        # On Linux, Qt names a combo box by its choice, so the question is in its label.
        labels = interface.relations(QAccessible.RelationFlag.Label)
        return widget.accessibleName() or "".join(
            one.text(QAccessible.Text.Name) for one, _ in labels
        )
    if isinstance(widget, QTabBar):
        return "".join(
            interface.child(0).text(QAccessible.Text.Name) for _ in range(widget.count())
        )
    return interface.text(QAccessible.Text.Name)


def _rows_in_sight(control):
    first = max(control.indexAt(control.viewport().rect().topLeft()).row(), 0)
    return range(first, min(first + _ROWS_ASKED, control.model().rowCount(control.rootIndex())))


def _row_is_named(control, row):
    """From the roles that Qt's accessible cells read."""
    model, roles = (
        control.model(),
        (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.DisplayRole),
    )
    first = model.index(row, 0, control.rootIndex())
    cells = (first, first.siblingAtColumn(1))
    return any(cell.data(role) for cell in cells for role in roles)
