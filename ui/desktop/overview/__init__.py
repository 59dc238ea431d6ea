"""The overview, and the lists behind its numbers."""

from ui.desktop.overview.behind import page_behind
from ui.desktop.overview.screen import OverviewScreen

__all__ = ["OverviewScreen", "page_behind"]
