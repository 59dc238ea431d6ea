"""Whether backups are made by themselves, and how long they are kept."""

from bisect import bisect
from dataclasses import replace

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.backups.keeping import USUAL_DAYS, BackupSettings, past_keeping, set_backup_settings
from app.translation import tr
from app.wording import counted
from ui.desktop.backups.automatic import AutomaticBackups
from ui.desktop.editors.fields import Choice
from ui.desktop.rules.parts import switch
from ui.desktop.session import Session
from ui.desktop.widgets import Confirmation, ElidedLabel, Label, Text

_OFFERED = {
    7: counted(1, "week"),
    14: counted(2, "week"),
    30: counted(30, "day"),
    90: counted(90, "day"),
    365: counted(1, "year"),
}


class _Days(Choice[int]):
    def __init__(self) -> None:
        super().__init__(_OFFERED, USUAL_DAYS)
        self.setAccessibleName(tr("Keep backups for"))

    def choose(self, value: int) -> None:
        """The command takes any number of days."""
        if value not in self._values:
            position = bisect(self._values, value)
            self._values.insert(position, value)
            self.insertItem(position, counted(value, "day"))
        super().choose(value)


class Schedule(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._stored = BackupSettings()
        self._saving = False
        self.sentence = Label("", Text.KEY)
        self.automatic = switch(tr("Automatic backups"), {True: tr("On"), False: tr("Off")}, True)
        self.automatic.setEnabled(not session.demo)
        self.automatic.activated.connect(
            lambda: self._choose(replace(self._stored, automatic=self.automatic.chosen()))
        )
        self.days = _Days()
        self.days.setMinimumWidth(self.automatic.minimumWidth())
        self.days.activated.connect(
            lambda: self._choose(replace(self._stored, days=self.days.chosen()))
        )
        row = QHBoxLayout()
        row.setSpacing(10)
        row.addWidget(ElidedLabel(tr("Automatic backups")))
        row.addWidget(self.automatic)
        row.addSpacing(14)
        row.addWidget(ElidedLabel(tr("Keep backups for")))
        row.addWidget(self.days)
        row.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self.sentence)

    def show_settings(self, stored: BackupSettings) -> None:
        self._stored = stored
        self.sentence.setText(stored.sentence)
        if not self._saving:
            self.automatic.choose(stored.automatic)
            self.days.choose(stored.days)

    def _choose(self, wanted: BackupSettings) -> None:
        session = self._session

        def go_on(doomed: int) -> None:
            if doomed and wanted.days < self._stored.days:
                self._ask(wanted, doomed)
            else:
                self._save(wanted)

        if wanted != self._stored:
            self._saving = True
            session.jobs.run(
                lambda _: len(past_keeping(session.vault, wanted)),
                go_on,
                lambda error: self._fail(str(error)),
                owner=self,
            )

    def _ask(self, wanted: BackupSettings, doomed: int) -> None:
        backups = counted(doomed, "older backup")
        text = tr(
            "Keeping backups for only {period} deletes {backups} now. This cannot be undone.",
            period=self.days.currentText(),
            backups=backups,
        )
        title, verb = (
            tr("Delete {backups}?", backups=backups),
            tr("Delete {backups}", backups=backups),
        )
        dialog: Confirmation = Confirmation(
            self.window(), title, text, verb, lambda: dialog.accept()
        )
        dialog.accepted.connect(lambda: self._save(wanted))
        dialog.rejected.connect(self._put_back)
        dialog.open()

    def _save(self, wanted: BackupSettings) -> None:
        session = self._session

        def saved(_: None) -> None:
            automatic = AutomaticBackups.of(session.jobs)
            automatic.look_soon()
            if not wanted.automatic:
                automatic.drop_problem()
            session.report_change(tr("Saved. {sentence}", sentence=wanted.sentence))

        def end() -> None:
            self._saving = False

        session.work(lambda _: set_backup_settings(session.vault, wanted), saved, end)

    def _put_back(self) -> None:
        self._saving = False
        self.show_settings(self._stored)

    def _fail(self, problem: str) -> None:
        self._put_back()
        self._session.announced.emit(problem, None)
