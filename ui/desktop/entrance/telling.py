"""Says how the work on a closed vault went, whether or not the vault opened again."""

from PySide6.QtWidgets import QWidget

from app.doctor.lost_writes import has_lost_writes
from app.forgetting.withholding import withholds
from app.translation import tr
from ui.desktop.backups.closed_work import Outcome, OutcomeDialog
from ui.desktop.doctor import open_doctor
from ui.desktop.entrance.new_keys import NewKeysDialog
from ui.desktop.entrance.page import Page
from ui.desktop.session import Session


def tell_inside(window: QWidget, session: Session, outcome: Outcome | None) -> None:
    """With no outcome, there may still be damage to tell of."""
    if outcome and outcome.recovery_key:
        NewKeysDialog(window, session, outcome).open()
    elif outcome:
        OutcomeDialog(window, session, outcome).open()
    elif has_lost_writes(session.vault) or withholds(session.vault):
        open_doctor(window, session)


def tell_outside(page: Page, outcome: Outcome) -> None:
    lines = [*outcome.sentences, *outcome.warnings]
    if key := outcome.recovery_key:
        lines.append(tr("Keep your new recovery key, shown only now: {key}", key=key))
    page.news.say(outcome.heading, "\n".join(lines), outcome.tone)
