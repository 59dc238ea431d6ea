"""Icons by meaning, drawn from the Phosphor set in the colours of the moment."""

from functools import cache
from importlib.resources import files

import qtawesome
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap

from ui.desktop.theme.colours import colour

GLYPHS = {
    "activity": "list-bullets",
    "add": "plus",
    "agent": "robot",
    "all_well": "sun",
    "approve": "check",
    "back": "arrow-left",
    "backup": "hard-drives",
    "close": "x",
    "conceal": "eye-slash",
    "connect": "link",
    "conversations": "chats",
    "copy": "copy",
    "demo": "play-circle",
    "done": "check-circle",
    "doctor": "first-aid",
    "edit": "pencil-simple",
    "ended": "hourglass",
    "episode": "chat-circle-text",
    "exception": "git-branch",
    "export": "upload-simple",
    "forget": "trash",
    "forward": "arrow-right",
    "help": "question",
    "import": "download-simple",
    "inbox": "tray",
    "key": "key",
    "lock": "lock-simple",
    "look": "eye",
    "map": "share-network",
    "memories": "stack",
    "merge": "git-merge",
    "milestone": "flag",
    "more": "dots-three",
    "next": "caret-down",
    "organisation": "buildings",
    "overview": "squares-four",
    "people": "users",
    "person": "user",
    "pin": "push-pin",
    "previous": "caret-up",
    "privacy": "shield",
    "project": "folder-simple",
    "quit": "sign-out",
    "receipt": "receipt",
    "reinstate": "arrow-u-up-left",
    "reject": "x",
    "relation": "link-simple",
    "replace": "arrows-left-right",
    "report": "printer",
    "retire": "archive",
    "reveal": "eye",
    "rules": "sliders-horizontal",
    "save": "floppy-disk",
    "search": "magnifying-glass",
    "settings": "gear-six",
    "snooze": "clock",
    "source": "file-text",
    "thing": "cube",
    "timeline": "clock-counter-clockwise",
    "undo": "arrow-counter-clockwise",
    "up": "arrow-up",
    "verified": "shield-check",
    "warning": "warning",
    "zoom_out": "minus",
}


class _ThemedGlyph(QIconEngine):
    """Looks its colour up at each paint, so nobody has to replace icons on a change of theme."""

    def __init__(self, glyph: str, colour_name: str) -> None:
        super().__init__()
        self._glyph = glyph
        self._colour_name = colour_name

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        name = "disabled" if mode == QIcon.Mode.Disabled else self._colour_name
        qtawesome.icon(f"ph.{self._glyph}", color=colour(name).name()).paint(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _ThemedGlyph(self._glyph, self._colour_name)


@cache
def icon(name: str, colour_name: str = "muted") -> QIcon:
    return QIcon(_ThemedGlyph(GLYPHS[name], colour_name))


def app_icon() -> QIcon:
    return QIcon(str(files("resources") / "icons" / "memlens.svg"))
