"""The brief with its budget and cost. It chooses memories in the page's hidden list."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout

from app.briefs.brief import DEFAULT_BUDGET, Brief, Heading
from app.briefs.compiling import owners_brief
from app.briefs.recovery import RecoveryCost, recovery_cost
from app.briefs.trying import request_from
from app.progress import Progress
from app.translation import tr, trn
from ui.desktop.brief.lines import BriefView, rows_of
from ui.desktop.memory_list import MemoryCommands, MemoryList
from ui.desktop.memory_list.stand_in import StandInTab
from ui.desktop.session import Session
from ui.desktop.theme import scaled
from ui.desktop.widgets import (
    Button,
    Divider,
    ElidedLabel,
    EmptyState,
    Kind,
    Label,
    Text,
    column_in,
    copy_for_a_minute,
)

SHORT, LONG = 500, 4_000
BUDGETS = {SHORT: tr("Short"), DEFAULT_BUDGET: tr("Usual"), LONG: tr("Long")}

_TRIALS = {
    SHORT: tr("Try short: {tokens:,} tokens", tokens=SHORT),
    DEFAULT_BUDGET: tr("Usual: {tokens:,} tokens", tokens=DEFAULT_BUDGET),
    LONG: tr("Try long: {tokens:,} tokens", tokens=LONG),
}
_WHOSE = tr("Each agent gets only what it may read.")
_ONLY_TRIES = tr("This only tries a length, and is not saved. An agent can ask for its own.")
_NOTHING_MORE = tr("Nothing comes up for this in particular.")
_NOT_SAVED = tr("Only a trial: it is not saved.")
_WIDTH_FOR_HINT = 520


class BriefTab(StandInTab):
    def __init__(self, session: Session, memories: MemoryList, commands: MemoryCommands) -> None:
        view = BriefView()
        super().__init__(session, memories, commands, view)
        self.view = view
        # Without one it is the personal brief.
        self.project_id: str | None = None
        self.brief: Brief | None = None
        self.budget = QComboBox()
        self.budget.setAccessibleName(tr("Length of brief to try"))
        self.budget.setToolTip(_ONLY_TRIES)
        for tokens, words in _TRIALS.items():
            self.budget.addItem(words, tokens)
        self.budget.setCurrentIndex(self.budget.findData(DEFAULT_BUDGET))
        self.copy_button = Button(tr("Copy"), icon="copy", on_click=self._copy)
        self.index_button = Button("INDEX.md", Kind.LINK, icon="source", on_click=self._let_go)
        self.index_button.hide()
        self.hint = ElidedLabel(_WHOSE, Text.MUTED)
        self.cost = Label("", Text.KEY)
        self._lay_out()

        view.chosen_changed.connect(self._pass_on_choice)
        self.budget.currentIndexChanged.connect(self._read)

    def chosen_id(self) -> str | None:
        return self.view.chosen_id()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.hint.setVisible(self.width() >= scaled(_WIDTH_FOR_HINT))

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
        column = column_in(self, 0)
        column.addLayout(bar)
        column.addWidget(Divider(faint=True))
        column.addWidget(self.view, 1)
        column.addWidget(Divider(faint=True))
        column.addLayout(foot)

    def _read(self) -> None:
        if (typed := self._typed) is None:
            return
        vault, project_id, budget = self._session.vault, self.project_id, self.budget.currentData()

        def read(_: Progress) -> tuple[Brief, RecoveryCost]:
            brief = owners_brief(vault, project_id, request_from(typed, budget))
            return brief, recovery_cost(vault, project_id, brief)

        fail = partial(self._show_failure, tr("The brief could not be made"))
        self._reader.run(read, lambda found: self._show(*found), fail)

    def _show(self, brief: Brief, cost: RecoveryCost) -> None:
        self.brief, ids = brief, list(brief.memory_ids)
        self.view.show_rows(list(rows_of(brief)), keep_place=self._keep_place)
        for_task = any(section.title is Heading.TASK for section in brief.sections)
        if for_task and not self._keep_place:
            self.view.show_section(Heading.TASK)
        usual = _WHOSE if self.budget.currentData() == DEFAULT_BUDGET else _NOT_SAVED
        self.hint.setText(_NOTHING_MORE if (self._typed or "").strip() and not for_task else usual)
        self.cost.setText(cost.in_words() if ids else "")
        self.copy_button.setEnabled(bool(ids))
        self._hold(ids, None if ids else _nothing_in(brief, self._session))

    def _copy(self) -> None:
        if self.brief:
            copy_for_a_minute(self.brief.text)
            self._session.announced.emit(tr("Copied the brief. It stays there for a minute."), None)

    def _let_go(self) -> None:
        """The file's panel stands where a chosen memory's pane does."""
        self.view.setFocus()
        self.view.clearSelection()

    def _clear(self) -> None:
        self.brief = None
        self.view.show_rows([])
        self.cost.clear()
        self.copy_button.setEnabled(False)


def _nothing_in(brief: Brief, session: Session) -> EmptyState:
    """The brief's own closing sentences are worded for agents."""
    reasons, offers = [], []
    if later := brief.left_out.on_triggers:
        reasons.append(
            trn(
                "{count} memory comes up only for a certain topic, file or day. Try one above.",
                "{count} memories come up only for a certain topic, file or day. Try one above.",
                later,
            )
        )
    if too_long := sum(brief.left_out.for_room.values()):
        reasons.append(
            trn(
                "{count} memory does not fit this length.",
                "{count} memories do not fit this length.",
                too_long,
            )
        )
    heading = tr("Nothing comes up now") if reasons else tr("The brief is empty")
    lines = reasons or [tr("A new session starts from what you add or approve here.")]
    if brief.waiting:
        lines.append(
            trn(
                "{count} suggestion waits for your approval.",
                "{count} suggestions wait for your approval.",
                brief.waiting,
            )
        )
        offers.append(Button(tr("Go to the inbox"), on_click=session.inbox_requested.emit))
    return EmptyState("memories", heading, "\n".join(lines), offers)
