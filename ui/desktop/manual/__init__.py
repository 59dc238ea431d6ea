"""The manual, in a window of its own."""

from ui.desktop.manual.window import ManualWindow

__all__ = ["ManualWindow"]
