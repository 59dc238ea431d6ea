"""Text and outlines stand out from what is really behind them."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QCheckBox,
    QMenu,
    QMenuBar,
    QPushButton,
    QRadioButton,
    QStyle,
    QStyleOptionButton,
)

from tests.gallery.checks.painted import painted_by
from tests.gallery.checks.pixels import (
    FOR_SHAPES,
    FOR_TEXT,
    commonest,
    contrast,
    hex_name,
    part,
    pixels,
)
from tests.gallery.checks.places import ancestors, place_of, shown_part
from tests.gallery.checks.view import FIELDS, describe
from ui.desktop.theme import colour

_UNFRAMED = ("link", "toast", "page")


def faint(view):
    picture = pixels(view.window)
    yield from _faint_text(view, view.words, picture)
    for control in view.controls:
        if control.isEnabled() and _is_in_sight(view, control):
            yield from _faint_outline(view, control, picture)
            if isinstance(control, QAbstractButton | QAbstractItemView):
                yield from _faint_under_mouse(view, control)


def _faint_text(view, words, picture, state=""):
    # Qt paints a selection over the same letters, and only the last coat shows.
    for word in {(word.widget, word.place.getRect()): word for word in words}.values():
        if _is_disabled(word) or not _is_on_top(view, word.widget, word.shown.center()):
            continue
        if word.shown.height() < word.place.height() / 2:
            # A sliver at the edge of a list lies under its focus ring.
            continue
        ground, share = (
            commonest(part(picture, word.shown.adjusted(0, -1, 0, 1))),
            word.ink.alphaF(),
        )
        mixed = zip(word.ink.getRgb(), ground, strict=False)
        ink = [round(share * one + (1 - share) * other) for one, other in mixed]
        # A lone bold stroke can fill more of its box than the ground does.
        is_stroke = tuple(ink) == ground and len(word.text.strip()) <= 2
        if not is_stroke and (ratio := contrast(ink, ground)) < FOR_TEXT:
            pair = f"{hex_name(ink)} on {hex_name(ground)}"
            yield f"text of {describe(word.widget)}{state} is {pair}, {ratio:.2f}:1"


def _is_disabled(word):
    """WCAG asks nothing of what cannot be used."""
    in_menu = isinstance(word.widget, QMenu | QMenuBar) and word.ink == colour("disabled")
    return in_menu or not word.widget.isEnabled()


def _is_on_top(view, widget, point):
    top = view.window.childAt(point) or view.window
    return top is widget or top in ancestors(widget) or widget in ancestors(top)


def _is_in_sight(view, control):
    whole = shown_part(control) == place_of(control)
    edge = control.mapTo(view.window, QPoint(0, control.height() // 2))
    return whole and _is_on_top(view, control, edge)


def _faint_outline(view, control, picture):
    if (place := _outlined_part(control)) is None:
        return
    edge = control.mapTo(view.window, QPoint(place.left(), place.center().y()))
    ground, *line = picture[edge.y(), max(edge.x() - 1, 0) : edge.x() + 2]
    if edge.x() and (ratio := max(contrast(one, ground) for one in line)) < FOR_SHAPES:
        pair = f"{hex_name(line[0])} on {hex_name(ground)}"
        yield f"outline of {describe(control)} is {pair}, {ratio:.2f}:1"


def _outlined_part(control):
    if isinstance(control, QCheckBox | QRadioButton):
        option, parts = QStyleOptionButton(), QStyle.SubElement
        control.initStyleOption(option)
        is_box = isinstance(control, QCheckBox)
        element = parts.SE_CheckBoxIndicator if is_box else parts.SE_RadioButtonIndicator
        return control.style().subElementRect(element, option, control)
    unframed = (control.property("kind") or control.property("role")) in _UNFRAMED
    return control.rect() if isinstance(control, (*FIELDS, QPushButton)) and not unframed else None


def _faint_under_mouse(view, control):
    if not view.is_first("hover", control):
        return
    target = control.viewport() if isinstance(control, QAbstractItemView) else control
    QTest.mouseMove(view.window.windowHandle(), place_of(target).center())
    picture, words = pixels(view.window), painted_by(target)
    QTest.mouseMove(view.window.windowHandle(), QPoint(1, 1))
    yield from _faint_text(view, words, picture, " under the mouse")
