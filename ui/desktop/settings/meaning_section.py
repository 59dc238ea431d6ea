"""Search by meaning on the Settings screen."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.meaning.standing import Standing, standing
from app.meaning.worker import Reading
from app.translation import tr
from ui.desktop.jobs import Job, LatestOnly
from ui.desktop.session import Session
from ui.desktop.settings import meaning_words as words
from ui.desktop.settings.meaning_switch import MeaningSwitch
from ui.desktop.widgets import (
    Button,
    Card,
    Dialog,
    FlowLayout,
    Kind,
    Label,
    Notice,
    Option,
    ProgressPanel,
    Text,
    choose_folder,
    in_a_row,
    stacked,
)

_LOOK_MILLISECONDS = 200


class MeaningSection(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._switch = session, MeaningSwitch.of(session.jobs)
        self._reader = LatestOnly(session.jobs, self)
        self._now: Standing | None = None
        self._job: Job | None = None
        self.state, self.detail = Label("", Text.STRONG), Label("", Text.KEY, selectable=True)
        self.toggle = Button(tr("Turn on"), on_click=self._toggle)
        self.work, self.reading = ProgressPanel(), ProgressPanel()
        self.pause = self.reading.cancel_button
        self.notice = Notice()
        self.again = Button(tr("Try again"), on_click=self._try_again)
        self.dismiss = Button(tr("Dismiss"), on_click=self._switch.dismiss_failure)
        self.folder = Button(words.FOLDER, Kind.LINK, on_click=self._choose_folder)
        self.standard = Button("", Kind.LINK, on_click=self._switch.use_standard)
        self._lay_out()
        self.pause.clicked.connect(self._pause)
        self._switch.changed.connect(self.refresh)
        session.changed.connect(self._reload)
        timer = QTimer(self, interval=_LOOK_MILLISECONDS)
        timer.timeout.connect(self.refresh)
        timer.start()
        self._reload()
        self.refresh()

    def refresh(self) -> None:
        now, job, worker = self._now, self._switch.job, self._switch.worker
        reading = (worker.reading if worker and now and now.on else None) or Reading()
        for button in (self.toggle, self.folder, self.standard, self.again):
            button.setEnabled(bool(now and not job and (now.installed or button is self.toggle)))
        self.standard.setVisible(bool(now and now.own_model))
        self._show_job(job)
        self._show_reading(reading, bool(worker and worker.paused))
        self._show_trouble(reading)
        if now:
            self._show_standing(now, reading)

    def _lay_out(self) -> None:
        card = Card(in_a_row(stacked(self.state, self.detail, spacing=1), self.toggle))
        card.body.setSpacing(10)
        for panel in (self.work, self.reading):
            card.body.addWidget(panel)
        remedies, links = FlowLayout(), FlowLayout(spacing=16)
        remedies.setContentsMargins(0, 6, 0, 0)
        for layout, buttons in (
            (remedies, (self.again, self.dismiss)),
            (links, (self.folder, self.standard)),
        ):
            for button in buttons:
                layout.addWidget(button)
        self.notice.body.addLayout(remedies)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        for widget in (Label(words.WHAT), card, self.notice):
            column.addWidget(widget)
        column.addWidget(Label(words.OTHER_LANGUAGES, Text.MUTED))
        column.addLayout(links)

    def _reload(self) -> None:
        vault = self._session.vault
        # The worker reports a model that cannot be used.
        self._reader.run(lambda _: standing(vault, check=False), self._take)

    def _take(self, now: Standing) -> None:
        self._now = now
        self.refresh()

    def _show_standing(self, now: Standing, reading: Reading) -> None:
        state, detail = words.state(now, reading)
        self.state.setText(state)
        self.detail.setText(detail)
        start = tr("Turn on") if now.downloaded else tr("Download and turn on")
        self.toggle.setText(tr("Turn off…") if now.on else start)
        self.toggle.set_primary(not now.on)
        self.toggle.setVisible(now.on or now.installed)
        self.standard.setText(words.back_to_standard(now))

    def _show_job(self, job: Job | None) -> None:
        if job is not self._job:
            self._job = job
            if job:
                self.work.start("", job)
            else:
                self.work.finish()
        if job:
            _, done, total = progress = self._switch.progress
            self.work.report(words.stage(*progress), done, total)

    def _show_reading(self, reading: Reading, paused: bool) -> None:
        self.reading.setVisible(bool(reading.waiting and not (reading.trouble or self._job)))
        done, total = reading.done_of_all
        self.reading.report(words.how_far(reading, paused=paused), done, total or 1)
        self.pause.setText(tr("Continue") if paused else tr("Pause"))

    def _show_trouble(self, reading: Reading) -> None:
        failure, said = self._switch.failure, ("", "")
        if failure:
            said = tr("That did not work"), failure
        elif reading.trouble:
            said = tr("For now, searches go by words alone"), reading.trouble
        elif reading.failed:
            said = words.failures(reading.failed)
        if said != (self.notice.heading.text(), self.notice.text.text()):
            self.notice.say(*said)
        self.dismiss.setVisible(bool(failure))
        self.again.setText(words.DOWNLOAD_AGAIN if self._lost_model() else tr("Try again"))

    def _lost_model(self) -> bool:
        now = self._now
        return bool(now and now.on and not (now.own_model or now.downloaded))

    def _toggle(self) -> None:
        if self._now and self._now.on:
            self._ask_before_turning_off(self._now)
        else:
            self._switch.use_standard()

    def _ask_before_turning_off(self, now: Standing) -> None:
        dialog, switch = Dialog(self.window(), tr("Turn off search by meaning?")), self._switch
        dialog.body.addWidget(Label(words.TURNING_OFF))
        delete = Option(words.DELETE, words.SHARED)
        dialog.body.addWidget(delete)
        delete.setVisible(now.downloaded)
        dialog.add_button(tr("Cancel"), dialog.reject)
        dialog.add_button(tr("Turn off"), dialog.accept, Kind.PRIMARY, default=True)
        dialog.accepted.connect(lambda: switch.turn_off(delete=delete.chosen))
        self._session.spare(dialog)
        dialog.open()

    def _choose_folder(self) -> None:
        choose_folder(self.window(), tr("Choose a model’s folder"), self._switch.use_folder)

    def _pause(self) -> None:
        if worker := self._switch.worker:
            worker.pause(not worker.paused)
        self.refresh()

    def _try_again(self) -> None:
        if self._switch.failure:
            self._switch.try_again()
        elif self._lost_model():
            self._switch.use_standard()
        elif worker := self._switch.worker:
            worker.try_again()
            self._session.report_change(tr("Trying again."))
