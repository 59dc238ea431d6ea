"""Takes the owner where a screen or a dialog asks to lead."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from ui.desktop.attention import LookScreen
from ui.desktop.browse import BrowseScreen
from ui.desktop.conversations.screen import ConversationsScreen
from ui.desktop.inbox import InboxScreen
from ui.desktop.overview import OverviewScreen
from ui.desktop.session import Session
from ui.desktop.sidebar import Place, Screen

_Page = TypeVar("_Page", bound=QWidget)


def follow_leads(session: Session, go: Callable[[Place], QWidget]) -> None:
    def at(screen: Screen, kind: type[_Page]) -> _Page:
        page = go(Place(screen))
        assert isinstance(page, kind)
        return page

    for request, screen in (
        (session.inbox_requested, Screen.INBOX),
        (session.agents_requested, Screen.AGENTS),
        (session.rules_requested, Screen.RULES),
        (session.memories_requested, Screen.MEMORIES),
        (session.receipts_requested, Screen.RECEIPTS),
        (session.activity_requested, Screen.ACTIVITY),
        (session.backups_requested, Screen.BACKUPS),
        (session.settings_requested, Screen.SETTINGS),
    ):
        request.connect(lambda screen=screen: go(Place(screen)))
    for request, screen in (
        (session.cards_requested, Screen.INBOX),
        (session.look_requested, Screen.LOOK),
        (session.entity_requested, Screen.ENTITY),
        (session.map_requested, Screen.MAP),
        (session.source_requested, Screen.SOURCE),
        (session.figure_requested, Screen.FIGURE),
    ):
        request.connect(lambda key, screen=screen: go(Place(screen, key or "")))

    def memories() -> BrowseScreen:
        return at(Screen.MEMORIES, BrowseScreen)

    def conversations() -> ConversationsScreen:
        return at(Screen.CONVERSATIONS, ConversationsScreen)

    session.memory_requested.connect(lambda id_: memories().reveal(id_))
    session.search_requested.connect(lambda query: memories().search_every_status(query))
    session.conversation_requested.connect(lambda id_: conversations().show_conversation(id_))
    session.conversations_from_requested.connect(lambda id_: conversations().finder.reset(id_))
    session.passage_requested.connect(lambda *where: conversations().show_passage(*where))
    session.requests_requested.connect(lambda: at(Screen.INBOX, InboxScreen).show_tab(None))
    session.settle_requested.connect(lambda id_: at(Screen.LOOK, LookScreen).show_conflict_of(id_))
    session.overview_requested.connect(
        lambda key: at(Screen.OVERVIEW, OverviewScreen).return_to(key)
    )
