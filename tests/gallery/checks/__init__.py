"""What every view must pass. Each check takes a `View` and yields its faults as sentences."""

from tests.gallery.checks import contrast, fit, keyboard, names, shortcuts
from tests.gallery.checks.view import View

# The keyboard comes last, as moving the focus can change what shows.
CHECKS = {
    "name": names.unnamed,
    "rows": names.silent_rows,
    "shortcut": shortcuts.ambiguous,
    "fit": fit.misfits,
    "contrast": contrast.faint,
    "keyboard": keyboard.obstacles,
}


def faults_in(widget, seen):
    """`seen` is kept from view to view, so that each look of a control is measured once."""
    view = View(widget, seen)
    return [f"{name}: {fault}" for name, check in CHECKS.items() for fault in check(view)]
