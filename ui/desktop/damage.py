"""In the window, an error names no terminal command, and one about damage names a button."""

import re

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from app.errors import SEE_DOCTOR, SEE_EXPORT, MemlensError
from app.translation import tr

CHECK_LABEL = tr("Check for damage…")
# The object name of the menu's action.
CHECK_ACTION = "DOCTOR"

_ADVICE = tr("“Check for damage” repairs what it can, and leads to a backup for the rest.")
# Such as "“memlens sources” lists them.", which follows the cause. The window has its own lists.
_COMMAND_HINT = re.compile(r"(?<=\.) “memlens [a-z -]+” [^.“]+\.$")


def in_window_words(error: MemlensError) -> MemlensError:
    said = str(error)
    plain = said.replace(SEE_DOCTOR, _ADVICE).replace(f" {SEE_EXPORT}", "")
    if (plain := _COMMAND_HINT.sub("", plain)) != said:
        error.args = (plain,)
    return error


def check_advised(message: str, shown_in: QWidget) -> QAction | None:
    """The action that `message` advises, if the window can take it now."""
    if _ADVICE not in message:
        return None
    top = shown_in
    while parent := top.parentWidget():
        top = parent
    action = top.findChild(QAction, CHECK_ACTION)
    return action if action and action.isEnabled() else None
