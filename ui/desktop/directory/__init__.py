"""Every person, project, organisation or thing, as a list to filter."""

from ui.desktop.directory.screen import DirectoryScreen

__all__ = ["DirectoryScreen"]
