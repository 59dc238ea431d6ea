"""The main window: the entrance while locked, the workspace while unlocked."""

from ui.desktop.window.main_window import MainWindow

__all__ = ["MainWindow"]
