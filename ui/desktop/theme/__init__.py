"""The look of the window: colours, fonts and icons, light and dark."""

from ui.desktop.theme.colours import colour
from ui.desktop.theme.focus import paint_focus_ring
from ui.desktop.theme.fonts import Font, font, scaled
from ui.desktop.theme.icons import app_icon, icon
from ui.desktop.theme.manager import CHECK_BOX, ICON, Mode, Theme, install

__all__ = [
    "CHECK_BOX",
    "ICON",
    "Font",
    "Mode",
    "Theme",
    "app_icon",
    "colour",
    "font",
    "icon",
    "install",
    "paint_focus_ring",
    "scaled",
]
