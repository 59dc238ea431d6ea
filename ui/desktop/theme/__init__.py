"""The look of the window: colours, fonts and icons, light and dark."""

from ui.desktop.theme.colours import colour
from ui.desktop.theme.fonts import Font, font
from ui.desktop.theme.icons import app_icon, icon
from ui.desktop.theme.manager import Mode, Theme, install

__all__ = ["Font", "Mode", "Theme", "app_icon", "colour", "font", "icon", "install"]
