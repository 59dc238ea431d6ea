"""The Timeline tab of a person's or project's page."""

from ui.desktop.timeline.tab import TimelineTab

__all__ = ["TimelineTab"]
