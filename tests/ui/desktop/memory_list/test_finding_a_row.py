from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tests.support.vaults import add, import_rows
from tests.support.workspace import open_window, settle


def test_a_memory_that_is_led_to_shows_in_the_middle_of_the_list(qtbot, vault, tmp_path):
    crates = [{"statement": f"Crate {number} is in the loft"} for number in range(80)]
    import_rows(vault, tmp_path / "crates.jsonl", crates)
    window = open_window(qtbot, vault)
    rows = window.workspace.page.list
    rows.seek(rows.ids[40])
    settle(qtbot, window)
    assert rows.rowAt(rows.viewport().height() // 2) == rows.currentIndex().row() == 40


def test_only_the_meter_of_a_row_has_a_tooltip(qtbot, vault):
    add(vault, "Likes rye")
    window = open_window(qtbot, vault)
    viewport = window.workspace.page.list.viewport()

    def point_at(x):
        point = QPoint(x, 20)
        event = QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point))
        QApplication.sendEvent(viewport, event)
        return QToolTip.text()

    assert "Confidence" not in point_at(40)
    assert "Confidence: High, confirmed today" in point_at(viewport.width() - 30)
    QToolTip.hideText()


def test_enter_straight_after_typing_chooses_the_first_match(qtbot, vault):
    rye = add(vault, "Likes rye")
    add(vault, "Owns a tandem")
    window = open_window(qtbot, vault)
    page = window.workspace.page
    page.search.field.setText("rye")
    qtbot.keyClick(page.search.field, Qt.Key.Key_Return)
    assert page.list.chosen_ids() == []
    settle(qtbot, window)
    assert page.list.chosen_ids() == [rye]
