import json
import sqlite3
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication

from app.beliefs.directory import directory
from app.exchange.sources import list_sources
from tests.support.computer import home, write  # noqa: F401
from tests.support.desktop import button, click, shown_text
from tests.support.dialogs import choose_path
from tests.support.transcripts import claude_line, lines
from tests.support.vaults import statements
from tests.support.workspace import activate, dialogs, open_window, settle
from ui.desktop.brief.copying import CopyBriefDialog
from ui.desktop.exchange import start_dialog
from ui.desktop.exchange.paste_page import LONGEST_SHOWN, PROMPT
from ui.desktop.jobs import Lane
from ui.desktop.sidebar import Screen
from ui.desktop.window.actions import Act

LIST = "- [2025-03-02] Keeps <b>bees</b>.\n- [2025-04-01] Has a sister named Odile.\n"
NOTE = "---\nname: style\ndescription: How to write\ntype: feedback\n---\n\nKeep answers short.\n"
CHANGES = [
    ("a", "ADD", None, "Owns a canoe"),
    ("b", "ADD", None, "Plays the oboe"),
    ("a", "DELETE", "Owns a canoe", None),
]
HOW = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
EITHER = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction


@pytest.fixture
def window(qtbot, vault):
    return open_window(qtbot, vault, None)


@pytest.fixture
def press(qtbot, window):
    def press(text):
        click(qtbot, (dialogs(window) or [window.workspace.page])[-1], text)
        settle(qtbot, window)
        return next(reversed(dialogs(window)), None)

    return press


@pytest.fixture
def drop(qtbot, window):
    def drop(*things):
        data = carrying(*things)
        event = QDropEvent(QPointF(200, 200), EITHER, data, *HOW)
        event.setDropAction(Qt.DropAction.MoveAction)
        (dialogs(window) or [window])[-1].dropEvent(event)
        settle(qtbot, window)
        assert event.dropAction() == Qt.DropAction.CopyAction
        return dialogs(window)[-1]

    return drop


def carrying(*things):
    data = QMimeData()
    if isinstance(things[0], str):
        data.setText(things[0])
    else:
        data.setUrls([one if isinstance(one, QUrl) else QUrl.fromLocalFile(one) for one in things])
    return data


def notes(path, *texts):
    return write(path, "".join(json.dumps({"statement": one}) + "\n" for one in texts))


def open_tab(qtbot, dialog, name):
    bar = dialog.preview.tabs.bar
    [at] = [at for at in range(bar.count()) if bar.tabText(at).startswith(name)]
    qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(at).center())


def claude_project(home):  # noqa: F811
    folder = home / ".claude" / "projects" / "-hives"
    write(folder / "memory" / "MEMORY.md", "- [Style](style.md) - How to write\n")
    write(folder / "memory" / "style.md", NOTE)
    write(folder / "s1.jsonl", lines(claude_line("u1", "user", "Look at the hive")))
    return folder


def test_a_pasted_list_is_shown_and_its_assistant_said_to_be_untouched(qtbot, vault, window, press):
    dialog = press("Paste text")
    assert not dialog.read_button.isEnabled()
    press("Copy the prompt")
    assert QGuiApplication.clipboard().text() == PROMPT
    dialog.paste.box.setPlainText(LIST)
    press("Preview")
    for words in ("Keeps <b>bees</b>", "own memory is untouched", "Manage memories"):
        assert words in shown_text(dialog)
    assert not dialog.preview.link.isVisible()
    press("Back")
    assert (dialog.paste.box.text(), statements(vault)) == (LIST, [])

    press("Preview")
    press("Import 2 memories")
    assert "own memory is untouched" in shown_text(dialog)
    assert isinstance(press("Copy my brief"), CopyBriefDialog)
    press("Cancel")
    press("Show the memories")
    assert len(window.workspace.page.list.ids) == 2
    assert "here changes nothing in your assistant" in shown_text(window.workspace.page)
    assert "Manage memories" not in shown_text(window.workspace.page)
    press("How to change it there")
    assert "Manage memories" in shown_text(window.workspace.page)
    window.toast.undo_button.click()
    settle(qtbot, window)
    assert (statements(vault), list_sources(vault)) == ([], [])


def test_the_computer_is_looked_at_only_when_asked(qtbot, window, press, monkeypatch):
    looks, look = [], start_dialog.look_on_this_computer
    monkeypatch.setattr(
        start_dialog, "look_on_this_computer", lambda *given: looks.append(1) or look(*given)
    )
    window.acts[Act.IMPORT].trigger()
    press("Paste text")
    press("Back")
    assert looks == []
    dialog = press("Look on this computer")
    assert (looks, dialog.title.text()) == ([1], "Nothing found on this computer")
    assert "OpenClaw" in shown_text(dialog)


def test_what_was_found_is_imported_one_after_another(qtbot, vault, window, press, home):  # noqa: F811
    claude_project(home)
    dialog = press("Look on this computer")
    rows = {one.conversations: row for one, row in dialog.found.rows.items()}
    rows[False].preview_button.click()
    settle(qtbot, window)
    dialog.preview.link.click()
    press("Import")
    assert "Claude Code’s own memory is untouched" in shown_text(dialog)
    assert list_sources(vault)[0].link

    press("Back to the list")
    assert (rows[False].imported.isVisible(), rows[True].imported.isVisible()) == (True, False)
    assert dialog.focusWidget() is rows[True].preview_button
    rows[True].preview_button.click()
    settle(qtbot, window)
    press("Import 1 conversation")
    press("Close")
    assert window.workspace.place.screen is Screen.CONVERSATIONS
    assert "Keep answers short." in statements(vault)


@pytest.mark.parametrize("ticked", [False, True])
def test_conversations_beside_memories_come_in_when_ticked(vault, press, drop, home, ticked):  # noqa: F811
    dialog = drop(claude_project(home))
    if ticked:
        press("Also import 1 conversation")
    assert dialog.import_button.text().endswith("and 1 conversation") is ticked
    press("Import")
    assert sum(one.conversations for one in list_sources(vault)) == ticked
    assert "Keep answers short." in statements(vault)


def test_several_files_are_one_import(qtbot, vault, window, press, drop, tmp_path):
    files = [notes(tmp_path / f"{word}.jsonl", f"The {word} is old") for word in ("boat", "shed")]
    dialog = drop(*files)
    open_tab(qtbot, dialog, "Found in 2")
    assert [row.title for row in dialog.preview.stores.rows] == list(map(str, files))
    press("Import 2 memories")
    assert len(window.workspace.page.list.ids) == 2
    window.toast.undo_button.click()
    settle(qtbot, window)
    assert statements(vault) == []


def test_a_drop_on_the_dialog_replaces_its_preview(drop, tmp_path):
    dialog = drop(notes(tmp_path / "notes.jsonl", "The boat is old"))
    assert drop(LIST) is dialog
    assert "bees" in shown_text(dialog)
    assert "boat" not in shown_text(dialog)


def test_the_window_shows_whether_it_takes_a_drag(window):
    for thing, taken in ((LIST, True), (" \n", False), (QUrl("https://example.com/a"), False)):
        data = carrying(thing)
        window.dragEnterEvent(event := QDragEnterEvent(QPointF(200, 200), EITHER, data, *HOW))
        assert (event.isAccepted(), window.veil.isVisible()) == (taken, taken)
        window.dragLeaveEvent(QDragLeaveEvent())
        assert not window.veil.isVisible()


def test_a_long_paste_goes_straight_to_its_preview(qtbot, window, press):
    dialog = press("Paste text")
    QGuiApplication.clipboard().setText(LIST + " " * LONGEST_SHOWN)
    dialog.paste.box.paste()
    settle(qtbot, window)
    assert (dialog.import_button.text(), dialog.paste.box.text()) == ("Import 2 memories", "")


def test_text_that_cannot_be_read_stays_to_be_corrected(drop):
    dialog = drop('{"colour": "green"}')
    assert dialog.error.isVisible()
    assert dialog.paste.box.isVisible()
    assert dialog.paste.box.text() == '{"colour": "green"}'


def test_reading_can_be_cancelled(qtbot, window, press, tmp_path):
    window.acts[Act.IMPORT].trigger()
    dialog, gate = press("Choose a file").parent(), threading.Event()
    for _ in range(3):
        window.jobs.run(lambda _: gate.wait(30), lambda _: None, owner=window, lane=Lane.READ)
    choose_path(window, notes(tmp_path / "notes.jsonl", "The boat is old"))
    click(qtbot, dialog, "Cancel")
    gate.set()
    settle(qtbot, window)
    assert button(dialog, "Choose a file").isEnabled()
    assert (dialog.preview, dialog.error.text()) == (None, "")


def test_a_name_that_was_found_can_be_refused(qtbot, vault, window, press, drop):
    dialog = drop(LIST)
    open_tab(qtbot, dialog, "People and projects")
    table = dialog.preview.names
    table.table.selectRow([row.name for row in table.rows.rows].index("Odile"))
    table.drop_action.trigger()
    settle(qtbot, window)
    press("Import 2")
    assert "Odile" not in [one.name for one in directory(vault).entities]


def test_what_was_deleted_is_listed_and_left_out_unless_asked(
    qtbot, vault, window, press, drop, tmp_path
):
    with closing(sqlite3.connect(tmp_path / "history.db")) as log, log:
        log.execute("CREATE TABLE history (memory_id, event, old_memory, new_memory)")
        log.executemany("INSERT INTO history VALUES (?, ?, ?, ?)", CHANGES)
    dialog = drop(tmp_path / "history.db")
    open_tab(qtbot, dialog, "Deleted 1")
    assert [row.title for row in dialog.preview.deleted.rows] == ["Owns a canoe"]
    assert dialog.import_button.text() == "Import 1 memory"
    button(dialog, "Import them too").click()
    settle(qtbot, window)
    press("Import 2 memories")
    assert statements(vault, "status:retired") == ["Owns a canoe"]


def test_no_choice_moves_and_all_fits_a_short_screen(qtbot, window, press, drop):
    def places():
        shown = [one for one in dialog.preview.findChildren(QAbstractButton) if one.isVisible()]
        return dialog.size(), [one.mapTo(dialog, QPoint()) for one in shown]

    dialog = drop(LIST + "- My colleague was diagnosed with diabetes.\n")
    open_tab(qtbot, dialog, "Sensitive 1")
    assert [row.chip for row in dialog.preview.flagged.rows] == ["Health"]
    before = places()
    for text in ("Keep sensitive", "Review in", "Keep sensitive"):
        button(dialog, text).click()
        settle(qtbot, window)
        assert places() == before
        assert len(dialog.preview.flagged.rows) == 1
    assert dialog.height() <= 656


def test_all_memories_found_are_previewed_at_once(qtbot, vault, press, home):  # noqa: F811
    claude_project(home)
    write(home / ".claude" / "CLAUDE.md", "- Always run the tests first.\n")
    broken = write(home / ".mem0" / "history.db", "\0\1 no database")
    dialog = press("Look on this computer")
    press("Preview all memories")
    assert f"{broken} is left out" in dialog.preview.notes.text()
    open_tab(qtbot, dialog, "Found in 2 places")
    press("Import 2 memories")
    assert set(statements(vault)) == {"Keep answers short.", "Always run the tests first."}
    press("Back to the list")
    marked = {one.path.name for one, row in dialog.found.rows.items() if row.imported.isVisible()}
    assert marked == {"memory", "CLAUDE.md"}


def test_escape_asks_before_it_discards_choices(qtbot, window, press, drop):
    qtbot.keyClick(drop(LIST), Qt.Key.Key_Escape)
    assert dialogs(window) == []
    dialog = drop(LIST)
    press("Review in the inbox first")
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert press("Keep them") is dialog
    assert dialog.preview.review.isChecked()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert press("Discard") is None


def test_the_project_field_always_opens_something(drop):
    field = drop(LIST).preview.project
    field.showPopup()
    menu = QApplication.activePopupWidget()
    assert "type a name" in menu.actions()[0].text()
    menu.close()
    found = LIST + "- Works on a project called Cedar.\n"
    assert drop(found).preview.project.itemText(0) == "Cedar"


def test_finding_nothing_leaves_the_focus_on_the_way_back(press):
    dialog = press("Look on this computer")
    assert dialog.focusWidget() is dialog.back_button


def test_tab_reaches_the_names_that_were_found(qtbot, press):
    dialog = press("Paste text")
    dialog.paste.box.setPlainText("- My sister Ida Brandt lives in Ghent")
    press("Preview")
    tabs = dialog.preview.tabs.bar
    tabs.setCurrentIndex(1)
    tabs.setFocus()
    qtbot.keyClick(tabs, Qt.Key.Key_Tab)
    assert dialog.focusWidget() is dialog.preview.names.table


def test_ctrl_enter_previews_what_was_pasted(qtbot, window, press):
    dialog = press("Paste text")
    activate(qtbot, dialog)
    dialog.paste.box.setPlainText(LIST)
    qtbot.keyClick(dialog.paste.box, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    settle(qtbot, window)
    assert dialog.import_button.isVisible()
