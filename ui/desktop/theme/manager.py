"""Dresses the application, and dresses it again when the owner or the system changes scheme."""

from enum import StrEnum
from importlib.resources import files
from string import Template

from PySide6.QtCore import QDir, QObject, Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from ui.desktop.theme import colours
from ui.desktop.theme.focus import FocusFollower
from ui.desktop.theme.fonts import body_font, scaled
from ui.desktop.theme.icons import app_icon

CHECK_BOX, ICON = 14, 16


class Mode(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


_REQUESTS = {
    Mode.SYSTEM: Qt.ColorScheme.Unknown,
    Mode.LIGHT: Qt.ColorScheme.Light,
    Mode.DARK: Qt.ColorScheme.Dark,
}


class Theme(QObject):
    changed = Signal()

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._applied: bool | None = None
        self.mode = Mode.SYSTEM
        folder = files("resources") / "theme"
        self._template = Template((folder / "controls.qss").read_text("utf-8"))
        QDir.setSearchPaths("theme", [str(folder)])
        application.setStyle("Fusion")
        application.setFont(body_font(application.font()))
        application.setWindowIcon(app_icon())
        FocusFollower(application)
        application.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    @property
    def is_dark(self) -> bool:
        if self.mode is Mode.SYSTEM:
            return self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return self.mode is Mode.DARK

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        # Title bars and native dialogs follow this request, on the systems that honour it.
        self._application.styleHints().setColorScheme(_REQUESTS[mode])
        self._apply()

    def _apply(self) -> None:
        dark = self.is_dark
        if dark == self._applied:
            return
        self._applied = dark
        colours.use_scheme(dark)
        sizes = {
            "line": QFontMetrics(self._application.font()).height() + 2,
            "box": scaled(CHECK_BOX),
            "icon": scaled(ICON),
        }
        self._application.setPalette(colours.palette())
        self._application.setStyleSheet(self._template.substitute(colours.scheme(dark), **sizes))
        self.changed.emit()


def install(application: QApplication) -> Theme:
    """The application's one theme. Call it before making any widget."""
    return application.findChild(Theme) or Theme(application)
