"""The way to every screen."""

from ui.desktop.sidebar.entries import Place, Screen
from ui.desktop.sidebar.sidebar import Sidebar

__all__ = ["Place", "Screen", "Sidebar"]
