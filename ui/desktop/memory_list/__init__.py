"""The list of memories that browsing and the inbox share, and what can be done to its rows."""

from ui.desktop.memory_list.commands import Command, MemoryCommands
from ui.desktop.memory_list.view import MemoryList

__all__ = ["Command", "MemoryCommands", "MemoryList"]
