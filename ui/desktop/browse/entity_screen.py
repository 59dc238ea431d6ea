"""The page of a person, project, organisation or thing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout

from app.beliefs.directory import EntityPage, entity_page
from app.beliefs.views import EntityLabel
from app.errors import MemlensError, NotFoundError
from app.search.browse import Listing, Selection
from app.search.relations import browse_relations
from app.translation import tr
from app.vault import Vault
from app.vocabulary import EntityKind, Status
from ui.desktop.brief.lines import BriefView
from ui.desktop.brief.side import BriefSide
from ui.desktop.browse.entity_brief import EntityBrief
from ui.desktop.browse.entity_menu import EntityMenu
from ui.desktop.browse.entity_setting import EntitySetting
from ui.desktop.browse.entity_words import subtitle_of
from ui.desktop.browse.milestones import MilestoneRow
from ui.desktop.browse.screen import BrowseScreen
from ui.desktop.browse.summary import Summary
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.timeline import TimelineTab
from ui.desktop.timeline.view import TimelineView
from ui.desktop.widgets import Button, Chip, EmptyState, Kind, Tabs

_RELATIONS_TAB, _TIMELINE_TAB, _BRIEF_TAB = 1, 2, 3
_NARROW = 500
_BESIDE_TITLE = 300
_SHORT = 640


class EntityScreen(BrowseScreen):
    def __init__(self, session: Session, entity_id: str) -> None:
        super().__init__(session, Selection(entity_ids=(entity_id,), group_by_kind=True))
        self._entity_id = entity_id
        self._reader = LatestOnly(session.jobs, self)
        self.page: EntityPage | None = None
        self.list.painter.entity_id = entity_id
        self.title.clear()
        self.search.field.setPlaceholderText(tr("Search"))
        self.retired_chip = Chip(tr("Retired"))
        self.closed_chip = Chip(tr("Closed"))
        self.menu = EntityMenu(session, self)
        self.menu_button = Button(tr("Manage"))
        self.menu_button.setMenu(self.menu)
        self.setting = EntitySetting(session)
        self.milestones = MilestoneRow(session, after=self.setting.change_button)
        self.summary = Summary()
        self.tabs = Tabs([tr("Beliefs"), tr("Relations"), tr("Timeline")])
        self.tabs.setAccessibleName(tr("Parts of this page"))
        self.add_relation_button = Button(
            tr("Add a relation"), Kind.LINK, icon="add", on_click=self.add_relation
        )
        show_map = partial(session.map_requested.emit, entity_id)
        self.map_button = Button(tr("Show on the map"), Kind.LINK, icon="map", on_click=show_map)
        self.map_button.setAccessibleName(self.map_button.text())
        self.timeline = TimelineTab(session, entity_id, self.list, self.commands)
        self._brief = EntityBrief(self)
        self.brief = self._brief.tab

        self.title_row.insertWidget(1, self.retired_chip)
        self.title_row.insertWidget(1, self.closed_chip)
        self.title_row.addWidget(self.map_button)
        self.title_row.addWidget(self.menu_button)
        tab_row = QHBoxLayout()
        tab_row.addWidget(self.tabs, 1)
        tab_row.addWidget(self.add_relation_button)
        self.head.setContentsMargins(20, 14, 20, 0)
        self.head.addWidget(self.setting)
        self.head.addWidget(self.milestones)
        self.head.addSpacing(8)
        self.head.addWidget(self.summary)
        self.head.addSpacing(2)
        self.head.addLayout(tab_row)
        self.column.addWidget(self.timeline, 1)
        for widget in (
            self.retired_chip,
            self.closed_chip,
            self.add_relation_button,
            self.timeline,
        ):
            widget.hide()
        self.order_tabs(
            self.search.add_button,
            self.map_button,
            self.menu_button,
            self.setting.change_button,
            self.tabs,
            self.add_relation_button,
            self.timeline.filter,
            self.timeline.view,
            *self._brief.tab_order,
        )

        self.tabs.currentChanged.connect(self._change_tab)
        self.search.as_of.changed.connect(self._show_summary)
        self.timeline.listed.connect(self._show_summary)
        self.splitterMoved.connect(self._fit_map_button)
        self.timeline.listed.connect(self.show_count)
        self.timeline.search_cleared.connect(partial(self.search.set_text, ""))
        self.timeline.view.opened.connect(self.open_chosen)
        self.search.field.left_downwards.disconnect(self.list.enter)
        self.search.field.left_downwards.connect(self._enter_rows)
        session.changed.connect(self._read)
        self._read()

    @property
    def brief_side(self) -> BriefSide | None:
        return self._brief.side

    def load(self, *, keep_place: bool = False) -> None:
        if not self._on_timeline:
            self.timeline.stop()
        if not self._on_brief:
            self.brief.stop()
        typed = self.search.field.text()
        if self._on_timeline:
            self.timeline.load(typed, keep_place=keep_place)
        elif self._on_brief:
            self.brief.load(typed, keep_place=keep_place)
        else:
            super().load(keep_place=keep_place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_map_button()
        self._show_summary()

    def select_all(self) -> None:
        if self._stand_in:
            self._stand_in.enter()
        else:
            super().select_all()

    def about(self) -> EntityLabel | None:
        entity = self.page.entity if self.page else None
        return EntityLabel(entity.id, entity.name, entity.kind) if entity else None

    def query(self, selection: Selection) -> Callable[[Vault], Listing]:
        if self._on_relations:
            return partial(browse_relations, entity_id=self._entity_id, selection=selection)
        return super().query(selection)

    def open_chosen(self) -> None:
        memory = self.list.chosen_memory()
        ends = (memory.subject, memory.object) if memory and self._on_relations else ()
        if others := [end for end in ends if end and end.id != self._entity_id]:
            self.session.entity_requested.emit(others[0].id)
        else:
            super().open_chosen()

    def drop_text(self) -> None:
        super().drop_text()
        self._reader.discard()
        self.page = None
        self.menu.clear()
        self.menu_button.setEnabled(False)
        self.search.field.setPlaceholderText(tr("Search"))
        self.title.clear()
        self.subtitle.clear()
        self.setting.show_entity(None)
        self.milestones.show_entity(None)
        self.summary.set_text("")

    def show_count(self) -> None:
        if not self.page:
            return
        searching = bool(self.search.field.text().strip()) and not self._on_brief
        found, similar = self.match_counts()
        if self._on_timeline:
            found, similar = len(self.timeline.view.entries), None
        self.subtitle.setText(
            subtitle_of(
                self.page,
                found,
                self.search.as_of.then,
                self.search.as_of.today,
                searching=searching,
                on_relations=self._on_relations,
                similar=similar,
            )
        )

    def nothing_yet(self) -> EmptyState:
        if self._on_relations:
            add = Button(tr("Add a relation"), Kind.PRIMARY, icon="add", on_click=self.add_relation)
            guidance = tr("A relation ties two together: who leads what, who works where.")
            return EmptyState("relation", tr("No relations yet"), guidance, [add])
        add = Button(tr("Add a memory"), Kind.PRIMARY, icon="add", on_click=self.add_memory)
        return EmptyState("memories", tr("Nothing is remembered here yet"), "", [add])

    @property
    def _on_relations(self) -> bool:
        return self.tabs.currentIndex() == _RELATIONS_TAB

    @property
    def _on_timeline(self) -> bool:
        return self.tabs.currentIndex() == _TIMELINE_TAB

    @property
    def _on_brief(self) -> bool:
        return self.tabs.currentIndex() == _BRIEF_TAB

    @property
    def _stand_in(self) -> TimelineView | BriefView | None:
        """What shows instead of the list."""
        if self._on_brief:
            return self.brief.view
        return self.timeline.view if self._on_timeline else None

    def _fit_map_button(self) -> None:
        """A narrow column or a long name needs the room."""
        room = self.sizes()[0] - self.title.sizeHint().width()
        narrow = self.sizes()[0] < scaled(_NARROW) or room < scaled(_BESIDE_TITLE)
        self.map_button.setText(tr("Map") if narrow else self.map_button.accessibleName())
        self.map_button.setMinimumWidth(self.map_button.sizeHint().width())

    def _enter_rows(self) -> None:
        (self._stand_in or self.list).enter()

    def _change_tab(self) -> None:
        focused = self.window().focusWidget()
        if self._on_timeline:
            self.search.set_status(None)
        elif self._on_relations or self._on_brief or self.timeline.isVisibleTo(self):
            self.search.set_status(Status.CURRENT)
        self.search.status_filter.setEnabled(not (self._on_relations or self._stand_in))
        self.search.as_of.set_available(self.search.status_filter.isEnabled())
        self.list.setVisible(not self._stand_in)
        self.timeline.setVisible(self._on_timeline)
        self._brief.set_shown(self._on_brief)
        self.setFocusProxy(self._stand_in or self.list)
        self._name_search()
        self._show_summary()
        self.add_relation_button.setVisible(self._on_relations)
        self.load()
        if focused and self.isAncestorOf(focused) and not focused.hasFocus():
            # Qt passes the focus of what is hidden to whatever comes next, such as an Undo.
            self.setFocus()

    def _read(self) -> None:
        vault, entity_id = self.session.vault, self._entity_id
        self._reader.run(lambda _: entity_page(vault, entity_id), self._show, self._show_error)

    def _show(self, page: EntityPage) -> None:
        if page.entity.id != self._entity_id:
            self.session.entity_requested.emit(page.entity.id)
        elif page != self.page:
            self.page = page
            entity = page.entity
            self.title.setText(entity.name)
            self._fit_map_button()
            self._name_search()
            if entity.kind is EntityKind.PROJECT:
                self.brief.project_id = entity.id
            if (self.brief.project_id or entity.is_owner) and self.tabs.count() == _BRIEF_TAB:
                self.tabs.addTab(tr("Brief"))
            self.retired_chip.setVisible(entity.retired)
            self.closed_chip.setVisible(entity.closed)
            self._show_summary()
            self.tabs.set_count(_RELATIONS_TAB, len(page.relations) or None)
            self.menu.fill(page)
            self.menu_button.setEnabled(True)
            self.show_count()

    def _name_search(self) -> None:
        if self._on_brief:
            self.search.field.setPlaceholderText(tr("Try a topic or a file"))
        elif self.page and self.page.entity.is_owner:
            self.search.field.setPlaceholderText(tr("Search what is about you"))
        elif self.page:
            self.search.field.setPlaceholderText(tr("Search {name}", name=self.page.entity.name))

    def _show_summary(self) -> None:
        """It tells the present, and the timeline and the brief need its room."""
        wanted = not (self._stand_in or self.then_words)
        self.summary.set_text(self.page.summary if self.page and wanted else "")
        cramped = self._stand_in is not None and self.height() < scaled(_SHORT)
        entity = self.page.entity if self.page and not cramped else None
        self.subtitle.setVisible(not cramped or bool(self.search.field.text().strip()))
        self.setting.show_entity(entity)
        self.milestones.show_entity(None if self.then_words else entity)

    def _show_error(self, error: MemlensError) -> None:
        if isinstance(error, NotFoundError):
            self.gone.emit()
        else:
            self.subtitle.setText(str(error))
            self.subtitle.show()
