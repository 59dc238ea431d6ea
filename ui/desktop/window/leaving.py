"""What the owner is told on closing the window while agents use the vault."""

from collections.abc import Callable

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QWidget

from app.translation import tr
from app.wording import counted
from ui.desktop.widgets import Dialog, Kind, Label

STILL_IN_TRAY = tr("Memlens stays in the tray, so that your agents can use it. Quit it from there.")
LOCKED_IN_TRAY = tr("Your vault is locked. Open Memlens and unlock it, so that agents can recall.")


def closed_by_hand(event: QCloseEvent) -> bool:
    """Not by Quit, by a signal or by logging out, none of which may be held up."""
    application = QApplication.instance()
    logging_out = isinstance(application, QApplication) and application.isSavingSession()
    return event.spontaneous() and not logging_out


def ask_before_quitting(window: QWidget, agents: int, quit_: Callable[[], object]) -> Dialog:
    dialog = Dialog(window, tr("Quit Memlens?"), width=480)
    dialog.body.addWidget(
        Label(
            tr(
                "{agents_are} connected. While Memlens is closed, agents cannot recall anything. "
                "What they propose is queued, and reaches your inbox when you next unlock.",
                agents_are=counted(agents, "agent is", "agents are"),
            )
        )
    )

    def minimise() -> None:
        dialog.reject()
        window.showMinimized()

    dialog.add_button(tr("Cancel"), dialog.reject)
    dialog.add_button(tr("Minimise instead"), minimise)
    dialog.add_button(tr("Quit"), dialog.accept, Kind.PRIMARY, default=True).setFocus()
    dialog.accepted.connect(quit_)
    dialog.open()
    return dialog
