"""The log of who did what."""

from ui.desktop.activity.screen import ActivityScreen

__all__ = ["ActivityScreen"]
