"""What the owner is told on closing the window while agents use the vault."""

from collections.abc import Callable

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QWidget

from app.wording import counted
from ui.desktop.widgets import Dialog, Kind, Label

STILL_IN_TRAY = "Memlens stays in the tray, so that your agents can use it. Quit it from there."
LOCKED_IN_TRAY = "Your vault is locked. Open Memlens and unlock it, so that agents can recall."


def closed_by_hand(event: QCloseEvent) -> bool:
    """Not by Quit, by a signal or by logging out, none of which may be held up."""
    application = QApplication.instance()
    logging_out = isinstance(application, QApplication) and application.isSavingSession()
    return event.spontaneous() and not logging_out


def ask_before_quitting(window: QWidget, agents: int, quit_: Callable[[], object]) -> Dialog:
    dialog = Dialog(window, "Quit Memlens?", width=480)
    dialog.body.addWidget(
        Label(
            f"{counted(agents, 'agent is', 'agents are')} connected. While Memlens is closed, "
            "agents cannot recall anything. What they propose is queued, and reaches your inbox "
            "when you next unlock."
        )
    )

    def minimise() -> None:
        dialog.reject()
        window.showMinimized()

    dialog.add_button("Cancel", dialog.reject)
    dialog.add_button("Minimise instead", minimise)
    dialog.add_button("Quit", dialog.accept, Kind.PRIMARY, default=True).setFocus()
    dialog.accepted.connect(quit_)
    dialog.open()
    return dialog
