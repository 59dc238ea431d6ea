"""No key means two things at once, which in Qt makes it mean nothing."""

from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QMenuBar

from tests.gallery.checks.places import ancestors

_Context = Qt.ShortcutContext


def ambiguous(view):
    bindings = list(_bindings(view))
    faults = {}
    for focused in view.controls or [view.window]:
        live = ((key, meaning) for key, meaning, *scope in bindings if _applies(focused, *scope))
        faults.update(dict.fromkeys(_clashes(live)))
    yield from faults
    for widget in view.widgets:
        if isinstance(widget, QMenu | QMenuBar):
            yield from _repeated_letters(widget)


def _clashes(meanings):
    by_key = defaultdict(dict)
    for key, meaning in meanings:
        if not key.isEmpty():
            by_key[key.toString()][meaning] = None
    for key, found in by_key.items():
        if len(found) > 1:
            yield f"{key} means " + " and ".join(f"“{_label(one)}”" for one in found)


def _label(meaning):
    return "a shortcut" if isinstance(meaning, QShortcut) else meaning.text()


def _entries(menu):
    return [action for action in menu.actions() if action.isVisible()]


def _submenus(menu):
    return [one for action in _entries(menu) if isinstance(one := action.menu(), QMenu)]


def _repeated_letters(menu):
    yield from _clashes((QKeySequence.mnemonic(action.text()), action) for action in _entries(menu))
    for submenu in _submenus(menu):
        yield from _repeated_letters(submenu)


def _actions(holder):
    yield from _entries(holder)
    for submenu in _submenus(holder):
        yield from _actions(submenu)


def _bindings(view):
    """Key, what it does, the widget that holds it, and how far it reaches."""
    for widget in (one for one in view.widgets if one.isEnabled()):
        own = widget.findChildren(QShortcut, options=Qt.FindChildOption.FindDirectChildrenOnly)
        for one in (one for one in own if one.isEnabled()):
            yield from ((key, one, widget, one.context()) for key in one.keys())  # noqa: SIM118
        for one in (one for one in _actions(widget) if one.isEnabled()):
            yield from ((key, one, widget, one.shortcutContext()) for key in one.shortcuts())
        if isinstance(widget, QAbstractButton):
            yield widget.shortcut(), widget, widget, _Context.WindowShortcut
        elif isinstance(widget, QLabel) and widget.buddy():
            yield QKeySequence.mnemonic(widget.text()), widget, widget, _Context.WindowShortcut
        elif isinstance(widget, QMenuBar):
            for one in _entries(widget):
                yield QKeySequence.mnemonic(one.text()), one, widget, _Context.WindowShortcut


def _applies(focused, holder, context):
    if context == _Context.WidgetWithChildrenShortcut:
        return holder is focused or holder in ancestors(focused)
    return holder is focused or context != _Context.WidgetShortcut
