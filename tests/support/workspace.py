"""The real main window on an open vault."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QDialog

from tests.support.desktop import settle as settle_jobs
from ui.desktop.sidebar import Place, Screen
from ui.desktop.window import MainWindow


def new_window(qtbot, path, **options):
    window = MainWindow(path, **options)
    qtbot.addWidget(window, before_close_func=lambda closing: closing.jobs.wait())
    window.show()
    activate(qtbot, window)
    return window


def open_window(qtbot, vault, screen=Screen.MEMORIES):
    """Skips typing the passphrase, which is slow on purpose. No screen leaves it as it opens."""
    window = new_window(qtbot, vault.folder.path)
    window.entrance.opened.emit(vault, False)
    if screen:
        window.workspace.go(Place(screen))
    settle(qtbot, window)
    return window


def activate(qtbot, widget):
    """With no window manager, nothing else hands the keyboard back after a dialog."""
    widget.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is widget)


def settle(qtbot, window):
    settle_jobs(qtbot, window.jobs)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def press(qtbot, key, modifiers=Qt.KeyboardModifier.NoModifier):
    qtbot.keyClick(QApplication.focusWidget(), key, modifiers)


def go(qtbot, window, name):
    """Clicks an entry of the sidebar, and returns the page that it opens."""
    sidebar = window.workspace.sidebar
    item = sidebar.places.item([entry.text for entry in sidebar.entries].index(name))
    sidebar.places.scrollToItem(item)
    middle = sidebar.places.visualItemRect(item).center()
    qtbot.mouseClick(sidebar.places.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    settle(qtbot, window)
    return window.workspace.page


def search(qtbot, window, text):
    bar = window.workspace.page.search
    bar.field.clear()
    qtbot.keyClicks(bar.field, text)
    qtbot.waitUntil(lambda: not bar.pause.isActive())
    settle(qtbot, window)


def choose(qtbot, window, memory_id):
    view = window.workspace.page.list
    view.setFocus()
    view.choose(view.ids.index(memory_id))
    settle(qtbot, window)


def dialogs(window):
    return [dialog for dialog in window.findChildren(QDialog) if dialog.isVisible()]


def notice_changes(qtbot, window):
    window.workspace.watcher.poll()
    settle(qtbot, window)
