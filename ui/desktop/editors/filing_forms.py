"""Filing many memories at once, and correcting what names are. Each says first what will follow."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from app.beliefs.change import Done
from app.beliefs.directory import EntityView
from app.beliefs.misnamed import change_kind, dismiss_names
from app.beliefs.refiling import Filing, Keep, file_under
from app.errors import MemlensError
from app.review.gate import GateRefusedError, SecretRefusedError
from app.translation import tr, trn
from app.vocabulary import EntityKind
from app.wording import listed_in_part, memories
from ui.desktop.editors.fields import Choice
from ui.desktop.editors.form import Form, in_title, opened
from ui.desktop.editors.name_fields import EntityField, ProjectField
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Notice, Text, Tone, labelled
from ui.desktop.wording import ENTITY_KINDS

# Takes the progress, and `keep_sensitive` and `dry_run` by name.
UseCase = Callable[..., Done]

_NAMES_SHOWN = 4


class _PreviewedForm(Form):
    """It can be saved only once the owner has been shown what the present choice does."""

    def __init__(self, parent: QWidget, session: Session, title: str) -> None:
        super().__init__(parent, session, title, width=520)
        self._previews = LatestOnly(session.jobs, self)
        self._shown: tuple[UseCase, str] | None = None
        self.outcome = Notice(icon="help")
        self.keep_sensitive = QCheckBox(tr("Do it all the same, and mark those as sensitive"))

    def complete(self, verb: str) -> None:
        self.body.addWidget(self.outcome)
        self.body.addWidget(self.keep_sensitive)
        self.keep_sensitive.hide()
        self.keep_sensitive.toggled.connect(self.preview)
        self.save_button = self.add_save_button(verb, self._save)
        self.preview()

    def plan(self) -> tuple[UseCase, str] | None:
        """The work, and what is said after it. None while nothing is chosen."""
        raise NotImplementedError

    def preview(self) -> None:
        self._shown = None
        self._previews.discard()
        self.save_button.setEnabled(False)
        if plan := self.plan():
            work = partial(plan[0], keep_sensitive=self.keep_sensitive.isChecked())
            show = partial(self._show, work, plan[1])
            self._previews.run(partial(work, dry_run=True), show, self._refuse)
        else:
            self.outcome.say("")

    def _show(self, work: UseCase, news: str, done: Done) -> None:
        self._shown = work, news
        count = len(done.memory_ids)
        some = trn("{count} memory will change", "{count} memories will change", count)
        heading = some if count else tr("No memory will change")
        self.outcome.say(heading, done.notice or "", Tone.WARNING if done.notice else Tone.NEUTRAL)
        self.save_button.setEnabled(bool(count or done.entity_ids))

    def _refuse(self, error: MemlensError) -> None:
        self.outcome.say(tr("That cannot be done"), str(error), Tone.DANGER)
        if isinstance(error, GateRefusedError) and not isinstance(error, SecretRefusedError):
            self.keep_sensitive.show()

    def _save(self) -> None:
        if self._shown:
            work, news = self._shown
            self.commit(work, lambda _: news, cancellable=True)


class FileUnderForm(_PreviewedForm):
    def __init__(self, parent: QWidget, session: Session, ids: Sequence[str]) -> None:
        super().__init__(parent, session, tr("File {memories} under…", memories=memories(len(ids))))
        self._ids = ids
        self.subject = EntityField(tr("About"), tr("Leave as it is"), None)
        self.nobody = QCheckBox(tr("No one in particular"))
        self.project = ProjectField(tr("Leave as it is"))
        self.no_project = QCheckBox(tr("No project: personal"))
        self.body.addWidget(labelled(tr("About"), self.subject))
        self.body.addWidget(self.nobody)
        self.body.addWidget(labelled(tr("Project"), self.project))
        self.body.addWidget(self.no_project)
        self.body.addWidget(
            Label(tr("A memory’s project decides which agents may read it."), Text.MUTED)
        )
        self.complete(tr("File"))
        for box, field in ((self.nobody, self.subject), (self.no_project, self.project)):
            box.toggled.connect(field.setDisabled)
            box.toggled.connect(self.preview)
        self.subject.changed.connect(self.preview)
        self.project.name_changed.connect(self.preview)
        self.subject.setFocus()
        self.load_entities(self._offer)

    def plan(self) -> tuple[UseCase, str] | None:
        filing = Filing(
            None if self.nobody.isChecked() else self.subject.ref() or Keep.AS_IT_IS,
            None if self.no_project.isChecked() else self.project.name() or Keep.AS_IT_IS,
        )
        work = partial(file_under, self.session.vault, self._ids, filing)
        return (
            None
            if filing == Filing()
            else (work, tr("Filed {memories}.", memories=memories(len(self._ids))))
        )

    def _offer(self, entities: Sequence[EntityView]) -> None:
        self.project.offer(entities)
        self.subject.offer(entities)


class ChangeKindForm(_PreviewedForm):
    def __init__(self, parent: QWidget, session: Session, entities: Sequence[EntityView]) -> None:
        super().__init__(
            parent,
            session,
            trn(
                "Change the kind of {count} name", "Change the kind of {count} names", len(entities)
            ),
        )
        self._entities = entities
        kinds = {kind: text for kind, text in ENTITY_KINDS.items() if kind is not entities[0].kind}
        self.kind = Choice[EntityKind](kinds, next(iter(kinds)))
        self.body.addWidget(Label(_named(entities)))
        self.body.addWidget(labelled(tr("Change to"), self.kind))
        self.complete(tr("Change"))
        self.kind.currentIndexChanged.connect(self.preview)
        self.kind.setFocus()

    def plan(self) -> tuple[UseCase, str]:
        ids = [one.id for one in self._entities]
        work = partial(change_kind, self.session.vault, ids, self.kind.chosen())
        return work, trn(
            "Changed the kind of {count} name.", "Changed the kind of {count} names.", len(ids)
        )


class NotANameForm(_PreviewedForm):
    def __init__(self, parent: QWidget, session: Session, entities: Sequence[EntityView]) -> None:
        super().__init__(
            parent,
            session,
            trn("Take {count} name off the list", "Take {count} names off the list", len(entities)),
        )
        self._entities = entities
        self.body.addWidget(Label(_named(entities)))
        stay = tr("The memories stay, unfiled. Later imports will not propose the same name again.")
        self.body.addWidget(Label(stay, Text.MUTED))
        self.complete(trn("Not a name", "Not names", len(entities)))

    def plan(self) -> tuple[UseCase, str]:
        work = partial(dismiss_names, self.session.vault, [one.id for one in self._entities])
        return work, trn(
            "Took {count} name off the list. The memories stay.",
            "Took {count} names off the list. The memories stay.",
            len(self._entities),
        )


def _named(entities: Sequence[EntityView]) -> str:
    return listed_in_part([in_title(one.name) for one in entities], _NAMES_SHOWN)


def open_file_under(parent: QWidget, session: Session, ids: Sequence[str]) -> FileUnderForm:
    return opened(FileUnderForm(parent, session, ids))


def open_change_kind(
    parent: QWidget, session: Session, entities: Sequence[EntityView]
) -> ChangeKindForm:
    return opened(ChangeKindForm(parent, session, entities))


def open_not_a_name(
    parent: QWidget, session: Session, entities: Sequence[EntityView]
) -> NotANameForm:
    return opened(NotANameForm(parent, session, entities))
