"""The parts that screens are built from."""

from ui.desktop.widgets.announcing import announce
from ui.desktop.widgets.button import Button, Kind
from ui.desktop.widgets.card import Card, Divider
from ui.desktop.widgets.chip import Chip, Tone, chip_size, paint_chip
from ui.desktop.widgets.clipboard import copy_for_a_minute
from ui.desktop.widgets.columns import SHEET_MARGIN, LiveColumn, Sheet, column_in, in_a_row
from ui.desktop.widgets.confirmation import Confirmation
from ui.desktop.widgets.count_table import CountTable
from ui.desktop.widgets.date_field import DateField
from ui.desktop.widgets.details import DetailsGrid
from ui.desktop.widgets.dialog import FRAME_ALLOWANCE, Dialog
from ui.desktop.widgets.direction import isolated
from ui.desktop.widgets.empty_state import EmptyState, swap_empty_state
from ui.desktop.widgets.file_chooser import choose_file_to_open, choose_file_to_save, choose_folder
from ui.desktop.widgets.form import labelled, side_by_side, stacked
from ui.desktop.widgets.label import ElidedLabel, Label, MarkedLabel, Text
from ui.desktop.widgets.layouts import FlowLayout, clear_layout
from ui.desktop.widgets.meter import METER_WIDTH, Meter, paint_meter
from ui.desktop.widgets.notice import Notice
from ui.desktop.widgets.option import Option, indented, tell
from ui.desktop.widgets.passphrase import PassphraseField
from ui.desktop.widgets.progress_panel import ProgressPanel
from ui.desktop.widgets.row_list import Row, RowList
from ui.desktop.widgets.screen_header import ScreenHeader
from ui.desktop.widgets.tabs import Tabs
from ui.desktop.widgets.text_layout import Mark, Span, line_height, paint_line, with_match_in_view
from ui.desktop.widgets.toast import Toast
from ui.desktop.widgets.tooltip import no_mnemonic, set_tooltip, tooltip_text

__all__ = [
    "FRAME_ALLOWANCE",
    "METER_WIDTH",
    "SHEET_MARGIN",
    "Button",
    "Card",
    "Chip",
    "Confirmation",
    "CountTable",
    "DateField",
    "DetailsGrid",
    "Dialog",
    "Divider",
    "ElidedLabel",
    "EmptyState",
    "FlowLayout",
    "Kind",
    "Label",
    "LiveColumn",
    "Mark",
    "MarkedLabel",
    "Meter",
    "Notice",
    "Option",
    "PassphraseField",
    "ProgressPanel",
    "Row",
    "RowList",
    "ScreenHeader",
    "Sheet",
    "Span",
    "Tabs",
    "Text",
    "Toast",
    "Tone",
    "announce",
    "chip_size",
    "choose_file_to_open",
    "choose_file_to_save",
    "choose_folder",
    "clear_layout",
    "column_in",
    "copy_for_a_minute",
    "in_a_row",
    "indented",
    "isolated",
    "labelled",
    "line_height",
    "no_mnemonic",
    "paint_chip",
    "paint_line",
    "paint_meter",
    "set_tooltip",
    "side_by_side",
    "stacked",
    "swap_empty_state",
    "tell",
    "tooltip_text",
    "with_match_in_view",
]
