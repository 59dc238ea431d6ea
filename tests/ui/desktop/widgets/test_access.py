"""What the shared parts do for the keyboard and for screen readers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from tests.support.workspace import activate, press
from ui.desktop.theme import colour
from ui.desktop.widgets import (
    Button,
    Dialog,
    Label,
    Notice,
    ProgressPanel,
    RowList,
    Sheet,
    Toast,
    set_tooltip,
    stacked,
)


@pytest.fixture
def spoken(monkeypatch):
    said = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda one: said.append(one.message()))
    return said


def opened(qtbot, pane, *parts):
    dialog = Dialog(pane, "Title")
    for part in parts:
        dialog.body.addWidget(part)
    dialog.open()
    activate(qtbot, dialog)
    return dialog


def wears_ring(widget):
    return widget.grab().toImage().pixelColor(0, widget.height() // 2) == colour("accent")


def test_tab_does_not_leap_to_a_containers_proxy(pane, qtbot):
    first, search, rows = QLineEdit(), QLineEdit(), RowList("Rows")
    page = stacked(search, rows)
    page.setFocusProxy(rows)
    opened(qtbot, pane, first, page)
    for expected in (search, rows, first):
        press(qtbot, Qt.Key.Key_Tab)
        assert expected.hasFocus()


def test_a_list_wears_a_ring_after_tab_and_not_after_a_click(pane, qtbot):
    field, rows = QLineEdit(), RowList("Rows")
    opened(qtbot, pane, field, rows)
    press(qtbot, Qt.Key.Key_Tab)
    assert wears_ring(rows)
    press(qtbot, Qt.Key.Key_Tab)
    assert not wears_ring(rows)
    qtbot.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton)
    assert rows.hasFocus()
    assert not wears_ring(rows)


def test_a_list_reached_by_a_shortcut_wears_a_ring(pane, qtbot):
    field, rows = QLineEdit(), RowList("Rows")
    dialog = opened(qtbot, pane, field, rows)
    QShortcut(QKeySequence("F6"), dialog, rows.setFocus)
    for clicked in (rows.viewport(), field):
        qtbot.mouseClick(clicked, Qt.MouseButton.LeftButton)
    press(qtbot, Qt.Key.Key_F6)
    assert wears_ring(rows)


def test_tabbing_into_a_sheet_scrolls_to_the_control(pane, qtbot):
    far = Button("Far")
    opened(qtbot, pane, QLineEdit(), Sheet("Long", QWidget(minimumHeight=2000), far))
    assert far.visibleRegion().isEmpty()
    press(qtbot, Qt.Key.Key_Backtab)
    assert not far.visibleRegion().isEmpty()


def test_a_field_that_is_handed_the_focus_comes_into_view(pane, qtbot):
    far = QLineEdit()
    opened(qtbot, pane, QLineEdit(), QWidget(minimumHeight=2000), far)
    assert far.visibleRegion().isEmpty()
    far.setFocus()
    assert not far.visibleRegion().isEmpty()


def test_a_long_dialog_with_only_a_button_scrolls_by_keyboard(pane, qtbot):
    end = Label("The end")
    dialog = Dialog(pane, "Title")
    dialog.body.addWidget(QWidget(minimumHeight=pane.screen().size().height()))
    dialog.body.addWidget(end)
    dialog.add_button("Close", dialog.reject)
    dialog.open()
    activate(qtbot, dialog)
    assert end.visibleRegion().isEmpty()
    press(qtbot, Qt.Key.Key_PageDown)
    assert not end.visibleRegion().isEmpty()


def test_a_tooltip_and_a_choices_name_are_read_out_in_plain_words(pane, qtbot):
    button, choice = Button("Pin"), QComboBox(accessibleName="Status")
    for text in ("Stays", "R&D <first>"):
        set_tooltip(button, text)
    opened(qtbot, pane, choice, button)
    interfaces = map(QAccessible.queryAccessibleInterface, (button, choice))
    assert [one.text(QAccessible.Text.Description) for one in interfaces] == [
        "R&D <first>",
        "Status",
    ]


def test_errors_notices_toasts_and_each_new_stage_are_spoken(pane, qtbot, spoken):
    notice, progress = Notice(), ProgressPanel()
    dialog = opened(qtbot, pane, notice, progress)
    dialog.show_error("The file is empty.")
    notice.say("Nothing is left")
    Toast(pane).show_message("Saved.")
    progress.start("Reading")
    progress.report("Reading", 1, 2)
    progress.report("Writing", 0, 2)
    assert spoken == ["The file is empty.", "Nothing is left", "Saved.", "Reading", "Writing"]


def test_nothing_is_spoken_of_hidden_views(pane, spoken):
    toast = Toast(pane)
    pane.hide()
    toast.show_message("Forgot Mira Okafor.")
    assert spoken == []
