"""Kept for programs written against an earlier release."""

from ui.desktop.widgets.points import points as points
