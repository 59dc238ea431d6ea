"""For tests that drive real widgets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel


def settle(qtbot, jobs):
    """Until background work, and whatever its results start, has ended."""
    for _ in range(3):
        qtbot.waitUntil(lambda: jobs.idle, timeout=60_000)
        QApplication.processEvents()


def button(parent, text):
    """The one visible button whose text starts like this."""
    visible = [one for one in parent.findChildren(QAbstractButton) if one.isVisibleTo(parent)]
    exact = [one for one in visible if one.text() == text]
    [found] = exact or [one for one in visible if one.text().startswith(text)]
    return found


def click(qtbot, parent, text):
    qtbot.mouseClick(button(parent, text), Qt.MouseButton.LeftButton)


def shown_text(parent):
    labels = parent.findChildren(QLabel)
    return "\n".join(label.text() for label in labels if label.isVisibleTo(parent))
