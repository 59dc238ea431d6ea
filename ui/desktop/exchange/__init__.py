"""Importing, exporting, and the files that were imported."""

from ui.desktop.exchange.export_dialog import start_export
from ui.desktop.exchange.import_button import (
    ImportButton,
    ImportMenuButton,
    session_buttons,
    start_page_for,
)
from ui.desktop.exchange.import_dialog import open_import, start_import
from ui.desktop.exchange.sources_screen import SourcesScreen

__all__ = [
    "ImportButton",
    "ImportMenuButton",
    "SourcesScreen",
    "open_import",
    "session_buttons",
    "start_export",
    "start_import",
    "start_page_for",
]
