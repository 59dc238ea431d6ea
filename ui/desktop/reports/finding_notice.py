"""One result of the check for a name, with the way to the records that it is about."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.beliefs.views import MemoryView, memory_views
from app.forgetting.target import Target
from app.reports import sightings
from app.reports.subject_findings import BACKUP, Finding
from app.translation import tr
from app.wording import memories
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, FlowLayout, Kind, Notice, Row, RowList, Tone
from ui.desktop.wording import STATUSES

_ROWS_IN_VIEW = 4.5
# A saved report names records by id, for want of links. A sentence with nothing else goes whole.
_IDS = r" \([b-z]{16}\b[^)]*\)"
_BY_ID = re.compile(rf"^[^.:]*{_IDS}\. |{_IDS}")


class FindingNotice(Notice):
    # The owner goes elsewhere to put it right, after which the result no longer holds.
    leaving = Signal()
    forget_wanted = Signal(object)

    def __init__(self, session: Session, finding: Finding, tone: Tone) -> None:
        super().__init__(finding.sentence, _BY_ID.sub("", finding.fix), tone)
        self._session, self._finding = session, finding
        self._reader = LatestOnly(session.jobs, self)
        self._shown: Sequence[MemoryView] = ()
        self.list = RowList(tr("Memories with the name"), checkable=True)
        self.body.addWidget(self.list)
        self.list.hide()
        self._links = FlowLayout(bar := QWidget(), spacing=16)
        self._links.setContentsMargins(0, 4, 0, 0)
        self.body.addWidget(bar)
        if ids := self._ids(sightings.MEMORY):
            self._show_button = self._link(
                tr("Show {memories}", memories=memories(len(ids))), partial(self._read, ids)
            )
            self._forget_button = self._link(tr("Forget the ticked ones…"), self._forget)
            self._forget_button.hide()
            self.list.ticks_changed.connect(self._allow_forgetting)
        if pages := self._ids(sightings.PAGE, sightings.MARKER, sightings.PAGE_DETAILS):
            text = tr("Open the page") if len(pages) == 1 else tr("Open the first page")
            self._way(text, partial(session.entity_requested.emit, pages[0]))
        for noun, text, signal in (
            (sightings.AGENT, tr("Open Agents"), session.agents_requested),
            (sightings.MODEL, tr("Open Rules"), session.rules_requested),
            (BACKUP, tr("Open Backups"), session.backups_requested),
        ):
            if self._ids(noun):
                self._way(text, signal.emit)
        bar.setVisible(self._links.count() > 0)

    def _ids(self, *nouns: tuple[str, str]) -> list[str]:
        return [one.id for noun in nouns for one in self._finding.records if one.kind == noun[0]]

    def _link(self, text: str, act: Callable[[], object]) -> Button:
        button = Button(text, Kind.LINK, on_click=act)
        self._links.addWidget(button)
        return button

    def _way(self, text: str, go: Callable[[], object]) -> None:
        def leave() -> None:
            self.leaving.emit()
            go()

        self._link(text, leave)

    def _read(self, ids: list[str]) -> None:
        vault = self._session.vault
        self._reader.run(lambda _: memory_views(vault, ids), self._show)

    def _show(self, found: Sequence[MemoryView]) -> None:
        self._shown = found
        self.list.set_rows([Row(one.statement, STATUSES[one.status].text) for one in found])
        self.list.show_rows(min(len(found), _ROWS_IN_VIEW))
        self.list.show()
        self.list.setFocus()
        self._show_button.hide()
        self._forget_button.show()
        self._allow_forgetting()

    def _allow_forgetting(self) -> None:
        self._forget_button.setEnabled(bool(self.list.ticked))

    def _forget(self) -> None:
        ids = tuple(self._shown[position].id for position in sorted(self.list.ticked))
        self.forget_wanted.emit(Target(ids))
