import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout

from app.agents.folders import set_folders
from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import retire
from app.briefs.files import PLAIN_TEXT_WARNING
from tests.support.brief_files import FACT, RULE, Index
from tests.support.desktop import click, settle, shown_text
from tests.support.dialogs import showing
from tests.support.vaults import add
from ui.desktop.brief.index_dialogs import StartDialog, StopDialog
from ui.desktop.brief.index_editor import IndexEditor
from ui.desktop.brief.index_panel import IndexPanel


@pytest.fixture
def index(vault, tmp_path):
    return Index(vault, tmp_path / "<b>work")


@pytest.fixture
def press(qtbot, session):
    def press(parent, text):
        click(qtbot, parent, text)
        settle(qtbot, session.jobs)

    return press


@pytest.fixture
def open_panel(qtbot, window, session):
    def open_panel():
        panel = IndexPanel(session, find_entity(session.vault, "Cedar").id)
        QVBoxLayout(window).addWidget(panel)
        panel.show()
        settle(qtbot, session.jobs)
        return panel

    return open_panel


def test_it_is_off_until_the_owner_has_read_the_warning(open_panel, press, window, vault, tmp_path):
    add(vault, RULE, project="Cedar")
    (tmp_path / "cedar").mkdir()
    set_folders(vault, find_entity(vault, "Cedar").id, [tmp_path / "cedar"])
    path, panel = tmp_path / "cedar" / "INDEX.md", open_panel()

    press(panel, "Write INDEX.md")
    dialog = showing(window, StartDialog)
    assert PLAIN_TEXT_WARNING in shown_text(dialog) and not path.exists()
    assert dialog.place.text() == str(path)
    for typed, cause in (("cedar", "whole path"), (str(vault.folder.path), "outside the vault")):
        dialog.place.setText(typed)
        press(dialog, "Write the file")
        assert cause in dialog.error.text()
    dialog.place.setText(str(path.parent))
    press(dialog, "Write the file")
    assert RULE in path.read_text("utf-8") and str(path) in shown_text(panel)

    press(panel, "Stop")
    stop = showing(window, StopDialog)
    stop.remove.setChecked(False)
    press(stop, "Stop writing")
    assert path.exists() and "still on disk" in shown_text(panel)
    press(panel, "Remove")
    press(showing(window, StopDialog), "Remove")
    assert not path.exists() and "This is off" in shown_text(panel)


def test_it_shows_edits_and_puts_lines_back(index, open_panel, press, qtbot, session):
    index.change(f"- {RULE}\n", "")
    index.append("- Charts never use red\n")
    panel = open_panel()

    with qtbot.waitSignal(session.inbox_requested, timeout=5_000):
        press(panel, "2 edits wait in the inbox")
    press(panel, "Put back 1 line")
    assert RULE in index.text and panel.files[0].waiting == 1
    session.erased.emit()
    assert "work" not in shown_text(panel)


def test_it_shows_trouble_and_a_way_out(index, open_panel, press):
    index.path.unlink()
    panel = open_panel()

    assert "deleted or moved" in shown_text(panel)
    press(panel, "Write it again")
    assert RULE in index.text and "Kept up to date" in shown_text(panel)


def test_the_editor_loses_neither_sides_changes(index, open_panel, press, qtbot, window, vault):
    press(open_panel(), "Edit")
    editor = showing(window, IndexEditor)
    assert editor.text == index.text and "inbox" in shown_text(editor)
    editor.box.appendPlainText("- Charts never use\u00a0red")
    retire(vault, [index.fact])
    index.change(RULE, f"{RULE}\n- Covers are linen")

    qtbot.keyClick(editor, Qt.Key.Key_Escape)
    assert editor.isVisible() and "not saved" in editor.error.text()
    press(editor, "Save")
    assert "changed while you were editing" in shown_text(editor) and "Charts" not in index.text
    press(editor, "Save")

    assert "use\u00a0red" in index.text and "linen" in index.text and FACT not in index.text
    waiting = {card.statement for card in index.waiting()}
    assert waiting == {"Charts never use red", "Covers are linen"}


def test_it_says_that_the_gate_refused_a_line(index, open_panel):
    index.append("- My colleague Anna was diagnosed with diabetes\n")
    shown = shown_text(open_panel())
    assert index.check().refusal in shown
    assert "diabetes" not in shown
