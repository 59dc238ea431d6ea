"""Getting into a vault, and changing what unlocks it."""

from ui.desktop.entrance.entrance import Entrance
from ui.desktop.entrance.key_dialogs import open_change_passphrase, open_new_recovery_key

__all__ = ["Entrance", "open_change_passphrase", "open_new_recovery_key"]
