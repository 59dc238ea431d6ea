import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit

from app import manual, release
from app.beliefs.directory import find_entity
from app.vault import unlock_vault
from tests.support.desktop import click, shown_text
from tests.support.vaults import PASSPHRASE, add
from tests.support.workspace import activate, dialogs, go, new_window, open_window, press, settle
from ui.desktop.sidebar import Place, Screen
from ui.desktop.theme import Mode, colour
from ui.desktop.window import about, help
from ui.desktop.window.actions import Act
from ui.desktop.window.pages import PLACES
from ui.desktop.window.shortcuts import key_groups

CONTROL = Qt.KeyboardModifier.ControlModifier


def open_manual(qtbot, window):
    press(qtbot, Qt.Key.Key_F1)
    settle(qtbot, window)
    activate(qtbot, window.help.manual)
    return window.help.manual


def test_f1_opens_the_manual_before_there_is_a_vault(qtbot, tmp_path):
    window = new_window(qtbot, tmp_path / "none")
    book = open_manual(qtbot, window)

    assert book.reader.toPlainText().startswith(manual.page(help.FIRST_PAGE).title)
    assert [row.title for row in book.topics.rows] == [one.title for one in manual.contents()]
    press(qtbot, Qt.Key.Key_Escape)
    assert not book.isVisible()


def test_f1_opens_the_page_of_the_screen_also_from_a_dialog(qtbot, vault):
    window = open_window(qtbot, vault)
    window.acts[Act.AGENTS].trigger()
    window.acts[Act.ADD_MEMORY].trigger()
    settle(qtbot, window)
    [form] = dialogs(window)
    activate(qtbot, form)

    book = open_manual(qtbot, window)
    assert book.reader.page == "docs/agents.md"
    assert book.topics.rows[book.topics.currentIndex().row()].title == "Connecting agents"
    assert form.isVisible()
    window.close()
    assert not book.isVisible()


@pytest.mark.parametrize("place", sorted({help.FIRST_PAGE, *help.PAGES.values()}))
def test_each_screens_part_of_the_manual_exists(place):
    path, _, anchor = place.partition("#")
    assert anchor in ("", *(one.anchor for one in manual.page(path).sections))


def test_searching_following_a_link_and_going_back(qtbot, vault, monkeypatch):
    outside = []
    monkeypatch.setattr(QDesktopServices, "openUrl", outside.append)
    window = open_window(qtbot, vault)
    book = open_manual(qtbot, window)

    press(qtbot, Qt.Key.Key_F, CONTROL)
    qtbot.keyClicks(book.search, "argon2")
    settle(qtbot, window)
    press(qtbot, Qt.Key.Key_Return)
    found = book.reader.page
    assert found != help.FIRST_PAGE
    assert "Argon2" in book.reader.toPlainText()

    book.reader.anchorClicked.emit(QUrl("docs/agents.md"))
    book.reader.anchorClicked.emit(QUrl("file:///somewhere/program"))
    assert (book.reader.page, outside) == ("docs/agents.md", [])
    click(qtbot, book, "Back")
    assert book.reader.page == found

    book.search.setText("xylophone (")
    settle(qtbot, window)
    assert not book.topics.rows
    assert "no section" in shown_text(book)


def test_a_section_is_scrolled_to_and_stays_in_view_when_the_colours_change(qtbot, vault):
    window = open_window(qtbot, vault)
    window.acts.appearances[Mode.LIGHT].trigger()
    book = open_manual(qtbot, window)
    section = manual.page(help.FIRST_PAGE).sections[2]

    def heading_shows():
        top = book.reader.document().find(section.heading)
        while top.block().text() != section.heading:
            top = book.reader.document().find(section.heading, top)
        return -5 <= book.reader.cursorRect(top).top() < 80

    book.open_page(section.page, section.anchor)
    qtbot.waitUntil(heading_shows)
    window.acts.appearances[Mode.DARK].trigger()
    qtbot.waitUntil(lambda: colour("accent_text").name() in book.reader.toHtml())
    assert heading_shows()
    window.acts.appearances[Mode.LIGHT].trigger()


def test_the_list_of_shortcuts_has_the_key_of_every_action_on_every_screen(qtbot, demo):
    window = open_window(qtbot, demo)
    listed = {QKeySequence(key).toString() for keys in key_groups().values() for _, key in keys}
    bound = set()
    for place in PLACES.values():
        window.workspace.go(place)
        settle(qtbot, window)
        bound |= {one.shortcut().toString() for one in window.findChildren(QAction)}

    assert bound - {""} <= listed
    press(qtbot, Qt.Key.Key_Slash, CONTROL)
    [dialog] = dialogs(window)
    assert "Hide now" in shown_text(dialog)


def test_f6_goes_to_the_sidebar_and_back(qtbot, vault):
    add(vault, "Keeps a quokka", "Ottoline")
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Ottoline")
    press(qtbot, Qt.Key.Key_F6)
    assert window.workspace.sidebar.places.hasFocus()
    press(qtbot, Qt.Key.Key_F6)
    assert page.isAncestorOf(window.focusWidget())


def test_about_shows_a_bundles_notices(qtbot, vault, tmp_path, monkeypatch):
    (notices := tmp_path / "notices.txt").write_text("Qt, under the LGPL")
    monkeypatch.setattr(about, "third_party_notices", lambda: notices)
    window = open_window(qtbot, vault)
    window.acts[Act.ABOUT].trigger()
    [dialog] = dialogs(window)
    assert release.version() in shown_text(dialog)

    click(qtbot, dialog, "Third-party notices")
    settle(qtbot, window)
    assert dialog.findChild(QPlainTextEdit).toPlainText() == "Qt, under the LGPL"


def test_a_vault_opens_on_the_screen_that_it_was_left_on(qtbot, vault):
    add(vault, "Keeps a quokka", "Ottoline")
    first = open_window(qtbot, vault)
    first.acts[Act.RULES].trigger()
    settle(qtbot, first)
    first.close()

    vault = unlock_vault(vault.folder.path, PASSPHRASE)
    second = open_window(qtbot, vault, None)
    assert second.workspace.place == Place(Screen.RULES)
    second.workspace.go(Place(Screen.ENTITY, find_entity(vault, "Ottoline").id))
    settle(qtbot, second)
    second.close()
    vault = unlock_vault(vault.folder.path, PASSPHRASE)
    assert open_window(qtbot, vault, None).workspace.place == Place(Screen.OVERVIEW)


def test_a_pages_pictures_show_and_fit(qtbot, vault):
    window = open_window(qtbot, vault)
    reader = open_manual(qtbot, window).reader
    names = re.findall(r'<img src="([^"]+)"', reader.toHtml())
    kind = QTextDocument.ResourceType.ImageResource
    widths = [reader.document().resource(kind, QUrl(name)).width() for name in names]
    assert names and all(200 < width <= reader.viewport().width() for width in widths)


@pytest.mark.parametrize("way", ["keyboard", "mouse"])
@pytest.mark.parametrize("start", [help.FIRST_PAGE, "docs/reference/erasure.md"])
def test_a_link_on_a_page_leads_to_its_page(qtbot, tmp_path, start, way):
    book = open_manual(qtbot, new_window(qtbot, tmp_path / "none"))
    reader = book.reader
    book.open_page(start)
    press(qtbot, Qt.Key.Key_Tab)
    link = reader.textCursor()
    if way == "keyboard":
        press(qtbot, Qt.Key.Key_Return)
    else:
        link.setPosition(link.selectionStart() + 1)
        middle = reader.cursorRect(link).center()
        qtbot.mouseClick(reader.viewport(), Qt.MouseButton.LeftButton, pos=middle)

    path, _, anchor = manual.page(start).links[0].partition("#")
    assert (reader.page, reader.place.fragment()) == (path, anchor)
    assert reader.toPlainText().startswith(manual.page(path).title)
