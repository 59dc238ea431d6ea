"""People, projects and their relations as a graph."""

from ui.desktop.map.guide import KEYS
from ui.desktop.map.screen import MapScreen

__all__ = ["KEYS", "MapScreen"]
