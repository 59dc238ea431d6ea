"""Settings: search by meaning, the window's own choices, and the ways to the rest."""

from ui.desktop.settings.meaning_switch import MeaningSwitch
from ui.desktop.settings.screen import MenuActions, SettingsScreen

__all__ = ["MeaningSwitch", "MenuActions", "SettingsScreen"]
