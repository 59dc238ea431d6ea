"""The “Needs a look” screen, and the comparing that runs behind it."""

from ui.desktop.attention.choices import KEYS
from ui.desktop.attention.keeper import Keeper
from ui.desktop.attention.screen import LookScreen

__all__ = ["KEYS", "Keeper", "LookScreen"]
