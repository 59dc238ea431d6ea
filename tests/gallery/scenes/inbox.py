from PySide6.QtCore import Qt

from app.conversations.views import conversation_ids, conversation_views
from app.review.inbox import InboxTab
from ui.desktop.sidebar import Screen


def cards(stage):
    page = stage.go(Screen.INBOX)
    yield "waiting", stage.window
    stage.need(page.list.ids)
    page.list.choose(min(6, len(page.list.ids) - 1))
    yield "safe", stage.window
    page.select_all()
    yield "several", stage.window
    for tab in (InboxTab.SNOOZED, InboxTab.SET_ASIDE, InboxTab.REJECTED):
        page.show_tab(tab)
        yield tab.name.lower(), stage.window


def requests(stage):
    page = stage.go(Screen.INBOX)
    page.show_tab(None)
    yield "first", stage.window
    stage.need(page.requests.requests)
    stage.press(Qt.Key.Key_End)
    yield "last", stage.window
    page.requests.customContextMenuRequested.emit(page.requests.rect().center())
    yield "menu", stage.menu()


def from_one_conversation(stage):
    views = conversation_views(stage.vault, conversation_ids(stage.vault)[:50])
    stage.session.cards_requested.emit(stage.need([one for one in views if one.waiting])[0].id)
    yield "narrowed", stage.window
