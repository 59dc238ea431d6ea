"""The icon in the desktop's tray, with its menu and its notices."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMenu, QSystemTrayIcon, QWidget

from app.translation import tr
from ui.desktop import theme

_PRESENT_MILLISECONDS = 10_000
_MISSING_MILLISECONDS = 1000
# At login the tray may come a few seconds after us, and a panel may restart.
MOST_MISSES = 8


def tray_available() -> bool:
    return QSystemTrayIcon.isSystemTrayAvailable()


class Tray(QObject):
    open_requested = Signal()
    inbox_requested = Signal()
    # It was relied on, and there is no tray to show it.
    lost = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        # Made once there is a tray, as Qt chooses then how to talk to it.
        self.icon: QSystemTrayIcon | None = None
        self.menu = QMenu(window)
        self.open_action = self.menu.addAction(tr("&Open Memlens"))
        self.inbox_action = self.menu.addAction(tr("&Inbox"))
        self.menu.addSeparator()
        self.lock_action = self.menu.addAction(tr("&Lock"))
        self.quit_action = self.menu.addAction(tr("&Quit"))
        self._tooltip = ""
        self._wanted = self._relied_on = self._about_inbox = False
        self._misses = 0
        self._check = QTimer(self, singleShot=True)
        self._check.timeout.connect(self.check)
        self.open_action.triggered.connect(self.open_requested)
        self.inbox_action.triggered.connect(self.inbox_requested)

    def show_state(self, state: str, *, unlocked: bool, waiting: int) -> None:
        counted = tr("&Inbox ({waiting:,})", waiting=waiting)
        self.inbox_action.setText(counted if waiting else tr("&Inbox"))
        self.inbox_action.setEnabled(unlocked)
        self.lock_action.setEnabled(unlocked)
        self._tooltip = tr("Memlens: {state}", state=state)
        if waiting:
            self._tooltip = tr("Memlens: {state}. Inbox: {waiting:,}", state=state, waiting=waiting)
        if self.icon:
            self.icon.setToolTip(self._tooltip)

    def want(self, wanted: bool, *, relied_on: bool = False) -> None:
        """It is relied on while it is the only way to the window."""
        self._wanted, self._relied_on, self._misses = wanted, relied_on, 0
        self.check()

    def check(self) -> bool:
        """Whether the icon shows."""
        self._check.stop()
        shows = self._wanted and tray_available()
        if shows and not self.icon:
            self.icon = self._make_icon()
        if self.icon:
            self.icon.setVisible(shows)
        self._misses = self._misses + 1 if self._relied_on and not shows else 0
        if self._misses > MOST_MISSES:
            self.lost.emit()
        elif self._wanted:
            self._check.start(_MISSING_MILLISECONDS if self._misses else _PRESENT_MILLISECONDS)
        return shows

    def tell(self, text: str, *, about_inbox: bool = False) -> bool:
        """False where it cannot be shown. The desktop may keep it, so it must hold no memory."""
        if not (self.check() and self.icon and self.icon.supportsMessages()):
            return False
        self._about_inbox = about_inbox
        self.icon.showMessage("Memlens", text, theme.app_icon())
        return True

    def _make_icon(self) -> QSystemTrayIcon:
        icon = QSystemTrayIcon(theme.app_icon(), self)
        icon.setContextMenu(self.menu)
        icon.setToolTip(self._tooltip)
        icon.activated.connect(self._on_click)
        icon.messageClicked.connect(self._on_message_click)
        return icon

    def _on_click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason != QSystemTrayIcon.ActivationReason.Context:
            self.open_requested.emit()

    def _on_message_click(self) -> None:
        (self.inbox_requested if self._about_inbox else self.open_requested).emit()
