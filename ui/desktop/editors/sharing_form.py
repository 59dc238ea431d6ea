"""Choosing which agents may read a sensitive memory, as it is approved or at any time after."""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QCheckBox, QWidget

from app.agents.sharing import Sharing, share_memories
from app.agents.sharing_question import SharingQuestion, pin_asked_about
from app.agents.sharing_question import is_sensitive as is_sensitive
from app.agents.sharing_question import sharing_question as sharing_question
from app.beliefs.change import Done
from app.progress import Progress
from app.translation import tr, trn
from app.vocabulary import Action
from app.wording import listed_in_part
from ui.desktop.editors.form import Form, opened
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Divider, Label, Option, Text, stacked
from ui.desktop.wording import sentences, shortened

# Given the ids of the agents that were ticked.
Approve = Callable[[Progress, Collection[str]], Done]

_STATEMENTS_SHOWN = 3
_LONGEST_STATEMENT = 200
_LONGEST_NAME = 50
_KEPT_FROM_AGENTS = tr(
    "A sensitive memory is kept from agents unless you choose otherwise. You can change this "
    "later, beside the memory."
)


class SharingForm(Form):
    """With `approve`, nothing is approved unless the question is answered."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        question: SharingQuestion,
        approve: Approve | None = None,
        approved: Callable[[Done], str] = lambda _: "",
    ) -> None:
        count = len(question.memories)
        title = trn(
            "Which agents may read this?",
            "Which agents may read the {count} sensitive ones?",
            count,
        )
        super().__init__(parent, session, title, width=540)
        self._question, self._approve, self._approved = question, approve, approved
        self.boxes: dict[str, QCheckBox] = {}
        pin = Option(
            trn("Pin it", "Pin them", count),
            tr("A pinned memory, such as an allergy, never fades."),
        )
        self.pin = pin.box
        self.body.addWidget(self._statements())
        self.body.addWidget(Label(_KEPT_FROM_AGENTS))
        self.body.addWidget(stacked(*map(self._choice, question.agents), spacing=4))
        pinning = stacked(Divider(), pin)
        self.body.addWidget(pinning)
        pinning.setVisible(not all(memory.pinned for memory in question.memories))
        self.save_button = self.add_save_button(
            tr("Approve") if approve else tr("Save"), self._save
        )
        next((box for box in self.boxes.values() if box.isEnabled()), self.save_button).setFocus()

    def _statements(self) -> Card:
        found = self._question.memories
        lines = [shortened(one.statement, _LONGEST_STATEMENT) for one in found[:_STATEMENTS_SHOWN]]
        card = Card(*map(Label, lines))
        if more := len(found) - len(lines):
            card.body.addWidget(
                Label(trn("and {count} other", "and {count} others", more), Text.MUTED)
            )
        return card

    def _choice(self, agent: Sharing) -> QWidget:
        option = Option(shortened(agent.agent, _LONGEST_NAME))
        box = self.boxes[agent.agent_id] = option.box
        box.setChecked(agent.in_scope and (agent.by_grant or self._was_shared(agent)))
        box.setEnabled(agent.in_scope and not agent.by_grant)
        if not agent.in_scope:
            option.explain(
                tr("Cannot read it: you have not given it {scopes}.", scopes=self._scopes())
            )
        elif agent.by_grant:
            option.explain(tr("Can read it anyway: you have given it sensitive memories."))
        return option

    def _was_shared(self, agent: Sharing) -> bool:
        """An approval starts afresh, whatever was chosen for one that was undone."""
        return agent.shared and not self._approve

    def _scopes(self) -> str:
        projects = (memory.project for memory in self._question.memories)
        names = (
            tr("the project {name}", name=one.name) if one else tr("personal memories")
            for one in projects
        )
        return listed_in_part(list(dict.fromkeys(names)), 2)

    def _is_chosen(self, agent: Sharing) -> bool:
        box = self.boxes[agent.agent_id]
        return box.isChecked() if box.isEnabled() else self._was_shared(agent)

    def _save(self) -> None:
        vault, question, approve = self.session.vault, self._question, self._approve
        chosen = [one.agent_id for one in question.agents if self._is_chosen(one)]
        pin = self.pin.isChecked()
        readers = [one.agent for one in question.agents if self.boxes[one.agent_id].isChecked()]
        told = _who_may_read(readers, len(question.memories))

        def work(progress: Progress) -> Done:
            if pin:
                # First, so that Undo takes back the approval.
                pin_asked_about(vault, question, progress)
            if approve:
                return approve(progress, chosen)
            share_memories(vault, [memory.id for memory in question.memories], chosen)
            return Done(Action.SHARE, ())

        self.commit(work, lambda done: sentences(self._approved(done), told, done.notice))


def _who_may_read(agents: list[str], count: int) -> str:
    if not agents:
        return trn("No agent may read it.", "No agent may read the sensitive ones.", count)
    names = listed_in_part(agents, 3)
    return trn(
        "{agents} may read it.", "{agents} may read the sensitive ones.", count, agents=names
    )


def open_sharing(
    parent: QWidget,
    session: Session,
    question: SharingQuestion,
    approve: Approve | None = None,
    approved: Callable[[Done], str] = lambda _: "",
) -> SharingForm:
    return opened(SharingForm(parent, session, question, approve, approved))
