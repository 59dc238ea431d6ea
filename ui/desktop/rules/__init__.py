"""The owner's rules: what gets in, what is kept without asking, who is remembered."""

from ui.desktop.rules.screen import RulesScreen

__all__ = ["RulesScreen"]
