"""Completing a milestone and closing a project, which first show what will end."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from app.beliefs import stages
from app.beliefs.change import Done
from app.beliefs.directory import EntityView
from app.beliefs.stages import Consequences, MilestoneView
from app.errors import MemlensError
from app.progress import Progress
from app.translation import tr, trn
from ui.desktop import wording
from ui.desktop.editors.form import Form, in_title, opened
from ui.desktop.editors.memory_rows import MemoryRows
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Kind, Label, Text

_WAY_BACK = tr("Agents no longer get what ends. Nothing is erased, and reopening brings it back.")
_WHAT_OUTLASTS = tr("Decisions, what happened, links and pinned memories outlast a project.")


@dataclass(frozen=True, slots=True)
class _Stage:
    title: str
    # The button, by how many memories end; the sentence, by how many stay.
    button: Callable[[int], str]
    staying: Callable[[int], str]
    done: str
    preview: Callable[[], Consequences]
    end: Callable[[Collection[str], Progress], Done]


class StageForm(Form):
    def __init__(self, parent: QWidget, session: Session, stage: _Stage) -> None:
        super().__init__(parent, session, stage.title, width=620)
        self._stage = stage
        self._reader = LatestOnly(session.jobs, self)
        self._found: Consequences | None = None
        self.lead = Label(tr("Looking for what will end…"))
        self.toggle_button = Button("", Kind.LINK, on_click=self._toggle_all)
        self.ending = MemoryRows(
            session, tr("Memories that will end"), self._show_failure, checkable=True
        )
        self.outcome = Label()
        top = QHBoxLayout()
        top.addWidget(self.lead, 1)
        top.addWidget(self.toggle_button)
        self.body.addLayout(top)
        for widget in (self.ending, self.outcome, Label(_WAY_BACK, Text.KEY)):
            self.body.addWidget(widget)
        self.save_button = self.add_save_button(stage.button(0), self._save)
        self.save_button.setEnabled(False)
        self.toggle_button.hide()
        self.ending.ticks_changed.connect(self._count)
        session.changed.connect(self._read)
        self.finished.connect(self._stop_reading)
        self._read()

    def _kept(self) -> set[str]:
        ids, ticked = self._found.ending_ids if self._found else (), self.ending.ticked
        return {id_ for position, id_ in enumerate(ids) if position not in ticked}

    def _read(self) -> None:
        preview = self._stage.preview
        self._reader.run(lambda _: preview(), self._show, self._show_failure)

    def _stop_reading(self) -> None:
        self.session.changed.disconnect(self._read)
        self._reader.discard()
        self.ending.stop_reading()

    def _show(self, found: Consequences) -> None:
        before, kept, ids = self._found, self._kept(), found.ending_ids
        self._found = found
        ticked = (n for n, id_ in enumerate(ids) if id_ not in kept)
        self.ending.show_memories(ids, 4.5 if self.cramped else 6.5, ticked)
        self.toggle_button.setVisible(len(ids) > 1)
        self.lead.setText(
            tr("These will end. Untick one to keep it.") if ids else tr("No memory ends with it.")
        )
        self.save_button.setEnabled(True)
        self._count()
        if not before:
            (self.ending if ids else self.save_button).setFocus()
            self.centre()

    def _show_failure(self, error: MemlensError) -> None:
        self.save_button.setEnabled(False)
        self.show_error(str(error))

    def _toggle_all(self) -> None:
        self.ending.set_ticked(() if self.ending.ticked else range(len(self.ending.rows)))

    def _count(self) -> None:
        if not (found := self._found):
            return
        stage, ending = self._stage, len(self.ending.ticked)
        staying = found.staying + len(found.ending_ids) - ending
        lines = [stage.staying(staying)]
        if found.checkpoints:
            lines.append(
                trn(
                    "{count} checkpoint of agents’ work on it will no longer be offered to them.",
                    "{count} checkpoints of agents’ work on it will no longer be offered to them.",
                    found.checkpoints,
                )
            )
        self.outcome.setText("\n".join(lines))
        self.toggle_button.setText(tr("Untick all") if ending else tr("Tick all"))
        self.save_button.setText(stage.button(ending))

    def _save(self) -> None:
        def message(done: Done) -> str:
            count = len(done.memory_ids)
            ended = trn("{count} memory ended with it.", "{count} memories ended with it.", count)
            return wording.sentences(self._stage.done, ended if count else None)

        self.commit(partial(self._stage.end, self._kept()), message, cancellable=True)


def open_complete(parent: QWidget, session: Session, milestone: MilestoneView) -> StageForm:
    name = in_title(milestone.name)

    def button(ending: int) -> str:
        some = trn("Complete and end {count} memory", "Complete and end {count} memories", ending)
        return some if ending else tr("Complete {name}", name=name)

    def staying(count: int) -> str:
        return trn(
            "{count} memory stays in the project.", "{count} memories stay in the project.", count
        )

    stage = _Stage(
        tr("Complete {name}?", name=name),
        button,
        staying,
        tr("Completed {name}.", name=name),
        partial(stages.preview_completion, session.vault, milestone.id),
        partial(stages.complete_milestone, session.vault, milestone.id),
    )
    return opened(StageForm(parent, session, stage))


def open_close_project(parent: QWidget, session: Session, project: EntityView) -> StageForm:
    name = in_title(project.name)

    def button(ending: int) -> str:
        some = trn("Close and end {count} memory", "Close and end {count} memories", ending)
        return some if ending else tr("Close {name}", name=name)

    def staying(count: int) -> str:
        stay = trn("{count} memory stays.", "{count} memories stay.", count)
        return wording.sentences(stay, _WHAT_OUTLASTS)

    stage = _Stage(
        tr("Close {name}?", name=name),
        button,
        staying,
        tr("Closed {name}.", name=name),
        partial(stages.preview_closing, session.vault, project.id),
        partial(stages.close_project, session.vault, project.id),
    )
    return opened(StageForm(parent, session, stage))


def reopen(session: Session, stage: MilestoneView | EntityView) -> None:
    """It asks nothing, as it only brings back what ended."""
    is_project = isinstance(stage, EntityView)
    use_case = stages.reopen_project if is_project else stages.reopen_milestone
    reopened = tr("Reopened {name}.", name=in_title(stage.name))

    def message(done: Done) -> str:
        count = len(done.memory_ids)
        back = trn("{count} memory came back.", "{count} memories came back.", count)
        return wording.sentences(reopened, back if count else None)

    session.change(partial(use_case, session.vault, stage.id), message)
