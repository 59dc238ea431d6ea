"""Forgetting for good: the preview, the receipt, and looking for a phrase."""

from ui.desktop.forgetting.forget_dialog import open_forget
from ui.desktop.forgetting.phrase_dialog import open_phrase_check
from ui.desktop.forgetting.receipts_screen import ReceiptsScreen

__all__ = ["ReceiptsScreen", "open_forget", "open_phrase_check"]
