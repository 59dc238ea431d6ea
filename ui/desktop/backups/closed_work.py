"""Work that needs the vault closed, and what is said of it afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from app.progress import Progress
from app.translation import tr
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, Notice, Tone
from ui.desktop.widgets.points import points

if TYPE_CHECKING:
    from ui.desktop.entrance import Entrance

OTHERS_LOCK = tr("Other Memlens windows are locked. This one opens again by itself.")


@dataclass(frozen=True, slots=True)
class Outcome:
    heading: str
    sentences: Sequence[str]
    tone: Tone = Tone.GOOD
    warnings: Sequence[str] = ()
    paused_agents: bool = False
    # When the work replaced them.
    new_passphrase: str = field(default="", repr=False)
    recovery_key: str = field(default="", repr=False)


@dataclass(frozen=True, slots=True, repr=False, kw_only=True)
class ClosedWork:
    """For `Session.closing_requested`. The entrance does it, then opens whatever vault is there."""

    title: str
    work: Callable[[Progress], Outcome]
    # The heading over the cause, when it fails or is cancelled.
    undone: str
    passphrase: str
    # The stage from which it can no longer be stopped, or "" if it never can.
    last_stage: str = ""

    def __call__(self, entrance: "Entrance") -> None:
        entrance.carry_out(self)


class OutcomeDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, outcome: Outcome) -> None:
        super().__init__(parent, outcome.heading, width=560)
        if outcome.tone is Tone.DANGER:
            self.body.addWidget(Notice(tr("The cause"), "\n".join(outcome.sentences), Tone.DANGER))
            self.body.addWidget(Label(tr("Your vault is open again.")))
        else:
            first, *rest = outcome.sentences
            self.body.addWidget(Label(first, selectable=True))
            self.body.addWidget(points(*rest))
        if outcome.warnings:
            self.body.addWidget(Notice(tr("Take care"), "\n".join(outcome.warnings)))

        def show_agents() -> None:
            self.accept()
            session.agents_requested.emit()

        if outcome.paused_agents:
            self.add_button(tr("Go to Agents"), show_agents)
        self.add_button(tr("Close"), self.accept, Kind.PRIMARY, default=True).setFocus()
        # It holds no text of the owner's.
        session.spare(self)
