"""Says that the other program's own memory is as it was, and how to change it there."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from app.exchange.origins import Origin, origin_of
from app.translation import tr
from app.vocabulary import SourceFormat
from ui.desktop.brief.copying import copy_brief_link
from ui.desktop.detail.parts import Stack, flowing, link
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Label, Text

# These cannot connect to the vault, so they have to be told.
_TOLD_BY_HAND = frozenset(
    {
        *(SourceFormat.CHATGPT, SourceFormat.MEMORY_LIST),
        *(SourceFormat.CLAUDE_AI, SourceFormat.CLAUDE_AI_MEMORY),
    }
)


class OriginNote(Card):
    def __init__(self, session: Session, origins: list[Origin], *, offer_brief: bool) -> None:
        super().__init__()
        if len(origins) == 1:
            untouched, how = origins[0].untouched, origins[0].how_to_change
        else:
            untouched = tr("The other programs’ own memory is untouched.")
            how = tr("Each one’s page under “Imported files” says how to change it there.")
        below = QHBoxLayout()
        below.setSpacing(16)
        below.addWidget(Label(how, Text.MUTED, selectable=True), 1)
        if offer_brief:
            below.addWidget(copy_brief_link(session, self), 0, Qt.AlignmentFlag.AlignTop)
        self.body.addWidget(Label(untouched, Text.STRONG))
        self.body.addLayout(below)


class OriginLine(Stack):
    """For above a source’s list. Forgetting may have changed the source, so it says less."""

    def __init__(self, session: Session, format_: SourceFormat, origin: Origin) -> None:
        stays = tr(
            "Editing or retiring a memory here changes nothing in {program}.",
            program=origin.program,
        )
        super().__init__(Label(stays, Text.MUTED), spacing=2)
        how = Label(origin.how_to_change, Text.MUTED, selectable=True)
        self.links = [link(tr("How to change it there"), lambda: how.setVisible(how.isHidden()))]
        if format_ in _TOLD_BY_HAND:
            self.links.append(copy_brief_link(session, self))
        self.column.addWidget(flowing(self.links, spacing=12))
        self.column.addWidget(how)
        how.hide()


def origins_in(formats: Iterable[SourceFormat]) -> list[Origin]:
    return list({one.program: one for one in map(origin_of, formats) if one}.values())


def origin_note(session: Session, formats: list[SourceFormat]) -> OriginNote | None:
    """None for a plain file, which is no program's memory."""
    if origins := origins_in(formats):
        return OriginNote(session, origins, offer_brief=not _TOLD_BY_HAND.isdisjoint(formats))
    return None
