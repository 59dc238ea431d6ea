"""The real main window on a vault of its own, and short ways to move about in it."""

import re
import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QWidget

from app.beliefs.directory import directory
from app.beliefs.views import memory_views
from app.search.browse import Selection, browse
from app.vocabulary import EntityKind, Status
from tests.gallery import odd
from tests.gallery.pseudo import CLOSE, OPEN
from ui.desktop.sidebar import Place
from ui.desktop.widgets import FRAME_ALLOWANCE
from ui.desktop.window import MainWindow

_PATIENCE_SECONDS = 180
_DEEPEST_NESTING = 20
_QUIET_ROUNDS = 4


class NothingToShowError(Exception):
    """Ends a scene quietly: this content has nothing of what it shows."""


class Stage:
    """`folder` is for whatever files a scene needs. Every step waits for the window to settle."""

    def __init__(self, content, folder, mode):
        self.content, self.folder, self._mode = content, folder, mode
        self.vault = content.open_copy(folder / "vault")
        self.window = None
        self.restart(self.vault.folder.path)
        self.window.entrance.opened.emit(self.vault, False)
        self.settle()
        self.window.toast.dismiss()

    @property
    def session(self):
        return self.window.workspace.session

    @property
    def page(self):
        return self.window.workspace.page

    def restart(self, vault_path, **options):
        """Another window, still locked. Where there is no vault, it shows the first run."""
        self.close()
        self.window = MainWindow(vault_path, **options)
        self.window.acts.appearances[self._mode].trigger()
        self.window.resize(self.window.screen().availableSize() - FRAME_ALLOWANCE)
        self.window.move(0, 0)
        self.window.show()
        self.settle()
        return self.window

    def close(self):
        if self.window:
            self.close_dialogs()
            self.window.jobs.wait()
            self.window.close()
            self.window.deleteLater()
            self.window = None
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self, seconds=0):
        """Until work has ended. `seconds` is for what a timer starts, such as a search."""
        began, quiet = time.monotonic(), 0
        while quiet < _QUIET_ROUNDS or time.monotonic() - began < seconds:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            quiet = quiet + 1 if self.window.jobs.idle else 0
            time.sleep(0.002)
            if time.monotonic() - began > _PATIENCE_SECONDS:
                raise TimeoutError("The window's work did not end.")
        # A change of size climbs one parent with each round of events.
        for _ in range(_DEEPEST_NESTING):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def go(self, screen, key=""):
        """Returns the page."""
        self.window.workspace.go(Place(screen, key))
        self.settle()
        return self.page

    def trigger(self, act):
        """An entry of the menu bar."""
        self.window.acts[act].trigger()
        self.settle()

    def click(self, text, within=None):
        """The button whose English text starts so, in the top dialog or else the window."""
        found = _button(within or self._front(), text)
        self.need(found.isEnabled())
        found.click()
        self.settle()

    def press(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        front = self._front()
        front.activateWindow()
        self.settle()
        QTest.keyClick(front.focusWidget() or front, key, modifiers)
        self.settle()

    def find(self, kind, within=None):
        """The first visible widget of a class."""
        found = (within or self._front()).findChildren(kind)
        return self.need(next((one for one in found if one.isVisible()), None))

    def dialog(self):
        """The one on top."""
        self.settle()
        assert isinstance(self._front(), QDialog), "No dialog is open."
        return self._front()

    def menu(self, menu=None):
        """Opens this menu, or returns the one that is open."""
        if menu:
            menu.popup(self.window.mapToGlobal(QPoint(240, 40)))
        self.settle()
        assert QApplication.activePopupWidget(), "No menu is open."
        return QApplication.activePopupWidget()

    def close_dialogs(self):
        """Menus too."""
        for widget in QApplication.topLevelWidgets():
            if widget.windowType() == Qt.WindowType.Popup:
                widget.close()
        for dialog in reversed(self._dialogs()):
            dialog.done(0)
        self.settle()

    def memory(self, text="", status=Status.CURRENT):
        """The view of the best match, or of the newest. Odd content always gives an odd one."""
        for wanted in ("handover" if self.content.name == "odd" else text, ""):
            if ids := browse(self.vault, Selection(text=wanted, status=status)).ids:
                return memory_views(self.vault, ids[:1])[0]
        raise NothingToShowError

    def entity(self, name="", kind=EntityKind.PERSON):
        """The one so named, or the largest of the kind. Odd content gives an odd one."""
        if self.content.name == "odd":
            name = odd.LONG_PROJECT if kind is EntityKind.PROJECT else odd.LONG_PERSON
        entities = directory(self.vault).entities
        found = [one for one in entities if one.name == name]
        found += [one for one in entities if one.kind is kind and not one.is_owner]
        return self.need(found)[0]

    def need(self, something):
        """Returns it. If it is empty or false, the scene ends."""
        if not (isinstance(something, QWidget) or something):
            raise NothingToShowError
        return something

    def _dialogs(self):
        return [one for one in self.window.findChildren(QDialog) if one.isVisible()]

    def _front(self):
        return QApplication.activeModalWidget() or [self.window, *self._dialogs()][-1]


def _button(parent, text):
    visible = [one for one in parent.findChildren(QAbstractButton) if one.isVisibleTo(parent)]
    english = {one: re.sub(f"{OPEN}|(~[~ ]*)?{CLOSE}", "", one.text()) for one in visible}
    exact = [one for one in visible if english[one] == text]
    [found] = exact or [one for one in visible if english[one].startswith(text)]
    return found
