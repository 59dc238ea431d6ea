"""The agents that use the vault, and connecting another."""

from ui.desktop.agents.connect import open_connect
from ui.desktop.agents.screen import AgentsScreen

__all__ = ["AgentsScreen", "open_connect"]
