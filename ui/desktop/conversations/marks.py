"""How passages are marked in a transcript, and the legend that says so."""

from collections.abc import Iterator

from PySide6.QtGui import QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QSizePolicy

from app.forgetting.passages import BLANK
from app.translation import tr
from ui.desktop.conversations.page import Page, Role, width_of
from ui.desktop.theme import colour
from ui.desktop.widgets import Label, Span, Text
from ui.desktop.widgets.text_layout import format_range

BLANK_MEANING = tr("Left out by the privacy rules, or forgotten.")

_Underline = QTextCharFormat.UnderlineStyle
_INKS = {Role.HEADING: "muted", Role.GAP: "muted", Role.FOLD: "accent_text"}


def mark_style(*, useful: bool = False, loud: bool = False) -> QTextCharFormat:
    """A wavy line is for what stood out, and a dotted one for a passage that was only kept."""
    style = QTextCharFormat()
    if useful or loud:
        style.setBackground(colour("highlight" if useful else "danger_tint"))
    if loud or not useful:
        style.setUnderlineStyle(_Underline.WaveUnderline if loud else _Underline.DotLine)
        style.setUnderlineColor(colour("danger_text" if loud else "text"))
    return style


def styles_of(page: Page, number: int) -> Iterator[tuple[Span, QTextCharFormat]]:
    """For one piece, in the colours of the moment."""
    piece = page.pieces[number]
    if piece.role in _INKS:
        own = piece.role is Role.HEADING and piece.by_person
        style = QTextCharFormat()
        style.setForeground(colour("text" if own else _INKS[piece.role]))
        yield (page.starts[number], page.starts[number + 1] - 1), style
        return
    for spot in page.spots_of.get(piece.message_id, ()):
        if stretch := page.stretch(number, spot.span):
            yield stretch, mark_style(useful=spot.useful, loud=spot.loud)
    blank = QTextCharFormat()
    blank.setBackground(colour("pressed"))
    blank.setForeground(colour("neutral_text"))
    position = page.starts[number]
    for before in piece.text.split(BLANK)[:-1]:
        position += width_of(before) + len(BLANK)
        yield (position - len(BLANK), position), blank


class Sample(Label):
    """A mark's name, marked that way."""

    def __init__(self, text: str, *, useful: bool = False, loud: bool = False) -> None:
        super().__init__(text, Text.BODY)
        self._useful, self._loud = useful, loud
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def _formats(self) -> list[QTextLayout.FormatRange]:
        style = mark_style(useful=self._useful, loud=self._loud)
        return [format_range(0, width_of(self.text()), style)]
