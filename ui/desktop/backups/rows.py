"""One backup in a list."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QWidget

from app.backups.listing import OCCASION_WORDS, BackupView, SavedBackup
from app.translation import tr
from ui.desktop.backups import words
from ui.desktop.rules.parts import line, rule_off
from ui.desktop.widgets import Button, Chip, ElidedLabel, Kind, Label, Text, Tone, stacked, tell
from ui.desktop.wording import dotted

_RUIN = tr("The damaged database that a restore replaced")


class BackupRow(QWidget):
    """A `ruined` one is kept only for a rescue by other means, and can only be deleted."""

    def __init__(
        self,
        *,
        ruined: bool,
        on_restore: Callable[[], object],
        on_check: Callable[[], object],
        on_delete: Callable[[], object],
    ) -> None:
        super().__init__()
        self._ruined = ruined
        self.when, self.about = Label("", Text.STRONG), Label("", Text.KEY)
        self.problem = Label("", Text.ERROR, selectable=True)
        self.verdict = Chip()
        self.restore_button = Button(tr("Restore…"), on_click=on_restore)
        self.check_button = Button(tr("Check"), on_click=on_check)
        self.delete_button = Button(tr("Delete…"), Kind.DANGER_TEXT, on_click=on_delete)
        self._buttons = (self.restore_button, self.check_button, self.delete_button)
        text = stacked(self.when, self.about, self.problem, spacing=1)
        content = line(text, self.verdict, *self._buttons)
        content.setSpacing(8)
        rule_off(self, content)
        self.problem.hide()
        self.verdict.hide()
        if ruined:
            self.restore_button.hide()
            self.check_button.hide()

    def show_backup(self, backup: BackupView, today: date) -> None:
        self.when.setText(words.heading(backup.taken_at, today))
        why = _RUIN if self._ruined else OCCASION_WORDS[backup.occasion]
        self.about.setText(dotted(why, words.size(backup.size)))
        for button in self._buttons:
            button.setAccessibleDescription(
                tr("The backup of {moment}", moment=words.moment(backup.taken_at, today))
            )

    def show_verdict(self, good: str | None, problem: str) -> None:
        self.verdict.set_chip(*((f"✓ {good}", Tone.GOOD) if good else (tr("Damaged"), Tone.DANGER)))
        self.verdict.show()
        tell(self.problem, problem)


class SavedRow(QWidget):
    def __init__(self, on_restore: Callable[[], object]) -> None:
        super().__init__()
        self.when, self.place = Label("", Text.STRONG), ElidedLabel("", Text.KEY)
        self.absent = Chip(tr("Moved, deleted or unplugged"))
        self.restore_button = Button(tr("Restore…"), on_click=on_restore)
        text = stacked(self.when, self.place, spacing=1)
        rule_off(self, line(text, self.absent, self.restore_button))

    def show_backup(self, backup: SavedBackup, today: date) -> None:
        self.when.setText(words.heading(backup.saved_at, today))
        self.place.setText(str(backup.path))
        self.absent.setVisible(not backup.present)
        self.restore_button.setVisible(backup.present)
