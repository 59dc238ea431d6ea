"""All memories, and what the narrower pages have in common with it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.beliefs.views import EntityLabel
from app.search.browse import Listing, Selection, browse
from app.translation import tr, trn
from app.vault import Vault
from app.vocabulary import EntityKind
from app.wording import counted
from ui.desktop import agents, editors, exchange, theme, wording
from ui.desktop.browse.as_of import AsOfNotice
from ui.desktop.browse.listing_words import in_words, of_day, of_status, with_status_today
from ui.desktop.browse.no_rows import did_you_mean, nothing_listed, show_other_matches
from ui.desktop.browse.search_bar import SearchBar
from ui.desktop.detail import ListAndDetail
from ui.desktop.exchange.export_dialog import EVERYTHING, Scope
from ui.desktop.memory_list import Command
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Divider, ElidedLabel, EmptyState, Kind, Label, Text


class BrowseScreen(ListAndDetail):
    # What the page was about is no longer in the vault.
    gone = Signal()

    def __init__(self, session: Session, scope: Selection | None = None) -> None:
        super().__init__(session, tr("Memories"), review=False)
        self._scope = scope or Selection()
        self.search = SearchBar(session.vault.clock)
        self.search.field.setPlaceholderText(tr("Search all memories"))
        self.search.set_status(self._scope.status)
        self.as_of_notice = AsOfNotice(self.search.as_of)
        self.title = ElidedLabel(tr("All memories"), Text.TITLE)
        self.subtitle = Label("", Text.MUTED)
        self.title_row = QHBoxLayout()
        self.title_row.setSpacing(8)
        self.title_row.addWidget(self.title)
        self.title_row.addStretch()
        self.export_link = Button(
            tr("Export these…"), Kind.LINK, icon="export", on_click=self._export
        )
        self.title_row.addWidget(self.export_link)
        self.export_link.hide()
        self.head = QVBoxLayout()
        self.head.setContentsMargins(20, 16, 20, 14)
        self.head.setSpacing(0)
        self.head.addLayout(self.title_row)
        self.head.addWidget(self.subtitle)
        self.better_search = Button("", Kind.LINK, on_click=self._search_better)
        self.head.addWidget(self.better_search, alignment=Qt.AlignmentFlag.AlignLeft)
        self.better_search.hide()
        self.column.insertWidget(0, self.search)
        self.column.insertWidget(1, Divider())
        self.column.insertLayout(2, self.head)
        self.column.insertWidget(3, Divider())
        self.column.insertWidget(1, self.as_of_notice)
        self.setSizes([738, 410])
        self.order_tabs(self.search.add_button)
        self._fill_add_menu()

        self.search.changed.connect(self.load)
        self.search.field.left_downwards.connect(self.list.enter)
        self.list.listed.connect(self._show_listing)
        self.list.opened.connect(self.open_chosen)
        session.erased.connect(self.drop_text)
        session.memory_added.connect(self._show_added)

    @property
    def then_words(self) -> str | None:
        """None while it shows today."""
        as_of = self.search.as_of
        return in_words(as_of.then, as_of.today) if as_of.then else None

    def order_tabs(self, *above_list: QWidget) -> None:
        first, *rest = above_list
        notice = self.as_of_notice
        links = (notice.back_button, notice.switch_button, self.export_link, self.better_search)
        super().order_tabs(first, *links, *rest)

    def load(self, *, keep_place: bool = False) -> None:
        text, status = self.search.field.text(), self.search.status
        then = self.search.as_of.then
        self.commands.set_scope(None if then or "status:" in text else status)
        selection = replace(self._scope, text=text, status=status, typing=True, then=then)
        self.list.load(self.query(selection), keep_place=keep_place)

    def search_every_status(self, text: str) -> None:
        self.search.as_of.set_then(None)
        self.search.set_text(text)
        self.search.set_status(None)

    def reveal(self, memory_id: str) -> None:
        self.search_every_status("")
        self.list.seek(memory_id)

    def focus_search(self) -> None:
        self.search.field.setFocus()
        self.search.field.selectAll()

    def add_memory(self) -> None:
        about = self.about()
        dialog = editors.open_add_memory(self.window(), self.session, about)
        self.session.spare(dialog, about.id if about else None)

    def add_relation(self) -> None:
        about = self.about()
        dialog = editors.open_add_relation(self.window(), self.session, about)
        self.session.spare(dialog, about.id if about else None)

    def about(self) -> EntityLabel | None:
        return None

    def export_scopes(self) -> list[Scope]:
        """The parts of the vault that this page could export, the narrowest first."""
        chosen, found, about = self.list.chosen_ids(), self.found_ids(), self.about()
        return [
            *([Scope.selected(chosen)] if chosen else []),
            *([Scope.found(found)] if found else []),
            *([Scope.about(about.id, about.name)] if about else []),
        ]

    def found_ids(self) -> list[str]:
        """Nothing unless the list shows a search."""
        searching = self.search.field.text().strip() and not self.list.isHidden()
        return list(self.list.ids) if searching else []

    def open_chosen(self) -> None:
        self.commands.actions[Command.EDIT].trigger()

    def query(self, selection: Selection) -> Callable[[Vault], Listing]:
        return partial(browse, selection=replace(selection, by_meaning=True))

    def drop_text(self) -> None:
        self.search.set_text("")
        self.load(keep_place=True)
        self.show_empty(None)
        self.better_search.setText("")
        self.better_search.hide()

    def match_counts(self) -> tuple[int, str | None]:
        """How many have the words, and in words how many more are close in meaning."""
        similar = len(self.list.rows.listing.similar_ids)
        words = trn("{count} close in meaning", "{count} close in meaning", similar)
        return len(self.list.ids) - similar, words if similar else None

    def show_count(self) -> None:
        count, status, as_of = len(self.list.ids), self.search.status, self.search.as_of
        self.export_link.setVisible(bool(self.found_ids()))
        if self.search.field.text().strip():
            count, similar = self.match_counts()
            matches = counted(count, "match", "matches")
            self.subtitle.setText(wording.dotted(matches, similar, self.then_words))
        elif as_of.then:
            self.subtitle.setText(with_status_today(of_day(count, as_of.then, as_of.today), status))
        else:
            self.subtitle.setText(of_status(count, status))

    def nothing_yet(self) -> EmptyState:
        offers = [
            Button(tr("Import…"), Kind.PRIMARY, icon="import", on_click=self._import),
            Button(tr("Add a memory"), icon="add", on_click=self.add_memory),
        ]
        guidance = tr("Bring in what an agent already remembers, or write one yourself.")
        if not self.session.demo:
            offers.append(
                Button(tr("Connect an agent…"), icon="agent", on_click=self._connect_agent)
            )
            guidance = tr(
                "Bring in what an agent remembers, write one yourself, or connect an agent."
            )
        return EmptyState("memories", tr("No memories yet"), guidance, offers)

    def _fill_add_menu(self) -> None:
        entries: list[tuple[str, str, Callable[[], object]]] = [
            ("add", tr("Memory…"), self.add_memory),
            ("relation", tr("Relation…"), self.add_relation),
            *(
                (kind, f"{name}…", partial(self._add_entity, kind))
                for kind, name in wording.ENTITY_KINDS.items()
            ),
            ("import", tr("Import…"), self._import),
        ]
        for icon, text, act in entries:
            action = self.search.add_menu.addAction(theme.icon(icon), text)
            action.triggered.connect(lambda _=False, act=act: act())

    def _add_entity(self, kind: EntityKind) -> None:
        dialog = editors.open_add_entity(self.window(), self.session, kind)
        # Nothing on this page would show it.
        dialog.added.connect(self.session.entity_requested)
        self.session.spare(dialog)

    def _import(self) -> None:
        exchange.start_import(self.window(), self.session)

    def _export(self) -> None:
        if found := self.found_ids():
            exchange.start_export(self.window(), self.session, [Scope.found(found), EVERYTHING])

    def _connect_agent(self) -> None:
        agents.open_connect(self.window(), self.session)

    def _show_added(self, memory_id: str) -> None:
        """It would not be in the list of an earlier day."""
        if self.search.as_of.then:
            self.search.as_of.set_then(None)
            self.list.seek(memory_id)

    def _show_listing(self) -> None:
        self.show_count()
        self._offer_better_search(self.list.rows.listing)
        # A row that is only on its way out says nothing yet about what is left.
        settled = not (self.list.ids or self.list.leaving)
        self.show_empty(self._empty_state() if settled else None)

    def _offer_better_search(self, listing: Listing) -> None:
        """What is close in meaning must not hide the offers that an empty list would make."""
        offer = ""
        if listing.similar_ids and listing.suggestion:
            offer = did_you_mean(wording.shortened(listing.suggestion, 60))
        elif listing.similar_ids and listing.in_other_statuses:
            offer = show_other_matches(listing.in_other_statuses)
        self.better_search.setText(offer)
        self.better_search.setVisible(bool(offer))

    def _search_better(self) -> None:
        if suggestion := self.list.rows.listing.suggestion:
            self.search.set_text(suggestion)
        else:
            self.search.set_status(None)

    def _empty_state(self) -> EmptyState:
        listing = self.list.rows.listing
        return nothing_listed(self.session, self.search, listing) or self.nothing_yet()
