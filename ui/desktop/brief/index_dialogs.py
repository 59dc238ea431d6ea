"""Starting to write a brief to a plain file, after a warning, and stopping again."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from app.briefs.brief import DEFAULT_BUDGET
from app.briefs.files import PLAIN_TEXT_WARNING, start_writing, stop_writing
from app.briefs.files.managing import FileView, suggested_places
from app.briefs.files.telling import FILE_NAME
from app.translation import tr
from ui.desktop.brief.tab import BUDGETS
from ui.desktop.jobs import Lane
from ui.desktop.session import Session
from ui.desktop.widgets import (
    Button,
    Dialog,
    Kind,
    Label,
    Notice,
    Text,
    choose_folder,
    in_a_row,
    labelled,
)

_HOW_IT_IS_KEPT = tr(
    "Memlens rewrites the file whenever the project’s memories change. What you or an agent edit "
    "in it stays there, and comes to the inbox for your decision."
)
_IF_REMOVED = tr(
    "Lines written by hand stay. If there are none, the file is deleted. Your memories are not "
    "affected."
)
_IF_LEFT = tr("The file stays as it is now. What you retire or forget later will still be in it.")


class StartDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, project_id: str, written: Collection[Path] = ()
    ) -> None:
        super().__init__(parent, tr("Keep the brief in a file"), width=540)
        self._session, self._project_id, self._written = session, project_id, written
        self.place = QLineEdit(placeholderText=tr("A folder, or a file in it"), maxLength=4_096)
        self.place.setAccessibleName(tr("Where"))
        self.budget = QComboBox()
        for tokens, name in BUDGETS.items():
            self.budget.addItem(
                tr("{length}: {tokens:,} tokens", length=name, tokens=tokens), tokens
            )
        self.budget.setCurrentIndex(self.budget.findData(DEFAULT_BUDGET))
        place_row = in_a_row(self.place, Button(tr("Choose a folder…"), on_click=self._choose))
        self.body.addWidget(Label(_HOW_IT_IS_KEPT))
        self.body.addWidget(Notice(tr("It is not encrypted"), PLAIN_TEXT_WARNING))
        self.body.addWidget(labelled(tr("Where"), place_row))
        self.body.addWidget(Label(tr("A file that exists keeps all that is in it."), Text.MUTED))
        self.body.addWidget(labelled(tr("Length, at most"), self.budget))
        self.add_button(tr("Cancel"), self.reject)
        self.add_button(tr("Write the file"), self._write, Kind.PRIMARY, default=True)
        self.place.setFocus()
        session.jobs.run(
            lambda _: suggested_places(session.vault, project_id),
            self._suggest,
            lambda error: self.show_error(str(error)),
            owner=self,
            lane=Lane.READ,
        )

    def _suggest(self, places: list[Path]) -> None:
        free = [place for place in places if place not in self._written]
        if free and not self.place.text():
            self.place.setText(str(free[0]))

    def _choose(self) -> None:
        choose_folder(self, tr("Folder for the file"), self._take_folder)

    def _take_folder(self, folder: Path) -> None:
        self.place.setText(str(folder / FILE_NAME))

    def _write(self) -> None:
        session, project_id = self._session, self._project_id
        typed, budget = self.place.text().strip(), self.budget.currentData()
        if not (typed.startswith("~") or Path(typed).is_absolute()):
            self.show_error(tr("Choose a folder, or type its whole path."))
            self.place.setFocus()
            return

        def written(path: Path) -> None:
            self.accept()
            session.report_change(
                tr("Wrote {name}, as plain text. Memlens keeps it up to date.", name=path.name)
            )

        self.run_job(
            session.jobs,
            tr("Writing…"),
            lambda _: start_writing(session.vault, project_id, Path(typed), budget),
            written,
            cancellable=False,
        )


class StopDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, file: FileView) -> None:
        stopped = file.stopped_at is not None
        title = tr("Remove what Memlens wrote?") if stopped else tr("Stop writing this file?")
        super().__init__(parent, title, width=500)
        self._session, self._file = session, file
        self.remove = QCheckBox(tr("Take out what Memlens wrote"))
        self.remove.setChecked(True)
        self.effect = Label("", Text.KEY)
        self.body.addWidget(Label(str(file.path), selectable=True))
        self.body.addWidget(self.remove)
        self.body.addWidget(self.effect)
        self.remove.setVisible(not stopped)
        self.remove.toggled.connect(self._explain)
        self._explain()
        self.add_button(tr("Cancel"), self.reject, default=True).setFocus()
        self.add_button(tr("Remove") if stopped else tr("Stop writing"), self._stop, Kind.PRIMARY)

    def _explain(self) -> None:
        self.effect.setText(_IF_REMOVED if self.remove.isChecked() else _IF_LEFT)

    def _stop(self) -> None:
        session, file, remove = self._session, self._file, self.remove.isChecked()

        def stopped(_: None) -> None:
            self.accept()
            session.report_change(tr("Memlens no longer writes {name}.", name=file.path.name))

        self.run_job(
            session.jobs,
            tr("Stopping…"),
            lambda _: stop_writing(session.vault, file.id, remove=remove),
            stopped,
            cancellable=False,
        )
