"""Everything that shows while a vault is unlocked. Locking destroys it whole."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMetaObject, QObject
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitter, QToolTip, QVBoxLayout, QWidget

from app.beliefs.directory import Directory, directory
from app.review.inbox import InboxCounts, inbox_counts
from app.translation import tr
from app.vault import Vault
from ui.desktop import agents, editors, entrance, exchange, forgetting
from ui.desktop.activity import ActivityScreen
from ui.desktop.attention import Keeper, LookScreen
from ui.desktop.brief.copying import open_copy_brief
from ui.desktop.browse import BrowseScreen, SourceScreen
from ui.desktop.conversations.screen import ConversationsScreen
from ui.desktop.detail import ListAndDetail
from ui.desktop.directory import DirectoryScreen
from ui.desktop.doctor import open_doctor
from ui.desktop.exchange.export_dialog import EVERYTHING, Scope
from ui.desktop.inbox import InboxScreen
from ui.desktop.jobs import Jobs, LatestOnly
from ui.desktop.map import MapScreen
from ui.desktop.session import Session
from ui.desktop.settings import MeaningSwitch
from ui.desktop.sidebar import Place, Screen, Sidebar
from ui.desktop.theme import scaled
from ui.desktop.widgets import Toast
from ui.desktop.widgets.clipboard import clipboard_guard
from ui.desktop.window.actions import Act, Actions
from ui.desktop.window.demo import DemoBanner
from ui.desktop.window.leads import follow_leads
from ui.desktop.window.lookout import active_agents
from ui.desktop.window.pages import PLACES, make_page
from ui.desktop.window.settings import Settings
from ui.desktop.window.undoing import Undoing
from ui.desktop.window.watcher import Watcher
from ui.desktop.window.work_strip import WorkStrip

_Searchable = BrowseScreen | DirectoryScreen | MapScreen | ConversationsScreen


class Workspace(QWidget):
    """Only the screen that shows exists, as `page`: hidden ones would hold text and reload."""

    def __init__(
        self,
        vault: Vault,
        jobs: Jobs,
        actions: Actions,
        settings: Settings,
        toast: Toast,
        *,
        demo: bool,
    ) -> None:
        super().__init__()
        self.session = Session(vault, jobs, self, demo=demo)
        self._actions, self._settings, self._toast = actions, settings, toast
        self._counter = LatestOnly(jobs, self)
        self._counts: tuple[Directory, InboxCounts, int] | None = None
        self._connections: list[QMetaObject.Connection] = []
        actions.set_unlocked(True)
        self.watcher = Watcher(self.session, self)
        self.keeper = Keeper.of(self.session)
        self.undoing = Undoing(self.session, actions[Act.UNDO], self)
        state = tr("Demo vault") if demo else tr("Unlocked")
        self.sidebar = Sidebar(state, actions.key_text(Act.LOCK))
        self.banner = DemoBanner() if demo else None
        self.work_strip = WorkStrip(self.session)
        self.place: Place | None = None
        self.page: QWidget = QWidget()
        self._lay_out()
        self._connect_actions()
        self._connect_session()
        self.go(self._last_place())
        self._count()
        self.keeper.start()

    def go(self, place: Place, focus: bool = True) -> QWidget:
        if place != self.place:
            self.place = place
            self._remember_place(place)
            self._replace_page(
                make_page(place, self.session, self._actions, self, self._leave_page)
            )
            self.sidebar.show_place(place)
            self._show_counts()
        if focus:
            self.page.setFocus()
        return self.page

    def start_import(self, path: Path | None = None) -> None:
        exchange.start_import(self.window(), self.session, path)

    def shut(self) -> None:
        """Drops every text now, rather than when Qt gets round to deleting the widgets."""
        self.watcher.stop()
        self.keeper.stop()
        for connection in self._connections:
            QObject.disconnect(connection)
        self._actions.set_unlocked(False)
        self.session.erased.emit()
        self.session.blockSignals(True)
        self.session.jobs.discard_all()
        self.hide()
        self.deleteLater()

    def _last_place(self) -> Place:
        name = self._settings.last_screen(self.session.vault.folder.path)
        return next((PLACES[act] for act in PLACES if act.name == name), Place(Screen.OVERVIEW))

    def _remember_place(self, place: Place) -> None:
        """Only the View menu's screens: whose page was open is nothing for a plain file."""
        name = next((act.name for act in PLACES if PLACES[act] == place), None)
        if not self.session.demo:
            self._settings.save_last_screen(self.session.vault.folder.path, name)

    def _step_focus(self) -> None:
        (self.page if self.sidebar.places.hasFocus() else self.sidebar.places).setFocus()

    def _lay_out(self) -> None:
        right = QWidget()
        self._page_column = QVBoxLayout(right)
        self._page_column.addWidget(self.page, 1)
        self._page_column.addWidget(self.work_strip)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.sidebar)
        splitter.addWidget(right)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([scaled(211), 1148])
        self._settings.remember(splitter, "sidebar")
        column = QVBoxLayout(self)
        if self.banner:
            column.addWidget(self.banner)
        column.addWidget(splitter, 1)
        for layout in (column, self._page_column):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)

    def _connect_actions(self) -> None:
        handlers: dict[Act, Callable[[], object]] = {
            **{act: partial(self.go, place) for act, place in PLACES.items()},
            Act.IMPORT: self.start_import,
            Act.EXPORT: self._export,
            Act.COPY_BRIEF: lambda: open_copy_brief(self.window(), self.session),
            Act.SEARCH: self._search,
            Act.SELECT_ALL: self._select_all,
            Act.ADD_MEMORY: self._add_memory,
            Act.ADD_RELATION: self._add_relation,
            Act.CONNECT: lambda: agents.open_connect(self.window(), self.session),
            Act.FIND_PHRASE: lambda: forgetting.open_phrase_check(self.window(), self.session),
            Act.DOCTOR: lambda: open_doctor(self.window(), self.session),
            Act.CHANGE_PASSPHRASE: lambda: self.session.spare(
                entrance.open_change_passphrase(self.window(), self.session)
            ),
            Act.NEW_RECOVERY_KEY: lambda: self.session.spare(
                entrance.open_new_recovery_key(self.window(), self.session)
            ),
        }
        for act, handler in handlers.items():
            triggered = self._actions[act].triggered
            self._connections.append(triggered.connect(lambda _=False, run=handler: run()))
        for key in ("F6", "Shift+F6"):
            QShortcut(QKeySequence(key), self, self._step_focus)
        self.sidebar.chosen.connect(self.go)
        self.sidebar.phrase_requested.connect(self._actions[Act.FIND_PHRASE].trigger)
        self.sidebar.lock_button.clicked.connect(self._actions[Act.LOCK].trigger)
        if self.banner:
            self.banner.leave_button.clicked.connect(self._actions[Act.LOCK].trigger)
            for act in (Act.CHANGE_PASSPHRASE, Act.NEW_RECOVERY_KEY, Act.CONNECT):
                self._actions[act].setEnabled(False)

    def _connect_session(self) -> None:
        session = self.session
        session.changed.connect(self._count)
        session.erased.connect(self._drop_text)
        session.announced.connect(self._announce)
        follow_leads(session, self.go)
        self.keeper.found.connect(lambda found: self.sidebar.show_to_look_at(len(found.keys)))
        session.export_requested.connect(self._export_selected)
        session.memory_added.connect(self._select)
        self.undoing.restored.connect(self._select)
        meaning = MeaningSwitch.of(session.jobs)
        self._connections += [
            meaning.switched.connect(session.report_change),
            meaning.failed.connect(self._point_to_settings),
        ]

    def _point_to_settings(self) -> None:
        if self.place != Place(Screen.SETTINGS):
            message = tr("Search by meaning could not be changed.")
            self._toast.show_message(message, self._actions[Act.SETTINGS].trigger, tr("See why"))

    def _replace_page(self, page: QWidget) -> None:
        old, self.page = self.page, page
        self._page_column.replaceWidget(old, page)
        page.show()
        if old.isAncestorOf(self.window().focusWidget() or self):
            page.setFocus()
        old.hide()
        old.blockSignals(True)
        old.deleteLater()
        self._show_commands()
        if isinstance(page, ActivityScreen):
            page.turned.connect(self._show_commands)
        elif isinstance(page, MapScreen):
            self._settings.remember(page, "map")
        elif isinstance(page, ConversationsScreen):
            self._settings.remember(page.splitter, "conversations")
        elif isinstance(page, LookScreen):
            self._settings.remember(page, "look")
        elif isinstance(page, ListAndDetail):
            self._settings.remember(page, "inbox" if isinstance(page, InboxScreen) else "browse")

    def _list_page(self) -> ListAndDetail | None:
        page = self.page.entry_page if isinstance(self.page, ActivityScreen) else self.page
        return page if isinstance(page, ListAndDetail) else None

    def _show_commands(self) -> None:
        page = self._list_page()
        self._actions.show_commands(page.commands if page else None)
        self._actions[Act.SELECT_ALL].setEnabled(page is not None)

    def _leave_page(self) -> None:
        from_file = isinstance(self.page, SourceScreen)
        self.go(Place(Screen.SOURCES if from_file else Screen.MEMORIES), focus=False)

    def _count(self) -> None:
        vault = self.session.vault
        self._counter.run(
            lambda _: (directory(vault), inbox_counts(vault), active_agents(vault)),
            self._take_counts,
        )

    def _take_counts(self, counts: tuple[Directory, InboxCounts, int]) -> None:
        self._counts = counts
        self.sidebar.show_counts(counts[0], counts[1].waiting, counts[2])
        self._show_counts()

    def _show_counts(self) -> None:
        if self._counts and isinstance(self.page, DirectoryScreen):
            self.page.show_directory(self._counts[0])
        elif self._counts and isinstance(self.page, InboxScreen):
            self.page.show_counts(self._counts[1])

    def _drop_text(self) -> None:
        self._counter.discard()
        self._counts = None
        self.sidebar.show_counts(None, 0)
        self._toast.dismiss()
        QToolTip.hideText()
        clipboard_guard().clear()

    def _announce(self, message: str, undo_step: int | None) -> None:
        undo = None if undo_step is None else partial(self.undoing.undo_step, undo_step)
        self._toast.show_message(message, undo)

    def _select(self, memory_id: str) -> None:
        if isinstance(self.page, ListAndDetail):
            self.page.list.seek(memory_id)

    def _search(self) -> None:
        if not isinstance(self.page, _Searchable):
            self.go(Place(Screen.MEMORIES))
        if isinstance(self.page, _Searchable):
            self.page.focus_search()

    def _export(self) -> None:
        parts = self.page.export_scopes() if isinstance(self.page, BrowseScreen) else []
        exchange.start_export(self.window(), self.session, [EVERYTHING, *parts])

    def _export_selected(self, ids: list[str]) -> None:
        exchange.start_export(self.window(), self.session, [Scope.selected(ids), EVERYTHING])

    def _select_all(self) -> None:
        if page := self._list_page():
            page.select_all()

    def _add_memory(self) -> None:
        if isinstance(self.page, BrowseScreen | MapScreen):
            self.page.add_memory()
        else:
            self.session.spare(editors.open_add_memory(self.window(), self.session))

    def _add_relation(self) -> None:
        if isinstance(self.page, BrowseScreen | MapScreen):
            self.page.add_relation()
        else:
            self.session.spare(editors.open_add_relation(self.window(), self.session))
