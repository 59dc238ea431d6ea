"""Choosing which agents may read a sensitive memory, as it is approved or at any time after."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from PySide6.QtWidgets import QCheckBox, QWidget

from app.agents.sharing import Sharing, share_memories, sharing_of
from app.beliefs.change import Done
from app.beliefs.editing import edit_memory
from app.beliefs.views import MemoryView, memory_views
from app.progress import Progress
from app.translation import tr
from app.vault import Vault
from app.vocabulary import Action, Flag
from app.wording import counted, listed_in_part
from ui.desktop.editors.form import Form
from ui.desktop.session import Session
from ui.desktop.widgets import Card, Divider, Label, Text, no_mnemonic, stacked
from ui.desktop.wording import shortened

# Given the ids of the agents that were ticked.
Approve = Callable[[Progress, Collection[str]], Done]

_STATEMENTS_SHOWN = 3
_LONGEST_STATEMENT = 200
_LONGEST_NAME = 50
_NOTE_INDENT = 27


@dataclass(frozen=True, slots=True)
class SharingQuestion:
    memories: tuple[MemoryView, ...]
    agents: tuple[Sharing, ...]


def is_sensitive(memory: MemoryView) -> bool:
    """Or will be, once it is approved."""
    return memory.sensitive or Flag.SECRET in memory.flags


def sharing_question(
    vault: Vault, ids: Sequence[str], progress: Progress | None = None
) -> SharingQuestion | None:
    """None when there is no agent to ask about, or none of these is sensitive."""
    if not sharing_of(vault, []):
        return None
    batches = (progress or Progress()).batches(tr("Looking for sensitive ones"), ids)
    found = tuple(one for part in batches for one in memory_views(vault, part) if is_sensitive(one))
    if not found:
        return None
    return SharingQuestion(found, tuple(sharing_of(vault, [one.id for one in found])))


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
        what = "this" if count == 1 else tr("the {count:,} sensitive ones", count=count)
        super().__init__(parent, session, tr("Which agents may read {what}?", what=what), width=540)
        self._question, self._approve, self._approved = question, approve, approved
        self.boxes: dict[str, QCheckBox] = {}
        self.pin = QCheckBox(tr("Pin it") if count == 1 else tr("Pin them"))
        self.body.addWidget(self._statements())
        lead = tr("A sensitive memory is kept from agents unless you choose otherwise.")
        self.body.addWidget(
            Label(tr("{lead} You can change this later, beside the memory.", lead=lead))
        )
        self.body.addWidget(stacked(*map(self._choice, question.agents), spacing=4))
        pinning = stacked(
            Divider(), _with_note(self.pin, tr("A pinned memory, such as an allergy, never fades."))
        )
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
                Label(tr("and {others}", others=counted(more, "other")), Text.MUTED)
            )
        return card

    def _choice(self, agent: Sharing) -> QWidget:
        box = self.boxes[agent.agent_id] = QCheckBox()
        box.setText(no_mnemonic(shortened(agent.agent, _LONGEST_NAME)))
        box.setChecked(agent.in_scope and (agent.by_grant or self._was_shared(agent)))
        box.setEnabled(agent.in_scope and not agent.by_grant)
        if not agent.in_scope:
            return _with_note(
                box, tr("Cannot read it: you have not given it {scopes}.", scopes=self._scopes())
            )
        if agent.by_grant:
            return _with_note(box, tr("Can read it anyway: you have given it sensitive memories."))
        return box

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
        unpinned = [one.id for one in question.memories if self.pin.isChecked() and not one.pinned]
        readers = [one.agent for one in question.agents if self.boxes[one.agent_id].isChecked()]
        what = "it" if len(question.memories) == 1 else tr("the sensitive ones")
        told = tr(
            "{names} may read {what}.",
            names=listed_in_part(readers, 3) or tr("No agent"),
            what=what,
        )

        def work(progress: Progress) -> Done:
            # First, so that Undo takes back the approval.
            for memory in progress.over(tr("Pinning"), memory_views(vault, unpinned)):
                pinned = replace(memory.as_proposal(), pinned=True)
                edit_memory(vault, memory.id, pinned, seen_revision=memory.revision)
            if approve:
                return approve(progress, chosen)
            share_memories(vault, [memory.id for memory in question.memories], chosen)
            return Done(Action.SHARE, ())

        self.commit(
            work, lambda done: " ".join(filter(None, (self._approved(done), told, done.notice)))
        )


def _with_note(box: QCheckBox, note: str) -> QWidget:
    box.setAccessibleDescription(note)
    indented = stacked(Label(note, Text.MUTED))
    indented.setContentsMargins(_NOTE_INDENT, 0, 0, 0)
    return stacked(box, indented, spacing=0)


def open_sharing(
    parent: QWidget,
    session: Session,
    question: SharingQuestion,
    approve: Approve | None = None,
    approved: Callable[[Done], str] = lambda _: "",
) -> SharingForm:
    form = SharingForm(parent, session, question, approve, approved)
    form.open()
    return form
