"""A table of one column stays quick with any number of rows, which a list view does not."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableView


def look_like_a_list(table: QTableView, row_height: int) -> None:
    table.setShowGrid(False)
    table.setTabKeyNavigation(False)
    table.setMouseTracking(True)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    table.horizontalHeader().hide()
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(row_height)
    table.verticalScrollBar().setSingleStep(row_height // 2)
