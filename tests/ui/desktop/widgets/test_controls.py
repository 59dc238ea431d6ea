from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from ui.desktop.widgets import (
    Button,
    Chip,
    CountTable,
    DetailsGrid,
    FlowLayout,
    PassphraseField,
    Tabs,
    Toast,
    clear_layout,
)
from ui.desktop.widgets.toast import FOOT


def texts(widget):
    return [label.text() for label in widget.findChildren(QLabel)]


def test_a_flow_wraps_and_can_be_emptied(pane, qtbot, qapp):
    flow = FlowLayout()
    pane.layout().addLayout(flow)
    buttons = [Button("Reinstate") for _ in range(6)]
    for button in buttons:
        flow.addWidget(button)
    qtbot.waitUntil(lambda: buttons[-1].y() > buttons[0].y())
    assert all(button.geometry().right() < 320 for button in buttons)
    clear_layout(pane.layout())
    qtbot.waitUntil(lambda: not pane.findChildren(Button))


def test_clearing_details_leaves_no_text(pane, qtbot):
    grid = DetailsGrid()
    pane.layout().addWidget(grid)
    grid.add_row("Applies to", "Cedar")
    assert texts(grid) == ["Applies to", "Cedar"]
    grid.clear()
    qtbot.waitUntil(lambda: texts(grid) == [])


def test_counts_are_grouped_in_thousands():
    table, tabs = CountTable(), Tabs(["To review"])
    table.add_row("Index", 12000, 0, Chip("Gone"))
    tabs.set_count(0, 1200)
    assert texts(table) == ["Index", "12,000", "0", "Gone"]
    assert tabs.tabText(0) == "To review 1,200"


def test_a_toast_stays_inside_its_parent_and_undoes_once(pane, qtbot):
    undone = []
    toast = Toast(pane)
    toast.show_message("Retired. " * 12, lambda: undone.append(True))
    pane.resize(260, 300)
    qtbot.waitUntil(lambda: pane.rect().contains(toast.geometry()))
    qtbot.mouseClick(toast.undo_button, Qt.MouseButton.LeftButton)
    toast.undo_button.click()
    assert undone == [True]
    assert toast.isHidden()
    assert toast.label.text() == ""
    toast.show_message("Saved.")
    assert not toast.undo_button.isVisible()


def test_a_cleared_passphrase_is_concealed_and_cannot_be_brought_back(pane, qtbot):
    field = PassphraseField()
    pane.layout().addWidget(field)
    field.reveal.trigger()
    qtbot.keyClicks(field, "open sesame")
    assert field.displayText() == "open sesame"
    field.clear()
    assert field.echoMode() == QLineEdit.EchoMode.Password
    field.reveal.trigger()
    field.undo()
    assert field.text() == ""


def test_a_click_on_a_toasts_text_puts_it_away_and_undoes_nothing(pane, qtbot):
    undone = []
    toast = Toast(pane)
    toast.show_message("Retired.", lambda: undone.append(True))
    qtbot.mouseClick(toast.label, Qt.MouseButton.LeftButton)
    assert toast.isHidden() and not undone


def test_a_toast_stays_above_a_foot(pane):
    pane.resize(600, 400)
    foot = QWidget(pane, objectName=FOOT)
    foot.setGeometry(0, 300, 600, 100)
    foot.show()
    toast = Toast(pane)
    toast.show_message("Approved.")
    assert toast.geometry().bottom() < foot.y()
