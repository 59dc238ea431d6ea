"""Text for the places where Qt would otherwise read markup or shortcuts into it."""

import html

from PySide6.QtWidgets import QWidget

_LONGEST_TOOLTIP = 1000


def tooltip_text(text: str) -> str:
    """Also what a model should return for `ToolTipRole`."""
    if len(text) > _LONGEST_TOOLTIP:
        text = text[:_LONGEST_TOOLTIP] + "…"
    return f'<qt><p style="white-space: pre-wrap">{html.escape(text)}</p></qt>' if text else ""


def set_tooltip(widget: QWidget, text: str) -> None:
    # With no description of its own, a screen reader would be given the tooltip's markup.
    if tooltip_text(widget.accessibleDescription()) in ("", widget.toolTip()):
        widget.setAccessibleDescription(text)
    widget.setToolTip(tooltip_text(text))


def no_mnemonic(text: str) -> str:
    """For actions, menus and check boxes, which would turn “R&D” into a shortcut."""
    return text.replace("&", "&&")
