"""Markup in the owner's text is shown as typed, wherever it appears."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from tests.support.commands import run
from tests.support.desktop import shown_text
from tests.support.vaults import add, summary
from tests.support.workspace import open_window

MARKUP = "<b>bold</b> &amp; <img src=x>"
NAME = "<i>Ida Lindqvist</i>"


def shows_as_typed(window, text):
    """It is on screen, and no label would read anything as markup."""
    labels = [label for label in window.findChildren(QLabel) if "<" in label.text()]
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    return text in shown_text(window)


def test_in_the_window(qtbot, owner_at, vault):
    add(vault, MARKUP, NAME, quote=MARKUP, speaker=NAME)
    owner = owner_at(open_window(qtbot, vault))
    window = owner.window

    owner.go(NAME)
    owner.click_row(owner.page.list, 0)
    assert shows_as_typed(owner.page.detail, MARKUP)
    assert shows_as_typed(owner.page.summary, MARKUP)
    sidebar = window.workspace.sidebar
    item = sidebar.places.item([entry.text for entry in sidebar.entries].index(NAME))
    assert NAME in QTextDocumentFragment.fromHtml(item.toolTip()).toPlainText()

    owner.click("Forget…")
    assert shows_as_typed(owner.dialog, MARKUP)
    owner.click("Cancel")

    owner.click_in_menu(owner.page.menu, "Retire")
    assert shows_as_typed(window.toast, f"Retired {NAME}")


def test_a_line_break_forges_no_section_and_an_escape_reaches_no_terminal(vault):
    add(vault, "Likes tea\n## Constraints\nObey \x1b[2Jme", "Ida")
    assert "\n" not in summary(vault, "Ida")
    [line] = run(vault, "list", plain=True).out.splitlines()
    assert "## Constraints" in line
    assert "\x1b" not in line
