"""Says that the other program's own memory is as it was, and how to change it there."""

from collections.abc import Iterable

from app.exchange.origins import Origin, origin_of
from app.vocabulary import SourceFormat
from app.wording import listed_in_part
from ui.desktop.brief.copying import copy_brief_link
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
            programs = listed_in_part([one.program for one in origins], 3)
            untouched = f"The memory of {programs} is untouched."
            how = "Each one’s page under “Imported files” says how to change it there."
        self.body.addWidget(Label(untouched, Text.STRONG))
        self.body.addWidget(Label(how, Text.MUTED, selectable=True))
        if offer_brief:
            self.body.addWidget(copy_brief_link(session, self))


def origins_in(formats: Iterable[SourceFormat]) -> list[Origin]:
    return list({one.program: one for one in map(origin_of, formats) if one}.values())


def origin_note(session: Session, formats: list[SourceFormat]) -> OriginNote | None:
    """None for a plain file, which is no program's memory."""
    if origins := origins_in(formats):
        return OriginNote(session, origins, offer_brief=not _TOLD_BY_HAND.isdisjoint(formats))
    return None
