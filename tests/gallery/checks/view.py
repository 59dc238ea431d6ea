"""A window, dialog or menu as it shows at this moment."""

from functools import cached_property

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QTextEdit,
    QWidget,
)

from tests.gallery.checks.painted import painted_by
from tests.gallery.checks.places import ancestors

FIELDS = (QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit)
_CONTROLS = (*FIELDS, QAbstractButton, QAbstractItemView, QGraphicsView, QSlider, QTabBar)
_COMPOUND = (QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)


class View:
    def __init__(self, widget, seen):
        self.window = widget.window()
        self._seen = seen
        inside = (widget, *widget.findChildren(QWidget))
        self.widgets = [one for one in inside if one.isVisible() and one.window() is self.window]
        self.controls = [one for one in self.widgets if _is_control(one)]

    @cached_property
    def words(self):
        """Every run of text that can be seen."""
        return [word for one in self.widgets for word in painted_by(one)]

    def is_first(self, check, widget):
        """Whether this check has yet to meet a control that looks like this one."""
        looks = (widget.property(name) for name in ("kind", "role", "checked"))
        key = (check, type(widget), type(widget.parentWidget()), *looks)
        first = key not in self._seen
        self._seen.add(key)
        return first


def describe(widget):
    """Enough to find it in the source."""
    text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
    text = (text or widget.accessibleName())[:40]
    own = (type(one) for one in ancestors(widget))
    owner = next((one.__name__ for one in own if one.__module__.startswith("ui.")), None)
    return (
        type(widget).__name__ + (f" “{text}”" if text else "") + (f" in {owner}" if owner else "")
    )


def _is_control(widget):
    is_part = isinstance(widget, QHeaderView) or isinstance(widget.parentWidget(), _COMPOUND)
    return isinstance(widget, _CONTROLS) and not is_part
