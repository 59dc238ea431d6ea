"""Connecting a program, step by step."""

from ui.desktop.agents.connect.dialog import ConnectDialog, open_connect

__all__ = ["ConnectDialog", "open_connect"]
