"""The parts of the pane, each made from a reading of one memory."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.beliefs.detail import HistoryEntry
from app.beliefs.untouched import untouched_in_full
from app.beliefs.views import EntityLabel, EvidenceView, MemoryView
from app.dates import local_time
from app.translation import tr
from app.vocabulary import Authority, ExceptionCase, SourceType, Status
from ui.desktop import wording
from ui.desktop.detail import comparison, life, readers
from ui.desktop.detail.deeds import deed
from ui.desktop.detail.differences import with_last_day
from ui.desktop.detail.judgement import Judgement
from ui.desktop.detail.parts import (
    Stack,
    add_scores,
    chips,
    excerpt,
    first_few,
    headline,
    link,
    section,
)
from ui.desktop.detail.reading import Reading
from ui.desktop.session import Session
from ui.desktop.widgets import Card, DetailsGrid, Label, Mark, Meter, Span, Text, set_tooltip
from ui.desktop.wording import Tag, sentence_case, when

_NOT_SAID = tr("No person wrote this in the conversation. Only the agent says so.")
# An exception that the owner began so needs no label.
_SAYS_SO = "except "
_STANDINGS = {
    Authority.POLICY: tr("Policy"),
    Authority.DECISION: tr("Decision"),
    Authority.DRAFT: tr("Draft"),
}


class Sections:
    def __init__(self, session: Session, reading: Reading, pane: QWidget) -> None:
        self._session, self._reading, self._pane = session, reading, pane
        self._detail, self._today = reading.detail, reading.today
        self._memory = reading.detail.memory

    def head(self) -> list[QWidget]:
        memory = self._memory
        kind = Tag(tr("Relation") if memory.relation else wording.KINDS[memory.kind])
        parts = [
            chips([wording.STATUSES[memory.status], kind, *wording.tags(memory)]),
            headline(memory.statement),
        ]
        if notice := life.today_only(self._reading):
            parts.insert(0, notice)
        if cases := sorted(memory.exceptions, key=self._has_ended):
            parts.append(first_few(cases, self._exception, 5))
        return parts

    def body(self, *, brief: bool) -> list[QWidget]:
        """`brief` keeps to what bears on approving or rejecting."""
        session, reading = self._session, self._reading
        judgement = Judgement(session, reading, self._pane)
        aside = self._memory.status is Status.SET_ASIDE
        parts = [
            judgement.worth() if aside else None,
            judgement.flags(),
            judgement.lapse(),
            comparison.replacement(reading),
            comparison.disagreements(session, reading),
            self._sources(),
            judgement.batches(),
            None if aside else judgement.worth(),
            self._details(),
        ]
        if not brief:
            parts += [life.lineage(session, reading) or self._neighbours()]
            parts += [readers.who_may_read(session, reading, self._pane), readers.read_by(reading)]
            parts += [self._copies(), self._history()]
        return [part for part in parts if part]

    def _has_ended(self, case: ExceptionCase) -> bool:
        return case not in self._memory.exceptions_in_force

    def _exception(self, case: ExceptionCase) -> QWidget:
        if case.until and self._has_ended(case):
            ended = tr(
                "Exception that ended {on_day}: {text}",
                on_day=when(case.until, self._today, on=True),
                text=case.text,
            )
            return Card(excerpt(ended, variant=Text.KEY))
        text = with_last_day(case, self._today)
        if not text.lower().startswith(_SAYS_SO):
            text = tr("Exception: {text}", text=text)
        return Card(excerpt(text, [(0, text.find(" "))], Mark.STRONG))

    def _sources(self) -> QWidget | None:
        pairs = list(zip(self._memory.evidence, self._reading.supports, strict=True))
        if not pairs:
            return None
        notes = (
            Label(sentences, Text.KEY, selectable=True)
            for sentences in untouched_in_full(self._memory.origins)
        )
        return section(tr("Where it came from"), first_few(pairs, self._passage, 3), *notes)

    def _passage(self, pair: tuple[EvidenceView, list[Span]]) -> QWidget:
        evidence, spans = pair
        card = Card()
        if evidence.quote and evidence.quote_found is False:
            card.body.addWidget(Label(_NOT_SAID, Text.STRONG))
            card.body.addWidget(excerpt(f"“{evidence.quote}”", variant=Text.KEY))
        elif evidence.quote:
            shifted = [(start + 1, end + 1) for start, end in spans]
            card.body.addWidget(excerpt(f"“{evidence.quote}”", shifted))
        variant = Text.MUTED if evidence.quote else Text.BODY
        origin = wording.attribution(evidence, self._today, self._memory)
        card.body.addWidget(excerpt(origin, variant=variant))
        if evidence.message_id:
            ask = self._session.passage_requested.emit
            show = partial(ask, evidence.message_id, evidence.quote or "")
            card.body.addWidget(link(tr("Open in conversation"), show))
        elif evidence.source_id:
            show = partial(self._session.source_requested.emit, evidence.source_id)
            source = link(tr("From {source}", source=wording.source_of(evidence)), show)
            set_tooltip(source, evidence.source_path or "")
            card.body.addWidget(source)
        if caution := wording.quote_caution(evidence):
            card.body.addSpacing(4)
            card.body.addWidget(chips([caution]))
        return card

    def _details(self) -> QWidget:
        memory, grid = self._memory, DetailsGrid()
        words = wording.confidence_words(memory, self._today)
        grid.add_row(tr("Confidence"), Meter(memory.confidence), words)
        if memory.status not in wording.UNDECIDED:
            add_scores(grid, memory.carry, memory.salience)
        if memory.subject:
            grid.add_row(tr("About"), self._entity_link(memory.subject))
        if memory.relation and memory.object:
            grid.add_row(tr("Relation"), memory.relation)
            grid.add_row(tr("Other end"), self._entity_link(memory.object))
        if memory.project:
            only = tr("{project} only", project=memory.project.name)
            grid.add_row(tr("Applies to"), self._entity_link(memory.project, only))
        else:
            grid.add_row(tr("Applies to"), tr("Personal (no project)"))
        for name, value in self._plain_details():
            if value:
                grid.add_row(name, value)
        return section(tr("Details"), grid)

    def _plain_details(self) -> list[tuple[str, str | None]]:
        memory, today = self._memory, self._today
        stated = memory.source_type is SourceType.EXPLICIT
        back = memory.snoozed_until and memory.snoozed_until.astimezone()
        return [
            (tr("Value"), ": ".join(filter(None, (memory.attribute, memory.value)))),
            (tr("Basis"), None if stated else wording.SOURCE_TYPES[memory.source_type]),
            (tr("Standing"), _STANDINGS.get(memory.authority)),
            (tr("Comes up"), ", ".join(memory.triggers)),
            life.ending(self._reading),
            (tr("Snoozed until"), sentence_case(when(back, today)) if back else None),
            (tr("Link"), memory.link),
        ]

    def _entity_link(self, entity: EntityLabel, text: str = "") -> QWidget:
        return link(text or entity.name, partial(self._session.entity_requested.emit, entity.id))

    def _neighbours(self) -> QWidget | None:
        older = None if self._reading.difference else self._detail.replaces
        pairs = ((tr("Replaced by"), self._detail.replaced_by), (tr("Replaces"), older))
        parts = [section(heading, self._neighbour(other)) for heading, other in pairs if other]
        return Stack(*parts) if parts else None

    def _neighbour(self, other: MemoryView) -> QWidget:
        show = partial(self._session.memory_requested.emit, other.id)
        return Card(excerpt(other.statement), link(tr("Show this memory"), show))

    def _copies(self) -> QWidget:
        inside, outside = self._detail.copies_inside, self._detail.copies_outside
        grid = DetailsGrid()
        grid.add_row(tr("In the vault"), "\n".join(inside))
        for number, copy in enumerate(outside or [tr("No copy that Memlens knows of")]):
            grid.add_row("" if number else tr("Outside it"), copy)
        return section(tr("Where it lives"), grid)

    def _history(self) -> QWidget:
        return section(tr("History"), first_few(self._detail.history[::-1], self._event, 8))

    def _event(self, entry: HistoryEntry) -> QWidget:
        grid = DetailsGrid()
        day = sentence_case(when(local_time(entry.at), self._today))
        day = tr("No date") if entry.undated else day
        grid.add_row(day, deed(entry, self._memory.milestone, self._detail.history))
        if entry.previous_statement:
            earlier = tr("Was: “{earlier}”", earlier=entry.previous_statement)
            grid.add_row("", excerpt(earlier, variant=Text.MUTED))
        return grid
