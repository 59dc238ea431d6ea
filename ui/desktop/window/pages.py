"""Which screen each place and each entry of the View menu leads to."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.attention.items import Reason
from app.vocabulary import EntityKind
from ui.desktop import exchange, forgetting
from ui.desktop.activity import ActivityScreen
from ui.desktop.agents import AgentsScreen
from ui.desktop.attention import LookScreen
from ui.desktop.backups import BackupsScreen
from ui.desktop.browse import BrowseScreen, EntityScreen, SourceScreen
from ui.desktop.conversations.screen import ConversationsScreen
from ui.desktop.directory import DirectoryScreen
from ui.desktop.inbox import InboxScreen
from ui.desktop.map import MapScreen
from ui.desktop.overview import OverviewScreen, page_behind
from ui.desktop.privacy import PrivacyScreen
from ui.desktop.rules import RulesScreen
from ui.desktop.session import Session
from ui.desktop.settings import MenuActions, SettingsScreen
from ui.desktop.sidebar import Place, Screen
from ui.desktop.window.actions import Act, Actions

PLACES = {
    Act.OVERVIEW: Place(Screen.OVERVIEW),
    Act.INBOX: Place(Screen.INBOX),
    Act.LOOK: Place(Screen.LOOK),
    Act.MEMORIES: Place(Screen.MEMORIES),
    Act.MAP: Place(Screen.MAP),
    Act.CONVERSATIONS: Place(Screen.CONVERSATIONS),
    Act.PEOPLE: Place(Screen.DIRECTORY, EntityKind.PERSON),
    Act.PROJECTS: Place(Screen.DIRECTORY, EntityKind.PROJECT),
    Act.SOURCES: Place(Screen.SOURCES),
    Act.RECEIPTS: Place(Screen.RECEIPTS),
    Act.AGENTS: Place(Screen.AGENTS),
    Act.RULES: Place(Screen.RULES),
    Act.PRIVACY: Place(Screen.PRIVACY),
    Act.ACTIVITY: Place(Screen.ACTIVITY),
    Act.BACKUPS: Place(Screen.BACKUPS),
    Act.SETTINGS: Place(Screen.SETTINGS),
}


def make_page(
    place: Place, session: Session, actions: Actions, parent: QWidget, on_gone: Callable[[], None]
) -> QWidget:
    """`on_gone` is called when what the page is about has left the vault."""
    match place.screen:
        case Screen.OVERVIEW:
            return OverviewScreen(session)
        case Screen.FIGURE:
            return page_behind(session, place.key)
        case Screen.INBOX:
            return InboxScreen(session, place.key or None)
        case Screen.MAP:
            return MapScreen(session, place.key)
        case Screen.CONVERSATIONS:
            return ConversationsScreen(session)
        case Screen.LOOK:
            return LookScreen(session, Reason(place.key) if place.key else None)
        case Screen.DIRECTORY:
            return DirectoryScreen(session, EntityKind(place.key))
        case Screen.SOURCES:
            return exchange.SourcesScreen(session, parent)
        case Screen.RECEIPTS:
            return forgetting.ReceiptsScreen(session, parent)
        case Screen.AGENTS:
            return AgentsScreen(session)
        case Screen.RULES:
            return RulesScreen(session, actions.frequencies)
        case Screen.PRIVACY:
            return PrivacyScreen(session)
        case Screen.ACTIVITY:
            return ActivityScreen(session)
        case Screen.BACKUPS:
            return BackupsScreen(session)
        case Screen.SETTINGS:
            return SettingsScreen(session, _for_settings(actions))
        case Screen.ENTITY:
            page: BrowseScreen = EntityScreen(session, place.key)
        case Screen.SOURCE:
            page = SourceScreen(session, place.key)
        case Screen.MEMORIES:
            page = BrowseScreen(session)
    page.gone.connect(on_gone)
    page.load()
    return page


def _for_settings(actions: Actions) -> MenuActions:
    return MenuActions(
        appearances=actions.appearances.values(),
        idle_times=actions.idle_times.values(),
        frequencies=actions.frequencies.values(),
        passphrase=actions[Act.CHANGE_PASSPHRASE],
        recovery_key=actions[Act.NEW_RECOVERY_KEY],
        backups=actions[Act.BACKUPS],
        rules=actions[Act.RULES],
    )
