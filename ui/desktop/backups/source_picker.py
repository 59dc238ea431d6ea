"""Choosing a backup where there is no list to click in: one of the vault's own, or a file."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from app.backups.listing import OCCASION_WORDS, BackupView, list_backups
from app.backups.making import SAVED_SUFFIX
from app.translation import tr
from ui.desktop.backups import words
from ui.desktop.jobs import Jobs, LatestOnly
from ui.desktop.rules.parts import line
from ui.desktop.widgets import Button, choose_file_to_open
from ui.desktop.wording import dotted

SAVED_FILES = tr("Memlens backups (*{ending})", ending=SAVED_SUFFIX)


def choose_backup_file(parent: QWidget, on_chosen: Callable[[Path], object]) -> None:
    filters = ";;".join((SAVED_FILES, tr("All files (*)")))
    choose_file_to_open(parent, tr("Choose the backup"), on_chosen, filters)


class SourcePicker(QWidget):
    picked = Signal(object)

    def __init__(self, jobs: Jobs, vault_path: Path, today: date) -> None:
        super().__init__()
        self._today = today
        self._paths: list[Path] = []
        self.choice = QComboBox(placeholderText=tr("This vault keeps no backups"))
        self.choice.setEnabled(False)
        self.choice.setAccessibleName(tr("Backup"))
        self.choice.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        browse = Button(
            tr("From a file…"), on_click=lambda: choose_backup_file(self, self._add_file)
        )
        row = line(self.choice, browse)
        row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(row)
        self.choice.currentIndexChanged.connect(lambda at: self.picked.emit(self._paths[at]))
        LatestOnly(jobs, self).run(lambda _: list_backups(vault_path), self._offer)

    def _offer(self, backups: list[BackupView]) -> None:
        for one in backups:
            when = words.heading(one.taken_at, self._today)
            self._add(one.path, dotted(when, OCCASION_WORDS[one.occasion], words.size(one.size)))
        if backups:
            self.choice.setCurrentIndex(0)

    def _add_file(self, path: Path) -> None:
        self._add(path, path.name)
        self.choice.setCurrentIndex(self.choice.count() - 1)

    def _add(self, path: Path, text: str) -> None:
        self._paths.append(path)
        self.choice.addItem(text)
        self.choice.setEnabled(True)
