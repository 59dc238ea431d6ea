"""Saving a memory or a relation, whether it is new, corrected or takes the place of another."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.agents.sharing_question import SharingQuestion, sharing_question
from app.beliefs.change import Done
from app.beliefs.drafting import with_known_kinds
from app.beliefs.editing import add_memory, edit_memory
from app.beliefs.views import MemoryView, memory_views
from app.errors import MemlensError
from app.progress import Progress
from app.review.gate import GateRefusedError
from app.review.proposal import Proposal
from app.translation import tr
from app.vocabulary import Flag, Status
from ui.desktop.editors.details import MoreFields, Qualities
from ui.desktop.editors.fields import PastDay
from ui.desktop.editors.form import NOTHING_CHANGED, Form
from ui.desktop.editors.name_fields import ProjectField
from ui.desktop.editors.proposal_words import Errands
from ui.desktop.editors.sharing_form import open_sharing
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Card, DateField, Kind, Label, Text, labelled, stacked
from ui.desktop.wording import sentences, shortened, today_in

_STAYS_OPEN = tr(
    "If it still disagrees with another memory, both stay, and agents are told of both."
)
_EDITING = tr(
    "Editing corrects a mistake. If it was true and things have changed, use “Replace…”, which "
    "keeps what held until then."
)
_REPLACING = tr(
    "Replacing says that things have changed. This one stays on record for the time in which it "
    "was true, and agents get the new one. To correct a mistake, use “Edit”."
)
_LONGEST_SHOWN = 300
_LONGEST_ATTRIBUTE = 30


class ProposalForm(Form):
    """What no field shows passes through from `start` untouched."""

    # What was begun as a correction is to take the memory's place.
    replacement_wanted = Signal()

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        errands: Errands,
        start: Proposal,
        memory: MemoryView | None,
        *,
        approve: bool,
        replacing: MemoryView | None = None,
    ) -> None:
        if replacing:
            errand = errands.replace
        else:
            errand = errands.approve if approve else errands.edit if memory else errands.add
        super().__init__(parent, session, errand.title, width=620)
        today = today_in(session.vault)
        self.start = start
        self._errand, self._memory, self._approve = errand, memory, approve
        self._window, self._replacing = parent, replacing
        # Both are found out by the job that saves.
        self._question: SharingQuestion | None = None
        self._is_kept = False
        if approve and memory and {Flag.CONFLICT, Flag.CLASH}.intersection(memory.flags):
            self.body.addWidget(Label(_STAYS_OPEN, Text.KEY))
        if memory and memory.status is Status.CURRENT:
            instead = Button(
                tr("Replace it instead…"),
                Kind.LINK,
                icon="replace",
                on_click=self.replacement_wanted.emit,
            )
            self.body.addWidget(stacked(Label(_EDITING, Text.KEY), instead, spacing=2))
        self.true_from: DateField | None = None
        if replacing:
            self.true_from = PastDay(today)
            self.body.addWidget(Card(Label(shortened(replacing.statement, _LONGEST_SHOWN))))
            self.body.addWidget(Label(_REPLACING, Text.KEY))
        self.say_what_stays(memory or replacing)
        self.project = ProjectField(tr("None: it is personal"), start.project or "")
        self.qualities = Qualities(start, today)
        changing = replacing and start.attribute and shortened(start.attribute, _LONGEST_ATTRIBUTE)
        value_name = tr("The new {attribute}", attribute=changing) if changing else tr("Value")
        self.more = MoreFields(start, today, adding=memory is None, value_name=value_name)
        if replacing and replacing.value:
            self.more.value.setPlaceholderText(tr("It was “{value}”", value=replacing.value))
        self.more.milestone.follow(session, self.project)
        self.more_button = Button("", Kind.LINK)
        self.keep_button = self.add_button(
            tr("Keep it, marked sensitive"), lambda: self._save(keep_sensitive=True)
        )
        self.keep_button.hide()
        self.save_button = self.add_save_button(errand.button, self._save)
        self.accepted.connect(self._ask_who_may_read)

    def own_fields(self) -> Proposal:
        """`start`, with the fields that only this form has."""
        raise NotImplementedError

    def objection(self) -> str | None:
        """Why it is not to be saved as it stands."""
        typed, old = self.proposal(), self._replacing
        if old and typed.statement.split() == old.statement.split():
            return tr("The new one says the same as the old one. Write what holds now.")
        if old and old.attribute and typed.attribute and not typed.value:
            self.more.value.setFocus()
            name = shortened(typed.attribute, _LONGEST_ATTRIBUTE)
            return tr(
                "Give the new {attribute}. If there is none, empty “Attribute”.", attribute=name
            )
        return None

    def add_what_changed(self) -> None:
        """In a replacement these cannot wait behind “More”."""
        if self.true_from:
            if self.start.attribute:
                self.body.addWidget(self.more.exact)
            self.body.addWidget(labelled(tr("True from (today or earlier)"), self.true_from))

    def add_more(self, *groups: QWidget) -> None:
        folded = stacked(*groups)

        def unfold(wanted: bool) -> None:
            folded.setVisible(wanted)
            self.more_button.setText(tr("Less") if wanted else tr("More…"))

        self.body.addWidget(self.more_button)
        self.body.addWidget(folded)
        self.more_button.clicked.connect(lambda: unfold(folded.isHidden()))
        # On a short screen they unfold below the dialog's edge.
        self.more_button.clicked.connect(lambda: self.bring_into_view(folded))
        unfold(False)

    def proposal(self) -> Proposal:
        proposal = replace(self.own_fields(), project=self.project.name() or None)
        if self.true_from:
            proposal = replace(proposal, valid_from=self.true_from.chosen())
        return self.more.written_into(self.qualities.written_into(proposal))

    def _save(self, *, keep_sensitive: bool = False) -> None:
        vault, memory, approve = self.session.vault, self._memory, self._approve
        start, typed = self.start, self.proposal()
        if memory and typed == start and not approve:
            self.accept()
            return
        if objection := self.objection():
            self.show_error(objection)
            self.bring_into_view(self.focusWidget() or self.title)
            return

        def store() -> Done:
            proposal = with_known_kinds(vault, typed, start)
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

        def work(_: Progress) -> Done:
            done = store()
            if done.undo_step is not None:
                self._look_at(done.memory_ids[0])
            return done

        self.commit(work, self._message, self._refused)

    def _look_at(self, saved_id: str) -> None:
        """Runs in the job, and so touches no widget."""
        vault, before = self.session.vault, self._memory
        for saved in memory_views(vault, [saved_id]):
            current = saved.status is Status.CURRENT
            self._is_kept = before is not None or (current and saved.revision == 1)
            if current and (self._approve or not (before and before.sensitive)):
                self._question = sharing_question(vault, [saved_id])

    def _message(self, done: Done) -> str:
        if not self._is_kept and (done.notice or done.undo_step is None):
            return done.notice or NOTHING_CHANGED
        return sentences(self._errand.done, done.notice)

    def _ask_who_may_read(self) -> None:
        if self._question:
            open_sharing(self._window, self.session, self._question)

    def _refused(self, error: MemlensError) -> None:
        self.keep_button.setVisible(isinstance(error, GateRefusedError))
        self.bring_into_view(self.focusWidget() or self.title)
