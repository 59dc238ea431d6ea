"""What an agent asked, and what it got."""

from datetime import date
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from app.agents.log import ANSWER_WORDS, KEPT_CALLS, LogEntry, agent_log
from app.agents.registry import AgentView
from app.translation import tr
from app.vocabulary import Answer, Tool
from app.wording import memories
from ui.desktop.agents.parts import Mention, memory_line
from ui.desktop.agents.tabs.tab import Tab
from ui.desktop.agents.words import ANSWER_TONES, moment
from ui.desktop.detail.parts import first_few
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Card,
    Chip,
    Divider,
    Kind,
    Label,
    LiveColumn,
    Sheet,
    Text,
    Tone,
    in_a_row,
    stacked,
    tell,
)
from ui.desktop.wording import dotted, quoted, today_in

PAGE = 30
_MEMORIES_AT_FIRST = 3
_WITH_A_QUESTION = (Tool.RECALL, Tool.SEARCH_NODES)
_NOT_KEPT = tr("The question is not kept: it was sensitive, or was erased with a memory.")
_WHAT_IS_KEPT = tr(
    "Its latest {count:,} calls are kept. Memories are shown as they are now.", count=KEPT_CALLS
)
_NO_CALLS = tr("No calls yet. What it asks, and what it is given, appears here as it happens.")


class _Call(NamedTuple):
    id: str
    heading: str
    answer: Answer | None
    query: str | None
    note: str | None
    given: tuple[Mention, ...]
    about: Mention | None

    @classmethod
    def of(cls, entry: LogEntry, today: date) -> "_Call":
        asked = entry.tool in _WITH_A_QUESTION and entry.answer is not Answer.ERROR
        return cls(
            entry.id,
            dotted(entry.what, moment(entry.at, today)),
            entry.answer,
            entry.query,
            entry.why or (_NOT_KEPT if asked and not entry.query else None),
            tuple(map(Mention.of, entry.given)),
            Mention.of(entry.about) if entry.about else None,
        )


class ActivityTab(Tab):
    def __init__(self, session: Session, agent: AgentView) -> None:
        super().__init__(session, agent)
        self._limit = PAGE
        self.note = Label("", Text.MUTED)
        self.calls = LiveColumn[_Call](self._build, spacing=12)
        self.more = Button(tr("Show earlier calls"), Kind.LINK, on_click=self._show_more)
        self.more.hide()
        self.column.addWidget(Sheet(tr("Activity"), self.failure, self.calls, self.more, self.note))

    def reload(self) -> None:
        vault, agent_id, limit = self.session.vault, self.agent.id, self._limit
        self.read(lambda: agent_log(vault, agent_id, limit + 1), self._show)

    def _show_more(self) -> None:
        self._limit += PAGE
        self.reload()

    def _show(self, entries: list[LogEntry]) -> None:
        today = today_in(self.session.vault)
        self.calls.show_items([_Call.of(entry, today) for entry in entries[: self._limit]])
        self.more.setVisible(len(entries) > self._limit)
        tell(self.note, _WHAT_IS_KEPT if entries else _NO_CALLS)

    def _build(self, call: _Call) -> QWidget:
        answer = call.answer
        chip = (
            [Chip(ANSWER_WORDS[answer], ANSWER_TONES.get(answer, Tone.NEUTRAL))] if answer else []
        )
        parts = [in_a_row(Label(call.heading, Text.MUTED), *chip)]
        if call.query:
            parts.append(Label(quoted(call.query), Text.STRONG, selectable=True))
        if call.note:
            parts.append(Label(call.note, Text.KEY))
        if call.about:
            parts.append(memory_line(self.session, call.about))
        if call.given:
            lines = first_few(
                call.given, lambda one: memory_line(self.session, one), _MEMORIES_AT_FIRST
            )
            heading = tr("It was given {memories}", memories=memories(len(call.given)))
            parts.append(Card(Label(heading, Text.MUTED), lines))
        return stacked(stacked(*parts, spacing=4), Divider(faint=True), spacing=12)
