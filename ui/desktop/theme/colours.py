"""Named colours, in whichever of the two schemes is showing."""

import tomllib
from functools import cache
from importlib.resources import files

from PySide6.QtGui import QColor, QPalette

_Role = QPalette.ColorRole
_PALETTE = {
    _Role.Window: "surface",
    _Role.WindowText: "text",
    _Role.Base: "surface",
    _Role.AlternateBase: "card",
    _Role.Text: "text",
    _Role.PlaceholderText: "muted",
    _Role.Button: "control",
    _Role.ButtonText: "text",
    _Role.Highlight: "accent_fill",
    _Role.HighlightedText: "on_fill",
    _Role.Accent: "accent",
    _Role.Link: "accent_text",
    _Role.ToolTipBase: "toast",
    _Role.ToolTipText: "toast_text",
}

_dark = False


@cache
def scheme(dark: bool) -> dict[str, str]:
    table = tomllib.loads((files("resources") / "theme" / "colours.toml").read_text("utf-8"))
    return {name: pair[dark] for name, pair in table.items()}


def use_scheme(dark: bool) -> None:
    global _dark
    _dark = dark


def colour(name: str) -> QColor:
    """Ask when painting and keep nothing, so that a change of scheme shows at once."""
    return QColor(scheme(_dark)[name])


def palette() -> QPalette:
    result = QPalette(colour("control"), colour("surface"))
    for role, name in _PALETTE.items():
        result.setColor(role, colour(name))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, role, colour("disabled"))
    return result
