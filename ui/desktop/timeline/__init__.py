"""The Timeline tab of a person's or project's page."""

from ui.desktop.timeline.tab import TimelineTab
from ui.desktop.timeline.view import KEYS

__all__ = ["KEYS", "TimelineTab"]
