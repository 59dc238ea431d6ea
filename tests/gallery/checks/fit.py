"""Nothing is cut off, lies on something else, or reaches beyond the screen."""

from itertools import combinations, takewhile

from PySide6.QtWidgets import (
    QAbstractButton,
    QGraphicsView,
    QLabel,
    QLineEdit,
    QMainWindow,
    QScrollArea,
)

from tests.gallery.checks.places import ancestors, is_viewport, place_of, shown_part
from tests.gallery.checks.view import describe
from ui.desktop.widgets import FRAME_ALLOWANCE, Button, Label, Toast

# Rounding, and the blank sides of letters.
_SLACK = 2
# A button with more letters than this may hold a name, and so may give way.
_NAME_LENGTH = 28


def misfits(view):
    yield from _beyond_screen(view.window)
    for widget in view.widgets:
        if fault := _cut_off(widget, view):
            yield f"{describe(widget)} {fault}"
    yield from _cut_words(view)
    yield from _overlaps(view)


def _beyond_screen(window):
    room, size = window.screen().availableSize(), window.size()
    if isinstance(window, QMainWindow):
        room -= FRAME_ALLOWANCE
    if size.width() > room.width() or size.height() > room.height():
        yield f"{describe(window)} is {size.width()}x{size.height()}, too large for the screen"


def _cut_off(widget, view):
    if isinstance(widget, QScrollArea) and widget.widget():
        beyond = widget.widget().width() - widget.viewport().width()
        return beyond > _SLACK and f"holds something {beyond} px too wide"
    if not (widget in view.controls or isinstance(widget, QLabel)):
        return None
    if _pokes_out(widget):
        return "is cut off by what holds it"
    if isinstance(widget, Label) and widget.text():
        lacking = widget.heightForWidth(widget.width()) - widget.height()
        return lacking > 2 * _SLACK and f"lacks {lacking} px of height"
    if isinstance(widget, Button):
        is_cut = any(word.widget is widget and _is_shortened(word) for word in view.words)
        return is_cut and len(widget.text()) < _NAME_LENGTH and "is squeezed"
    return None


def _is_shortened(word):
    return word.text.endswith("…") and word.text not in word.widget.text()


def _pokes_out(widget):
    place = place_of(widget).adjusted(_SLACK, _SLACK, -_SLACK, -_SLACK)
    holders = takewhile(lambda outer: not is_viewport(outer), ancestors(widget))
    return place.isValid() and not all(place_of(outer).contains(place) for outer in holders)


def _cut_words(view):
    """Fields, lists and the map scroll to the rest."""
    for word in view.words:
        if isinstance(word.widget, QLineEdit) or is_viewport(word.widget):
            continue
        room = place_of(word.widget).adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK)
        if not word.text.endswith(" ") and not room.contains(word.place):
            yield f"the text of {describe(word.widget)} is cut off"


def _floats(widget):
    """A toast lies on top by design, and the owner arranges the map."""
    return any(isinstance(one, Toast | QGraphicsView) for one in ancestors(widget))


def _overlaps(view):
    shapes = [(word.widget, word.shown, word.text) for word in view.words]
    buttons = (one for one in view.controls if isinstance(one, QAbstractButton))
    shapes += [(one, shown_part(one), None) for one in buttons]
    floating = {widget for widget in {shape[0] for shape in shapes} if _floats(widget)}
    shapes = [shape for shape in shapes if shape[0] not in floating]
    for (one, here, text), (other, there, other_text) in combinations(shapes, 2):
        if not here.intersects(there):
            continue
        shared = here & there
        if min(shared.width(), shared.height()) <= _SLACK:
            continue
        if one is other:
            # Qt paints a selection over the same letters.
            if text and other_text and text not in other_text and other_text not in text:
                yield f"“{text[:20]}” lies on “{other_text[:20]}” in {describe(one)}"
        elif one not in ancestors(other) and other not in ancestors(one):
            yield f"{describe(one)} overlaps {describe(other)}"
