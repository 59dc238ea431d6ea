"""The folders in which work on a project is done."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.agents.folders import set_folders
from app.beliefs.directory import EntityView
from app.translation import tr
from ui.desktop.editors.form import NOTHING_CHANGED, Form, in_title, opened
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Card, Kind, Label, Text, choose_folder, clear_layout


class FoldersForm(Form):
    def __init__(self, parent: QWidget, session: Session, project: EntityView) -> None:
        super().__init__(parent, session, tr("Folders of {name}", name=in_title(project.name)))
        self._project = project
        self.folders = [Path(folder) for folder in project.folders]
        self._rows = QVBoxLayout()
        self._rows.setSpacing(6)
        self.add_folder_button = Button(
            tr("Add a folder…"), Kind.LINK, icon="add", on_click=self._ask
        )
        effect = tr(
            "An agent that works in one of these folders, or below it, uses this project unless it "
            "names another. It still reads only what you have given it."
        )
        self.body.addWidget(Label(effect))
        self.body.addLayout(self._rows)
        self.body.addWidget(self.add_folder_button)
        self.save_button = self.add_save_button(tr("Save"), self._save)
        self._show_folders()

    def _ask(self) -> None:
        choose_folder(self, tr("Choose a folder"), self._add)

    def _add(self, folder: Path) -> None:
        if folder not in self.folders:
            self.folders.append(folder)
            self._show_folders()
        self.save_button.setFocus()

    def _remove(self, folder: Path) -> None:
        self.folders.remove(folder)
        self._show_folders()

    def _show_folders(self) -> None:
        self.add_folder_button.setFocus()
        self.show_error("")
        clear_layout(self._rows)
        for folder in self.folders:
            remove = Button(tr("Remove"), Kind.LINK, on_click=partial(self._remove, folder))
            remove.setAccessibleName(tr("Remove {folder}", folder=folder))
            row = QHBoxLayout()
            row.addWidget(Label(str(folder)), 1)
            row.addWidget(remove)
            card = Card()
            card.body.addLayout(row)
            self._rows.addWidget(card)
        if not self.folders:
            self._rows.addWidget(Card(Label(tr("No folder yet"), Text.KEY)))

    def _save(self) -> None:
        vault, project, folders = self.session.vault, self._project, tuple(self.folders)
        self.commit(
            lambda _: set_folders(vault, project.id, folders),
            lambda done: tr("Saved the folders.") if done.undo_step else NOTHING_CHANGED,
        )


def open_folders(parent: QWidget, session: Session, project: EntityView) -> FoldersForm:
    return opened(FoldersForm(parent, session, project))
