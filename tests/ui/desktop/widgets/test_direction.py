import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from ui.desktop.theme import font
from ui.desktop.widgets import Label, Mark, isolated
from ui.desktop.widgets.text_layout import mark_formats, typeset, utf16

MARKS = dict.fromkeys(map(ord, "\u2066\u2067\u2069"))


def from_the_left(text, *words):
    line = (layout := typeset(text, font(), 2000, [])).lineAt(0)
    return sorted(words, key=lambda word: line.cursorToX(layout.text().index(word) + 1)[0])


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("הדוח של Dana מוכן", ["מוכן", "Dana", "הדוח"]),
        ("About ليلى · 12 May", ["About", "ليلى", "12", "May"]),
        ("ليلى · אטלס · 12 May", ["ليلى", "אטלס", "12", "May"]),
        ("ليلى read 25 memories today", ["ليلى", "read", "25", "today"]),
        ("Forgot “הדוח של Dana מוכן” 14 times", ["Forgot", "מוכן", "Dana", "הדוח", "14"]),
        ("ليلى proposed “הדוח של מוכן”", ["ليلى", "proposed", "מוכן", "הדוח"]),
        ("Exception: הדוח של Dana מוכן", ["Exception", "מוכן", "Dana", "הדוח"]),
    ],
)
def test_each_part_reads_in_its_own_direction(text, order):
    assert from_the_left(text, *reversed(order)) == order


def test_a_paragraph_that_reads_from_the_right_ends_on_the_left():
    layout = typeset("הדוח מוכן " * 9 + "\nסוף", font(), 200, [])
    assert layout.lineAt(layout.lineCount() - 1).naturalTextRect().left() > 100


@given(st.text("a1 ·:“”\n😀אل"), st.integers(0, 12), st.integers(0, 12))
def test_highlights_stay_on_their_characters(text, start, end):
    layout = typeset(text, font(), 50, mark_formats(text, [(start, end)], Mark.HIGHLIGHT))
    units = utf16(isolated(text))
    covered = b"".join(
        units[2 * one.start : 2 * (one.start + one.length)] for one in layout.formats()
    )
    assert covered.decode("utf-16-le").translate(MARKS) == text[start:end]


def test_copying_takes_no_marks_along(pane, qtbot):
    label = Label("About 😀 ليلى · “אטלס” 2", selectable=True)
    pane.layout().addWidget(label)
    qtbot.keyClick(label, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(label, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QGuiApplication.clipboard().text() == label.text()
