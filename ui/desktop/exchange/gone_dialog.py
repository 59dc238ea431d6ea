"""The memories that a linked source no longer has, to retire here too."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from app.beliefs.change import Done
from app.beliefs.lifecycle import retire
from app.beliefs.views import MemoryView, memory_views
from app.translation import tr
from app.wording import memories
from ui.desktop import wording
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, Row, RowList, Text

_ABOUT = tr(
    "They were removed there, but your agents still get them from Memlens. A retired memory is no "
    "longer used, and stays stored."
)
_IN_VIEW = 6.5


class GoneDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, ids: Sequence[str]) -> None:
        super().__init__(parent, tr("No longer in their source"), width=620)
        self._session = session
        self._ids: list[str] = []
        self.list = RowList(tr("Memories to retire"), checkable=True)
        self.list.show_rows(min(len(ids), _IN_VIEW))
        self.body.addWidget(Label(_ABOUT, Text.KEY))
        self.body.addWidget(self.list)
        self.add_button(tr("Cancel"), self.reject)
        self.retire_button = self.add_button(tr("Retire"), self._retire, Kind.PRIMARY, default=True)
        self.list.ticks_changed.connect(self._count)
        self.run_job(
            session.jobs,
            tr("Reading…"),
            lambda _: memory_views(session.vault, ids),
            self._show,
            lane=Lane.READ,
        )
        self._count()

    def _show(self, found: Sequence[MemoryView]) -> None:
        today = wording.today_in(self._session.vault)
        self._ids = [one.id for one in found]
        rows = [Row(one.statement, wording.origin_line(one, today)) for one in found]
        self.list.set_rows(rows, range(len(rows)))
        self._count()

    def _count(self) -> None:
        ticked = len(self.list.ticked)
        self.retire_button.setText(
            tr("Retire {memories}", memories=memories(ticked)) if ticked else tr("Retire")
        )
        self.retire_button.setEnabled(ticked > 0)

    def _retire(self) -> None:
        session, ids = self._session, [self._ids[at] for at in sorted(self.list.ticked)]

        def report(done: Done) -> None:
            self.accept()
            session.report_change(
                tr("Retired {memories}.", memories=memories(len(done.memory_ids))), done.undo_step
            )

        self.run_job(session.jobs, tr("Retiring…"), partial(retire, session.vault, ids), report)


def open_gone(parent: QWidget, session: Session, ids: Sequence[str]) -> GoneDialog:
    dialog = GoneDialog(parent, session, ids)
    dialog.open()
    return dialog
