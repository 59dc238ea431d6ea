import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QClipboard
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from app.forgetting.erase import forget
from app.forgetting.target import Target
from tests.support.vaults import add
from tests.support.workspace import activate, choose, dialogs, notice_changes, open_window, press
from ui.desktop.widgets import Label, copy_for_a_minute
from ui.desktop.widgets.clipboard import CONCEALED, clipboard_guard
from ui.desktop.window.actions import Act
from ui.desktop.window.clipboard_notices import CLEARED, COPIED

CONTROL = Qt.KeyboardModifier.ControlModifier
STATEMENT = "Keeps a quokka"


@pytest.fixture
def window(qtbot, vault):
    memory_id = add(vault, STATEMENT)
    made = open_window(qtbot, vault)
    choose(qtbot, made, memory_id)
    return made


def let_a_minute_pass():
    timer = clipboard_guard().timers[QClipboard.Mode.Clipboard]
    assert (timer.isActive(), timer.interval()) == (True, 60_000)
    timer.timeout.emit()


def from_the_list(qtbot, window):
    press(qtbot, Qt.Key.Key_C, CONTROL)


def from_a_label(qtbot, window):
    labels = window.workspace.page.detail.findChildren(Label)
    label = next(one for one in labels if one.selection and one.text() == STATEMENT)
    qtbot.keyClick(label, Qt.Key.Key_C, CONTROL)


def from_a_fields_menu(qtbot, window):
    field = window.workspace.page.search.field
    field.setFocus()
    field.setText(STATEMENT)
    field.selectAll()
    actions = (menu := field.createStandardContextMenu()).actions()
    next(one for one in actions if one.text().startswith("&Copy")).trigger()
    menu.deleteLater()


def by_cutting_in_a_form(qtbot, window):
    window.acts[Act.ADD_MEMORY].trigger()
    activate(qtbot, *dialogs(window))
    box = dialogs(window)[0].findChildren(QPlainTextEdit)[0]
    box.setFocus()
    box.setPlainText(STATEMENT)
    box.selectAll()
    press(qtbot, Qt.Key.Key_X, CONTROL)


@pytest.mark.parametrize(
    "copy", [from_the_list, from_a_label, from_a_fields_menu, by_cutting_in_a_form]
)
def test_whatever_is_copied_is_marked_announced_and_cleared(qtbot, window, copy):
    clipboard = QApplication.clipboard()
    copy(qtbot, window)
    assert clipboard.text() == STATEMENT
    assert all(map(clipboard.mimeData().hasFormat, CONCEALED))
    assert window.toast.label.text() == COPIED
    let_a_minute_pass()
    assert (clipboard.text(), window.toast.label.text()) == ("", CLEARED)


@pytest.mark.parametrize("why", ["lock", "hide", "quit", "forget"])
def test_it_is_cleared_early(qtbot, vault, window, why):
    copy_for_a_minute(STATEMENT)
    if why == "forget":
        forget(vault, Target(memory_ids=tuple(window.workspace.page.list.ids)))
        notice_changes(qtbot, window)
    else:
        {"lock": window.lock, "hide": window.acts.hide_now.trigger, "quit": window.close}[why]()
    assert QApplication.clipboard().text() == ""


def test_what_another_program_copied_since_stays(window):
    copy_for_a_minute(STATEMENT)
    QApplication.clipboard().setText("A shopping list")
    let_a_minute_pass()
    window.lock()
    assert QApplication.clipboard().text() == "A shopping list"
    assert window.toast.isHidden()


def test_telling_never_takes_away_an_undo(qtbot, window):
    window.toast.show_message("Retired.", print)
    from_the_list(qtbot, window)
    assert window.toast.label.text() == "Retired."
