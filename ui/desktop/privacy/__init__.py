"""The audit in the window: a verdict, the questions, and a fix beside each finding."""

from ui.desktop.privacy.screen import PrivacyScreen

__all__ = ["PrivacyScreen"]
