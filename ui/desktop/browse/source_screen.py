"""The memories that came from one imported file, folder or text."""

from itertools import pairwise

from app.exchange.origins import origin_of
from app.exchange.sources import FORMAT_NAMES, SourceView, list_sources
from app.forgetting.target import Target
from app.search.browse import Selection
from app.translation import tr, translated
from app.wording import counted, local_day, memories
from ui.desktop import forgetting, wording
from ui.desktop.browse.screen import BrowseScreen
from ui.desktop.exchange.link_panel import LinkPanel
from ui.desktop.exchange.origin_note import OriginLine
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Button, ElidedLabel, EmptyState, Kind, Text


class SourceScreen(BrowseScreen):
    def __init__(self, session: Session, source_id: str) -> None:
        super().__init__(session, Selection(source_id=source_id, status=None))
        self._source_id = source_id
        self._source: SourceView | None = None
        self._reader = LatestOnly(session.jobs, self)
        self.title.clear()
        self.search.field.setPlaceholderText(tr("Search these memories"))
        self.path = ElidedLabel("", Text.MUTED)
        self.forget_button = Button(
            tr("Forget all from it…"), Kind.DANGER_TEXT, on_click=self._forget
        )
        self.link = LinkPanel(session)
        self.origin: OriginLine | None = None
        self.head.addWidget(self.path)
        self.head.addWidget(self.link)
        self.title_row.addWidget(self.forget_button)
        self.order_tabs(self.search.add_button, self.forget_button, *self.link.buttons)
        session.changed.connect(self._read)
        self._read()

    def drop_text(self) -> None:
        super().drop_text()
        self._reader.discard()
        self._source = None
        self.link.show_source(None)
        for label in (self.title, self.subtitle, self.path):
            label.clear()

    def show_count(self) -> None:
        if source := self._source:
            searching = self.search.field.text().strip()
            self.subtitle.setText(
                wording.dotted(
                    translated(FORMAT_NAMES[source.format]),
                    tr("imported {day}", day=local_day(source.imported_at)),
                    memories(source.memories),
                    counted(len(self.list.ids), "match", "matches") if searching else None,
                    self.then_words
                    and tr("showing those {true_on_day}", true_on_day=self.then_words),
                )
            )

    def nothing_yet(self) -> EmptyState:
        return EmptyState("source", tr("None of its memories are left"))

    def _read(self) -> None:
        vault = self.session.vault
        self._reader.run(lambda _: list_sources(vault), self._show)

    def _show(self, sources: list[SourceView]) -> None:
        self._source = next((one for one in sources if one.id == self._source_id), None)
        if self._source is None:
            self.gone.emit()
            return
        self.title.setText(self._source.name)
        self.path.setText(self._source.path)
        self.path.setVisible(self._source.path != self._source.name)
        self.link.show_source(self._source)
        format_ = self._source.format
        if not self.origin and (origin := origin_of(format_)):
            self.origin = OriginLine(self.session, format_, origin)
            self.head.addSpacing(8)
            self.head.addWidget(self.origin)
            for first, second in pairwise([self.link.buttons[-1], *self.origin.links]):
                self.setTabOrder(first, second)
        self.show_count()

    def _forget(self) -> None:
        forgetting.open_forget(self.window(), self.session, Target(source_ids=(self._source_id,)))
