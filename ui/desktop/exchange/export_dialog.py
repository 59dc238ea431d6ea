"""Exporting everything, after a warning that the file is not encrypted."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.exchange.export import export_vault
from app.wording import memories
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, Notice, choose_file_to_save


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Export everything", width=520)
        self._session = session
        self.body.addWidget(
            Label(
                "Every memory, person and project goes into one JSON file, with its history and "
                "where it came from. Memlens can import that file again without loss."
            )
        )
        self.body.addWidget(
            Notice(
                "The file is plain text, not encrypted",
                "Anyone who has it can read it all, sensitive memories included. "
                "What you forget later stays in that file.",
            )
        )
        self.add_button("Cancel", self.reject)
        self.add_button("Export…", self._choose_file, Kind.PRIMARY, default=True).setFocus()

    def export_to(self, path: Path) -> None:
        session = self._session

        def exported(number: int) -> None:
            self.accept()
            session.report_change(f"Exported {memories(number)} to {path.name}, as plain text.")

        self.run_job(
            session.jobs,
            "Exporting…",
            lambda progress: export_vault(session.vault, path, progress),
            exported,
        )

    def _choose_file(self) -> None:
        name = f"memlens-export-{self._session.vault.clock().astimezone():%Y-%m-%d}.json"
        choose_file_to_save(self, "Export to", name, self.export_to, "Memlens export (*.json)")


def start_export(parent: QWidget, session: Session) -> ExportDialog:
    dialog = ExportDialog(parent, session)
    dialog.open()
    return dialog
