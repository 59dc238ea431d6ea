"""The progress that an agent has saved, and erasing it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from app.agents.checkpoints import (
    CHECKPOINT_DAYS,
    CheckpointView,
    erase_checkpoints,
    list_checkpoints,
)
from app.agents.registry import AgentView
from app.translation import tr, trn
from app.wording import counted, local_day
from ui.desktop.agents.tabs.tab import Tab
from ui.desktop.agents.text_box import TextBox
from ui.desktop.agents.words import moment
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Chip,
    Confirmation,
    Kind,
    Label,
    LiveColumn,
    Sheet,
    Text,
    in_a_row,
    stacked,
)
from ui.desktop.wording import dotted, quoted, shortened, today_in

PAGE = 10
_LINES = 8
_LONGEST_TITLE = 60
_PURPOSE = tr(
    "An agent saves its progress in a task here, to pick it up later. No other agent sees it, and "
    "it runs out after {days}.",
    days=counted(CHECKPOINT_DAYS, "day"),
)
_NOT_OFFERED = tr("Its milestone is complete or its project closed, so the agent is not given it.")
_OLD_PAGES = tr(
    "Another program was reading the vault, so old copies stay in its encrypted files until the "
    "next erasure."
)


class CheckpointsTab(Tab):
    def __init__(self, session: Session, agent: AgentView) -> None:
        super().__init__(session, agent)
        self._all: list[CheckpointView] = []
        self._limit = PAGE
        self.note = Label(_PURPOSE, Text.MUTED)
        self.erase_all = Button(
            tr("Erase all…"), Kind.DANGER_TEXT, on_click=lambda: self._ask(self._all)
        )
        self.cards = LiveColumn[CheckpointView](self._build, spacing=16)
        self.more = Button(tr("Show earlier checkpoints"), Kind.LINK, on_click=self._show_more)
        top = in_a_row(self.note, self.erase_all)
        self.column.addWidget(
            Sheet(tr("Checkpoints"), self.failure, top, self.cards, self.more, spacing=16)
        )
        self.erase_all.hide()
        self.more.hide()

    def reload(self) -> None:
        vault, agent_id = self.session.vault, self.agent.id
        self.read(lambda: list_checkpoints(vault, agent_id), self._show)

    def _show(self, found: list[CheckpointView]) -> None:
        self._all = found
        self.note.setText(_PURPOSE if found else tr("No checkpoints. {purpose}", purpose=_PURPOSE))
        self.erase_all.setVisible(len(found) > 1)
        self.cards.show_items(found[: self._limit])
        self.more.setVisible(len(found) > self._limit)

    def _show_more(self) -> None:
        self._limit += PAGE
        self._show(self._all)

    def _build(self, one: CheckpointView) -> QWidget:
        facts = dotted(
            tr("Saved {moment}", moment=moment(one.saved_at, today_in(self.session.vault))),
            tr("runs out {day}", day=local_day(one.expires_at)),
            one.project and tr("in {project}", project=one.project),
        )
        erase = Button(tr("Erase…"), Kind.DANGER_TEXT, on_click=lambda: self._ask([one]))
        erase.setAccessibleName(tr("Erase the checkpoint {thread}", thread=quoted(one.thread)))
        words = stacked(Label(one.thread, Text.STRONG), Label(facts, Text.MUTED), spacing=0)
        if not one.offered:
            why = Label(_NOT_OFFERED, Text.MUTED)
            words = stacked(words, in_a_row(why, Chip(tr("No longer offered"))), spacing=2)
        state = TextBox(
            tr("What it saved in {thread}", thread=quoted(one.thread)), one.state, _LINES
        )
        return stacked(in_a_row(words, erase), state, spacing=6)

    def _ask(self, chosen: Sequence[CheckpointView]) -> None:
        session, ids = self.session, [one.id for one in chosen]
        thread = quoted(shortened(chosen[0].thread, _LONGEST_TITLE))

        def finish(clean: bool) -> None:
            session.report_erasure()
            erased = trn("Erased {count} checkpoint.", "Erased {count} checkpoints.", len(ids))
            session.announced.emit(erased if clean else f"{erased} {_OLD_PAGES}", None)

        def erase() -> None:
            dialog.accept()
            session.work(lambda _: erase_checkpoints(session.vault, ids), finish)

        dialog = Confirmation(
            self.window(),
            tr("Erase the checkpoint {thread}?", thread=thread)
            if len(ids) == 1
            else tr("Erase all {checkpoints}?", checkpoints=counted(len(ids), "checkpoint")),
            tr(
                "{name} will not be able to pick up where it left off. Your memories stay as they "
                "are. This cannot be undone.",
                name=self.agent.name,
            ),
            tr("Erase"),
            erase,
        )
        dialog.open()
