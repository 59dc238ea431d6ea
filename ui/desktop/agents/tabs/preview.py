"""The exact answer that an agent would get, and why."""

import json
from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from app.agents.log import ANSWER_WORDS
from app.agents.recalling import Explained, Insight, see_as
from app.agents.registry import AgentView
from app.beliefs.directory import Directory, directory
from app.recall import Question
from app.translation import tr, translated
from app.vocabulary import Answer, EntityKind
from app.wording import memories
from ui.desktop.agents.parts import Mention, memory_line
from ui.desktop.agents.tabs.brief import AgentsBrief
from ui.desktop.agents.tabs.tab import Tab
from ui.desktop.agents.text_box import Disclosure
from ui.desktop.agents.words import ANSWER_TONES
from ui.desktop.editors.name_fields import NameBox, ProjectField
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Kind,
    Label,
    LiveColumn,
    Notice,
    Sheet,
    Text,
    Tone,
    in_a_row,
    side_by_side,
    stacked,
    tell,
)
from ui.desktop.wording import Tag

_PURPOSE = tr("Ask as this agent would. It is not told, and your question is not kept.")
_MEANINGS = {
    Answer.CONFIRMED: tr("It gets an answer that it may rely on."),
    Answer.UNCERTAIN: tr("It gets something, and is told not to present that as settled."),
    Answer.CONFLICT: tr("Your memories disagree. It gets each side, and is told not to pick one."),
    Answer.NOT_FOUND: tr("Nothing that it may read answers this, and it is told not to guess."),
}


class PreviewTab(Tab):
    """The answer follows the vault, so the effect of a change shows at once."""

    def __init__(self, session: Session, agent: AgentView) -> None:
        super().__init__(session, agent)
        self._names = LatestOnly(session.jobs, self)
        self._asked: Question | None = None
        self.question = QLineEdit(placeholderText=tr("Type a question"))
        self.question.setAccessibleName(tr("Question"))
        self.ask_button = Button(tr("Ask"), Kind.PRIMARY, on_click=self._ask)
        self.project = ProjectField(tr("In any project"))
        self.project.setAccessibleName(tr("Project, if any"))
        self.person = NameBox(tr("About anyone"))
        self.person.setAccessibleName(tr("Person, if any"))
        self.outcome = Notice()
        self._given_heading, self._near_heading = Label("", Text.SECTION), Label("", Text.SECTION)
        self.given, self.near = LiveColumn[Mention](self._line), LiveColumn[Mention](self._line)
        self.reply = Disclosure(
            tr("The exact reply"), tr("Show the exact reply"), tr("Hide the exact reply")
        )
        self.brief = AgentsBrief(session, agent.id, self.project.name)
        form = stacked(
            Label(_PURPOSE, Text.MUTED),
            in_a_row(self.question, self.ask_button),
            side_by_side(self.project, self.person),
            spacing=8,
        )
        self.column.addWidget(
            Sheet(
                tr("See what it sees"),
                *(form, self.failure, self.outcome),
                stacked(self._given_heading, self.given, spacing=6),
                stacked(self._near_heading, self.near, spacing=6),
                self.reply,
                self.brief,
                spacing=14,
            )
        )
        for field in (self.question, self.project.line, self.person.line):
            field.returnPressed.connect(self._ask)
        self.project.currentTextChanged.connect(self.brief.reload)
        self.question.textChanged.connect(self._follow_question)
        self._follow_question()

    def reload(self) -> None:
        vault = self.session.vault
        self._names.run(lambda _: directory(vault), self._offer, lambda _: None)
        self.brief.reload()
        self._answer()

    def stop_reading(self) -> None:
        super().stop_reading()
        self._names.discard()

    def show_failure(self, message: str) -> None:
        super().show_failure(message)
        self._show(Insight(None, None))

    def _offer(self, found: Directory) -> None:
        self.project.offer(found.entities)
        self.person.set_names(one.name for one in found.entities if one.kind is EntityKind.PERSON)

    def _follow_question(self) -> None:
        typed = bool(self.question.text().strip())
        self.ask_button.setEnabled(typed)
        if not typed:
            self._asked = None
            super().stop_reading()
            self._show(Insight(None, None))

    def _ask(self) -> None:
        if text := self.question.text().strip():
            self._asked = Question(text, self.project.name() or None, self.person.name() or None)
            self._answer()

    def _answer(self) -> None:
        vault, agent_id = self.session.vault, self.agent.id
        if question := self._asked:
            self.read(lambda: see_as(vault, agent_id, question), self._show)

    def _show(self, seen: Insight) -> None:
        if outcome := seen.outcome:
            tone = ANSWER_TONES.get(outcome, Tone.NEUTRAL)
            self.outcome.say(ANSWER_WORDS[outcome], _MEANINGS[outcome], tone)
        else:
            heading = tr("It gets no answer, only this message") if seen.error else ""
            self.outcome.say(heading, seen.error or "", Tone.DANGER)
        given, near = _mentions(seen.returned, Tone.ACCENT), _mentions(seen.near, Tone.NEUTRAL)
        tell(
            self._given_heading,
            tr("It is given {memories}", memories=memories(len(given))) if given else "",
        )
        tell(self._near_heading, tr("These come near, but it is not given them") if near else "")
        self.given.show_items(given)
        self.near.show_items(near)
        exact = json.dumps(seen.reply, ensure_ascii=False, indent=2) if seen.reply else ""
        if exact != self.reply.box.toPlainText():
            self.reply.box.show_text(exact)
        self.reply.setVisible(bool(exact))

    def _line(self, mention: Mention) -> QWidget:
        return memory_line(self.session, mention)


def _mentions(found: Sequence[Explained], tone: Tone) -> list[Mention]:
    return [
        Mention.of(one.memory)._replace(tag=Tag(translated(one.kind), tone), note=one.why)
        for one in found
    ]
