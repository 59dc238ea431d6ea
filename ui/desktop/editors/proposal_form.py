"""Saving a memory or a relation, whether it is new or corrected."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from app.beliefs.change import Done
from app.beliefs.editing import add_memory, edit_memory
from app.beliefs.views import MemoryView
from app.errors import MemlensError
from app.progress import Progress
from app.review.gate import GateRefusedError
from app.review.proposal import EntityRef, Proposal
from ui.desktop.editors.details import MoreFields, Qualities
from ui.desktop.editors.form import Form
from ui.desktop.editors.name_fields import ProjectField, with_known_kind
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Kind, stacked


class ProposalForm(Form):
    """What no field shows, such as triggers, passes through from `start` untouched."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        noun: str,
        start: Proposal,
        memory: MemoryView | None,
        *,
        approve: bool,
    ) -> None:
        verb = "Edit, then approve this" if approve else "Edit this" if memory else "Add a"
        super().__init__(parent, session, f"{verb} {noun}", width=620)
        self.start = start
        self._noun, self._memory, self._approve = noun, memory, approve
        self.project = ProjectField("None: it is personal", start.project or "")
        self.qualities = Qualities(start)
        self.more = MoreFields(start, adding=memory is None)
        self.more_button = Button("More", Kind.LINK)
        self.keep_button = self.add_button(
            "Keep it, marked sensitive", lambda: self._save(keep_sensitive=True)
        )
        self.keep_button.hide()
        action = "Save and approve" if approve else "Save" if memory else f"Add {noun}"
        self.save_button = self.add_save_button(action, self._save)

    def own_fields(self) -> Proposal:
        """`start`, with the fields that only this form has."""
        raise NotImplementedError

    def add_more(self, *groups: QWidget) -> None:
        folded = stacked(*groups)

        def unfold(wanted: bool) -> None:
            folded.setVisible(wanted)
            self.more_button.setText("Less" if wanted else "More…")

        self.body.addWidget(self.more_button)
        self.body.addWidget(folded)
        self.more_button.clicked.connect(lambda: unfold(folded.isHidden()))
        unfold(False)

    def proposal(self) -> Proposal:
        proposal = replace(self.own_fields(), project=self.project.name() or None)
        return self.more.written_into(self.qualities.written_into(proposal))

    def _save(self, *, keep_sensitive: bool = False) -> None:
        vault, memory, approve = self.session.vault, self._memory, self._approve
        start, typed = self.start, self.proposal()
        if memory and typed == start and not approve:
            self.accept()
            return

        def settled(ref: EntityRef | None) -> EntityRef | None:
            unchanged = ref in (start.subject, start.object)
            return ref if ref is None or unchanged else with_known_kind(vault, ref)

        def work(_: Progress) -> Done:
            proposal = replace(typed, subject=settled(typed.subject), object=settled(typed.object))
            if memory is None:
                return add_memory(vault, proposal, keep_sensitive=keep_sensitive)
            return edit_memory(
                vault,
                memory.id,
                proposal,
                seen_revision=memory.revision,
                approve=approve,
                keep_sensitive=keep_sensitive,
            )

        self.commit(work, self._message, self._refused)

    def _message(self, done: Done) -> str:
        if done.notice or done.undo_step is None:
            return done.notice or "Nothing was changed."
        verb = "Approved" if self._approve else "Saved" if self._memory else "Added"
        return f"{verb} the {self._noun}."

    def _refused(self, error: MemlensError) -> None:
        self.keep_button.setVisible(isinstance(error, GateRefusedError))
