"""What waits for the owner's decision."""

from ui.desktop.inbox.request_commands import KEYS
from ui.desktop.inbox.screen import InboxScreen

__all__ = ["KEYS", "InboxScreen"]
