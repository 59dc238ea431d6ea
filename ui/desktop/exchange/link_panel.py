"""Linking a source, reading it again, and what came of that."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from app.errors import InvalidInputError
from app.exchange.linking import Refreshed, link_source, refresh_source, unlink_source
from app.exchange.sources import SourceView
from app.progress import Progress
from app.translation import tr, trn
from app.vault import Vault
from app.wording import counted, memories
from ui.desktop import wording
from ui.desktop.exchange.gone_dialog import open_gone
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Chip, ElidedLabel, Kind, Notice, Text, Tone

_UNREADABLE = tr("It can’t be read")
_NOT_LINKED = tr("Not linked: it is read again only when you ask")

# Of the last reading asked for here: what it brought, or why it failed.
_Outcome = Refreshed | str | None


class LinkPanel(QWidget):
    """Hidden for a source that cannot be read again."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._source: SourceView | None = None
        self._busy = False
        self._outcome: _Outcome = None
        self.chip = Chip(tr("Linked"), Tone.ACCENT)
        self.state = ElidedLabel("", Text.MUTED)
        self.read_button = Button(tr("Read again"), Kind.LINK, on_click=self._read_again)
        self.link_button = Button("", Kind.LINK, on_click=self._switch)
        self.result = Notice()
        self.inbox_button = Button(tr("Go to the inbox"), Kind.LINK)
        self.inbox_button.clicked.connect(session.inbox_requested)
        _put_beside_heading(self.result, self.inbox_button)
        self.gone = Notice()
        self.gone_button = Button(tr("See and retire…"), Kind.LINK, on_click=self._show_gone)
        _put_beside_heading(self.gone, self.gone_button)
        row = QHBoxLayout()
        row.setSpacing(12)
        # The buttons come first, so that they stay where they are as the words change.
        for widget in (self.read_button, self.link_button, self.chip):
            row.addWidget(widget)
        row.addWidget(self.state, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 0, 0)
        column.setSpacing(8)
        column.addLayout(row)
        column.addWidget(self.result)
        column.addWidget(self.gone)
        self.hide()

    @property
    def buttons(self) -> tuple[Button, ...]:
        return self.read_button, self.link_button, self.inbox_button, self.gone_button

    def show_source(self, source: SourceView | None) -> None:
        """None drops all that it shows."""
        self._source = source
        link = source.link if source else None
        if source is None:
            self._outcome = None
        name = source.name if source else ""
        self.link_button.setText(tr("Unlink") if link else tr("Keep it linked"))
        self.link_button.setAccessibleName(
            tr("Unlink {name}", name=name) if link else tr("Keep {name} linked", name=name)
        )
        self.read_button.setAccessibleName(tr("Read {name} again", name=name))
        self.chip.setVisible(link is not None)
        if link:
            today = wording.today_in(self._session.vault)
            last = wording.when_exactly(link.read_at.astimezone(), today)
            self.state.setText(tr("Last read {when}, and read again at each unlock", when=last))
        else:
            self.state.setText(_NOT_LINKED)
        gone = len(link.gone_ids) if link else 0
        missed = trn("{count} memory is gone from it", "{count} memories are gone from it", gone)
        self.gone.say(missed if gone else "")
        self._show_outcome(unreadable=bool(link and link.unreadable))
        self.setVisible(bool(source and (source.linkable or link)))

    def _show_outcome(self, *, unreadable: bool) -> None:
        outcome = self._outcome
        arrived = isinstance(outcome, Refreshed) and bool(outcome.new or outcome.changed)
        if unreadable or isinstance(outcome, str):
            why = (
                outcome if isinstance(outcome, str) else tr("“Read again” tries, and says why not.")
            )
            self.result.say(_UNREADABLE, why, Tone.DANGER)
        elif outcome:
            linked = bool(self._source and self._source.link)
            self.result.say(_in_words(outcome), _remarks(outcome, linked=linked), Tone.GOOD)
        else:
            self.result.say("")
        self.inbox_button.setVisible(arrived and not unreadable)

    def _switch(self) -> None:
        session = self._session
        if source := self._source:
            if source.link:
                switch, told = unlink_source, tr("Unlinked. Its memories stay.")
            else:
                switch, told = link_source, tr("Linked. What changes there will wait in the inbox.")
            self._work(lambda _: switch(session.vault, source.id), told)

    def _read_again(self) -> None:
        if self._source:
            self._work(partial(_refresh, self._session.vault, self._source.id))

    def _work(self, work: Callable[[Progress], _Outcome], told: str = "") -> None:
        """The buttons stay enabled meanwhile, as a disabled one would lose the focus."""
        session = self._session

        def end() -> None:
            self._busy = False

        def done(outcome: _Outcome) -> None:
            self._outcome = outcome
            if told:
                session.report_change(told)
            else:
                session.changed.emit()

        if not self._busy:
            self._busy = True
            session.work(work, done, end)

    def _show_gone(self) -> None:
        if self._source and self._source.link:
            open_gone(self.window(), self._session, self._source.link.gone_ids)


def _put_beside_heading(notice: Notice, button: Button) -> None:
    """A source's page needs its height for the list."""
    notice.body.removeWidget(notice.heading)
    notice.body.insertLayout(0, row := QHBoxLayout())
    row.addWidget(notice.heading, 1)
    row.addWidget(button, 0, Qt.AlignmentFlag.AlignTop)


def _refresh(vault: Vault, source_id: str, progress: Progress) -> Refreshed | str:
    try:
        return refresh_source(vault, source_id, progress)
    except InvalidInputError as error:
        return str(error)


def _remarks(outcome: Refreshed, *, linked: bool) -> str:
    sentences = (
        [tr("Left out {lines}.", lines=counted(len(outcome.problems), "line"))]
        if outcome.problems
        else []
    )
    if outcome.gone and not linked:
        sentences.append(
            tr(
                "Link it to see the {memories} that it no longer has.",
                memories=memories(outcome.gone),
            )
        )
    return " ".join(sentences)


def _in_words(outcome: Refreshed) -> str:
    new, changed = outcome.new, outcome.changed
    if new and changed:
        return tr("{new:,} new and {changed:,} changed memories", new=new, changed=changed)
    if new:
        return counted(new, "new memory", "new memories")
    if changed:
        return counted(changed, "changed memory", "changed memories")
    return tr("Nothing in it is new or changed")
