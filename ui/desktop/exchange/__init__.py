"""Importing, exporting, and the files that were imported."""

from ui.desktop.exchange.export_dialog import start_export
from ui.desktop.exchange.import_button import ImportButton, session_buttons
from ui.desktop.exchange.import_dialog import start_import
from ui.desktop.exchange.sources_screen import SourcesScreen

__all__ = ["ImportButton", "SourcesScreen", "session_buttons", "start_export", "start_import"]
