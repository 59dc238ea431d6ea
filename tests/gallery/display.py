"""An imaginary screen, so that the tour needs no real one and looks the same everywhere."""

import contextlib
import json
import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Display:
    size: tuple[int, int]
    scale: int
    font_points: float | None
    right_to_left: bool

    def start(self, folder):
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QApplication

        width, height = (side * self.scale for side in self.size)
        screen = {"name": "gallery", "width": width, "height": height, "logicalDpi": 96}
        (folder / "screen.json").write_text(json.dumps({"screens": [screen]}))
        os.environ["QT_SCALE_FACTOR"] = str(self.scale)
        # Qt splits the argument at colons, so the path cannot have a drive letter.
        with contextlib.chdir(folder):
            application = QApplication(["memlens", "-platform", "offscreen:configfile=screen.json"])
        application.setQuitOnLastWindowClosed(False)
        application.setCursorFlashTime(0)
        if self.font_points:
            font = application.font()
            font.setPointSizeF(self.font_points)
            application.setFont(font)
        if self.right_to_left:
            application.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
