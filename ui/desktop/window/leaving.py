"""What the owner is told on closing the window while agents use the vault."""

from collections.abc import Callable

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QWidget

from app.translation import tr, trn
from ui.desktop.widgets import Dialog, Kind, Label
from ui.desktop.wording import sentences

STILL_IN_TRAY = tr("Memlens stays in the tray, so that your agents can use it. Quit it from there.")
LOCKED_IN_TRAY = tr("Your vault is locked. Open Memlens and unlock it, so that agents can recall.")
_WHILE_CLOSED = tr(
    "While Memlens is closed, agents cannot recall anything. What they propose is queued, and "
    "reaches your inbox when you next unlock."
)


def closed_by_hand(event: QCloseEvent) -> bool:
    """Not by Quit, by a signal or by logging out, none of which may be held up."""
    application = QApplication.instance()
    logging_out = isinstance(application, QApplication) and application.isSavingSession()
    return event.spontaneous() and not logging_out


def ask_before_quitting(window: QWidget, agents: int, quit_: Callable[[], object]) -> Dialog:
    dialog = Dialog(window, tr("Quit Memlens?"), width=480)
    connected = trn("{count} agent is connected.", "{count} agents are connected.", agents)
    dialog.body.addWidget(Label(sentences(connected, _WHILE_CLOSED)))

    def minimise() -> None:
        dialog.reject()
        window.showMinimized()

    dialog.add_button(tr("Cancel"), dialog.reject)
    dialog.add_button(tr("Minimise instead"), minimise)
    dialog.add_button(tr("Quit"), dialog.accept, Kind.PRIMARY, default=True).setFocus()
    dialog.accepted.connect(quit_)
    dialog.open()
    return dialog
