"""Browsing and searching: all memories, one person's or project's, or one file's."""

from ui.desktop.browse.entity_screen import EntityScreen
from ui.desktop.browse.screen import BrowseScreen
from ui.desktop.browse.source_screen import SourceScreen

__all__ = ["BrowseScreen", "EntityScreen", "SourceScreen"]
