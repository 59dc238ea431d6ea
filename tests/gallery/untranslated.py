"""Finds the words on show that came neither from the catalogue nor from the vault."""

import re
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QTabBar,
)

from app.exchange.export import export_vault
from tests.gallery.checks.view import View, describe
from tests.gallery.pseudo import CLOSE, OPEN

_TRANSLATED = re.compile(f"{OPEN}[^{OPEN}{CLOSE}]*(?:{CLOSE}|…?$)")
_PHRASE = re.compile(r"[^\W\d_]{2,}(?:[ ’'-][^\W\d_]+)*")
_PATH = re.compile(r"\S*[/\\]\S*")
_ROWS_ASKED = 20


class Untranslated:
    def __init__(self, vault, folder):
        path = Path(folder, "content.json")
        export_vault(vault, path)
        self._content = path.read_text("utf-8")
        path.unlink()

    def within(self, widget):
        for one in View(widget, set()).widgets:
            for text in _texts(one):
                if isinstance(text, str) and (left := self._left_over(text)):
                    yield f"untranslated: “{left[:60]}” of {describe(one)}"

    def _left_over(self, text):
        while (shorter := _TRANSLATED.sub("|", text)) != text:
            text = shorter
        phrases = _PHRASE.findall(_PATH.sub("|", text.replace("&", "")))
        return " | ".join(one for one in phrases if one != "Memlens" and one not in self._content)


def _texts(widget):
    yield from (widget.accessibleName(), widget.accessibleDescription())
    yield QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
    if isinstance(widget, QLabel | QAbstractButton) and not _is_key(widget.text()):
        yield widget.text()
    elif isinstance(widget, QLineEdit | QPlainTextEdit):
        yield widget.placeholderText()
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(min(widget.count(), _ROWS_ASKED)))
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QMenu | QMenuBar):
        yield from (action.text() for action in widget.actions())
    elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
        for row in range(min(model.rowCount(), _ROWS_ASKED)):
            yield model.index(row, 0).data(Qt.ItemDataRole.AccessibleTextRole)
            yield model.index(row, 0).data()


def _is_key(text):
    return bool(text) and QKeySequence(text).toString() == text
