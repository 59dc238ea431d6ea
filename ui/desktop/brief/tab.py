"""The brief with its budget and cost. It chooses memories in the page's hidden list."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QVBoxLayout, QWidget

from app.briefs.brief import DEFAULT_BUDGET, Brief, Heading
from app.briefs.compiling import owners_brief
from app.briefs.recovery import RecoveryCost, recovery_cost
from app.briefs.trying import request_from
from app.errors import MemlensError
from app.progress import Progress
from app.search.browse import Listing
from app.translation import tr
from app.wording import counted
from ui.desktop.brief.lines import BriefView, rows_of
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import MemoryCommands, MemoryList
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Divider,
    ElidedLabel,
    EmptyState,
    Kind,
    Label,
    Text,
    copy_for_a_minute,
    swap_empty_state,
)

BUDGETS = {500: tr("Short"), DEFAULT_BUDGET: tr("Usual"), 4_000: tr("Long")}

_WHOSE = tr("Each agent gets only what it may read.")
_ONLY_TRIES = tr("This only tries a length, and is not saved. An agent can ask for its own.")
_NOTHING_MORE = tr("Nothing comes up for this in particular.")
_NOT_SAVED = tr("Only a trial: it is not saved.")
_WIDTH_FOR_HINT = 520


class BriefTab(QWidget):
    listed = Signal()
    # Whether a memory is chosen has changed, or may have.
    chosen_changed = Signal()

    def __init__(self, session: Session, memories: MemoryList, commands: MemoryCommands) -> None:
        super().__init__()
        self._session, self._list, self._commands = session, memories, commands
        self._reader = LatestOnly(session.jobs, self)
        self._project_id: str | None = None
        # The topic and files as typed. None while another tab shows.
        self._typed: str | None = None
        self._keep_place = False
        self.brief: Brief | None = None
        self.empty: EmptyState | None = None
        self.view = BriefView()
        self.budget = QComboBox()
        self.budget.setAccessibleName(tr("Length of brief to try"))
        self.budget.setToolTip(_ONLY_TRIES)
        for tokens, name in BUDGETS.items():
            lead = name if tokens == DEFAULT_BUDGET else tr("Try {name}", name=name.lower())
            self.budget.addItem(tr("{lead}: {tokens:,} tokens", lead=lead, tokens=tokens), tokens)
        self.budget.setCurrentIndex(self.budget.findData(DEFAULT_BUDGET))
        self.copy_button = Button(tr("Copy"), icon="copy", on_click=self._copy)
        self.index_button = Button("INDEX.md", Kind.LINK, icon="source", on_click=self._let_go)
        self.index_button.hide()
        self.hint = ElidedLabel(_WHOSE, Text.MUTED)
        self.cost = Label("", Text.KEY)
        self._lay_out()

        commands.listen_in(self.view)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.chosen_changed.connect(self._pass_on_choice)
        self.budget.currentIndexChanged.connect(self._read)
        memories.listed.connect(self._pass_on_choice)
        memories.rows.dataChanged.connect(self._read_chosen)
        session.changed.connect(self._read)
        session.erased.connect(self._drop_text)

    def load(self, project_id: str | None, typed: str, *, keep_place: bool = False) -> None:
        """Without a project it is the personal brief."""
        if self._typed is None:
            self._list.clearSelection()
            self._list.load(lambda _: Listing([]))
        self._project_id, self._typed, self._keep_place = project_id, typed, keep_place
        self._commands.set_scope(None)
        self._read()

    def stop(self) -> None:
        if self._typed is not None:
            self._list.clearSelection()
            self._typed = None
            self._drop_text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.hint.setVisible(self.width() >= _WIDTH_FOR_HINT)

    def _lay_out(self) -> None:
        bar, foot = QHBoxLayout(), QHBoxLayout()
        for row in (bar, foot):
            row.setContentsMargins(20, 8, 20, 8)
            row.setSpacing(12)
        bar.addWidget(self.budget)
        bar.addWidget(self.hint, 1)
        bar.addStretch()
        bar.addWidget(self.copy_button)
        foot.addWidget(self.cost, 1)
        foot.addWidget(self.index_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(bar)
        column.addWidget(Divider(faint=True))
        column.addWidget(self.view, 1)
        column.addWidget(Divider(faint=True))
        column.addLayout(foot)
        self._overlay = QVBoxLayout(self.view.viewport())
        self.setFocusProxy(self.view)

    def _read(self) -> None:
        if (typed := self._typed) is None:
            return
        vault, project_id, budget = self._session.vault, self._project_id, self.budget.currentData()

        def read(_: Progress) -> tuple[Brief, RecoveryCost]:
            brief = owners_brief(vault, project_id, request_from(typed, budget))
            return brief, recovery_cost(vault, project_id, brief)

        self._reader.run(read, lambda found: self._show(*found), self._show_error)

    def _show(self, brief: Brief, cost: RecoveryCost) -> None:
        self.brief, ids = brief, list(brief.memory_ids)
        self.view.show_rows(list(rows_of(brief)), keep_place=self._keep_place)
        for_task = any(section.title is Heading.TASK for section in brief.sections)
        if for_task and not self._keep_place:
            self.view.show_section(Heading.TASK)
        usual = _WHOSE if self.budget.currentData() == DEFAULT_BUDGET else _NOT_SAVED
        self.hint.setText(_NOTHING_MORE if (self._typed or "").strip() and not for_task else usual)
        self._keep_place = True
        self._list.load(lambda _: Listing(ids), keep_place=True)
        self.cost.setText(cost.in_words() if ids else "")
        self.copy_button.setEnabled(bool(ids))
        self._show_empty(None if ids else _nothing_in(brief, self._session))
        self.listed.emit()

    def _show_error(self, error: MemlensError) -> None:
        self._drop_text()
        retry = Button(tr("Try again"), on_click=self._read)
        self._show_empty(
            EmptyState("warning", tr("The brief could not be made"), str(error), [retry])
        )

    def _show_empty(self, state: EmptyState | None) -> None:
        self.empty = swap_empty_state(self.empty, state, self._overlay, self.view)

    def _copy(self) -> None:
        if self.brief:
            copy_for_a_minute(self.brief.text)
            self._session.announced.emit(tr("Copied the brief. It stays there for a minute."), None)

    def _let_go(self) -> None:
        """The file's panel stands where a chosen memory's pane does."""
        self.view.setFocus()
        self.view.clearSelection()

    def _pass_on_choice(self) -> None:
        """At once, so that no key can act on the memory that was chosen before."""
        if self._typed is None:
            return
        chosen, ids = self.view.chosen_id(), self._list.ids
        if chosen and chosen in ids:
            self._list.choose(ids.index(chosen))
            self._read_chosen()
        else:
            self._list.clearSelection()
        self.chosen_changed.emit()

    def _read_chosen(self) -> None:
        # The list reads rows as it paints them, and hidden it paints none.
        if self._typed is not None and (chosen := self._list.chosen_rows()):
            self._list.rows.want(chosen[0].start)

    def _show_menu(self, point: QPoint) -> None:
        if self._list.chosen_rows():
            menu = QMenu(self.view)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            self._commands.fill(menu, only_enabled=True)
            menu.popup(self.view.viewport().mapToGlobal(point))

    def _drop_text(self) -> None:
        self._reader.discard()
        self.brief = None
        self.view.show_rows([])
        self.cost.clear()
        self.copy_button.setEnabled(False)
        self._show_empty(None)


def _nothing_in(brief: Brief, session: Session) -> EmptyState:
    """The brief's own closing sentences are worded for agents."""
    reasons, offers = [], []
    if later := brief.left_out.on_triggers:
        what = counted(later, "memory comes", "memories come")
        reasons.append(
            tr("{what} up only for a certain topic, file or day. Try one above.", what=what)
        )
    if too_long := sum(brief.left_out.for_room.values()):
        reasons.append(
            tr(
                "{memories_do} not fit this length.",
                memories_do=counted(too_long, "memory does", "memories do"),
            )
        )
    heading = tr("Nothing comes up now") if reasons else tr("The brief is empty")
    lines = reasons or [tr("A new session starts from what you add or approve here.")]
    if brief.waiting:
        what = counted(brief.waiting, "suggestion waits", "suggestions wait")
        lines.append(tr("{what} for your approval.", what=what))
        offers.append(Button(tr("Go to the inbox"), on_click=session.inbox_requested.emit))
    return EmptyState("memories", heading, "\n".join(lines), offers)
