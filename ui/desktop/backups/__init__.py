"""Backups, restoring, and the other work that needs the vault closed."""

from ui.desktop.backups.screen import BackupsScreen

__all__ = ["BackupsScreen"]
