from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFontMetrics, QTextDocumentFragment

from ui.desktop.theme import font
from ui.desktop.widgets import Button, Chip, ElidedLabel, Label, Mark, MarkedLabel, tooltip_text
from ui.desktop.widgets.text_layout import elide, lay_out, mark_formats, utf16, with_match_in_view

MARKUP = "<b>R&D</b> <img src=x> &amp;"


def test_markup_is_shown_as_written():
    for kind in (Label, MarkedLabel, ElidedLabel, Chip, Button):
        assert kind(MARKUP).text() == MARKUP
        assert kind("<b>a</b>").sizeHint().width() > kind("aaaa").sizeHint().width()
    assert QTextDocumentFragment.fromHtml(tooltip_text(MARKUP)).toPlainText() == MARKUP
    assert Button("R&D").shortcut().isEmpty()


def test_a_long_word_wraps_or_elides_instead_of_widening_the_pane(pane, qapp):
    wrapped, elided = Label("x" * 300), ElidedLabel("x" * 300)
    pane.layout().addWidget(wrapped)
    pane.layout().addWidget(elided)
    qapp.processEvents()
    assert pane.width() == 320
    layout = wrapped.text_layout(wrapped.width())
    assert layout.lineCount() > 3
    assert layout.lineAt(0).naturalTextWidth() <= wrapped.width()
    assert wrapped.height() >= wrapped.heightForWidth(wrapped.width()) > 3 * elided.height()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("a<&\n\r\t😀é中א"), st.integers(0, 12), st.integers(0, 12))
def test_marks_cover_exactly_the_characters_asked_for(text, start, end):
    formats = mark_formats(text, [(start, end)], Mark.HIGHLIGHT)
    units = utf16(text)
    covered = b"".join(units[2 * span.start : 2 * (span.start + span.length)] for span in formats)
    assert covered.decode("utf-16-le") == text[start:end]
    assert len(utf16(lay_out(text, font(), 50, formats).text())) == len(units)


def test_a_mark_changes_what_is_painted():
    plain = MarkedLabel("one two").grab().toImage()
    for mark in Mark:
        assert MarkedLabel("one two", [(0, 3)], mark).grab().toImage() != plain


def test_dragging_selects_and_copying_gives_the_exact_text(pane, qtbot, qapp):
    label = Label("😀 first\n" + "z" * 90, selectable=True)
    pane.layout().addWidget(label)
    qapp.processEvents()
    qtbot.mousePress(label, Qt.MouseButton.LeftButton, pos=QPoint(1, 5))
    qtbot.mouseMove(label, QPoint(250, 5))
    qtbot.mouseRelease(label, Qt.MouseButton.LeftButton, pos=QPoint(250, 5))
    qtbot.keyClick(label, "c", Qt.KeyboardModifier.ControlModifier)
    assert qapp.clipboard().text().strip() == "😀 first"
    qtbot.keyClick(label, "a", Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(label, "c", Qt.KeyboardModifier.ControlModifier)
    assert qapp.clipboard().text() == label.text()


@given(st.integers(0, 60), st.integers(0, 30), st.integers(300, 900))
def test_a_match_stays_in_view_and_the_start_goes_only_when_it_must(before, after, width):
    text = "word " * before + "needle" + " more" * after
    line, [(start, end)] = with_match_in_view(text, [(5 * before, 5 * before + 6)], font(), width)
    shown = elide(line, font(), width)
    assert shown[start:end] == "needle"
    if line != text:
        assert "needle" not in elide(text, font(), width - 2)
        assert QFontMetrics(font()).horizontalAdvance(shown) > width * 0.8
