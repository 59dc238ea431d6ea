"""The sections of a card that is not decided yet: why it is there, and the quick answers."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from app.beliefs.editing import edit_memory
from app.beliefs.views import EntityLabel
from app.exchange.sources import is_pasted
from app.review.batches import Batch, BatchOrigin
from app.review.rules import WORTH_REASONS
from app.translation import tr
from app.vocabulary import Flag, Status
from app.wording import listed
from ui.desktop import editors, wording
from ui.desktop.detail.parts import add_scores, excerpt, flowing, link, section
from ui.desktop.detail.reading import Reading
from ui.desktop.session import Session
from ui.desktop.widgets import Button, DetailsGrid, Label, Mark, Text
from ui.desktop.wording import sentences, shortened, when

_LONGEST_NAME = 24
_LONGEST_REFERENCE = 32
_ORIGINS = {
    BatchOrigin.CONVERSATION: tr("this conversation"),
    BatchOrigin.SOURCE: tr("this source"),
    BatchOrigin.AGENT: tr("this agent"),
}


class Judgement:
    def __init__(self, session: Session, reading: Reading, pane: QWidget) -> None:
        self._session, self._reading, self._pane = session, reading, pane
        self._memory, self._today = reading.detail.memory, reading.today

    def flags(self) -> QWidget | None:
        memory = self._memory
        if memory.status is Status.REJECTED and memory.reason:
            return section(tr("Why you rejected it"), excerpt(memory.reason))
        if memory.status not in (Status.PENDING, Status.SET_ASIDE):
            return None
        raised = (flag for flag in wording.FLAG_TAGS if flag in memory.flags)
        parts = [part for flag in raised for part in self._explained(flag)]
        return section(tr("Why it needs your judgement"), *parts) if parts else None

    def lapse(self) -> QWidget | None:
        memory = self._memory
        if not memory.lapses_at:
            return None
        day = when(memory.lapses_at.astimezone(), self._today, on=True)
        left = wording.days_left(memory.lapses_at, self._today)
        if memory.status is Status.SET_ASIDE:
            words = tr(
                "It will be erased {on_day} unless you bring it back or approve it ({days_left}).",
                on_day=day,
                days_left=left,
            )
        else:
            words = tr(
                "It will be erased {on_day} unless you approve it ({days_left}).",
                on_day=day,
                days_left=left,
            )
        return Label(words, Text.KEY)

    def worth(self) -> QWidget | None:
        memory = self._memory
        # An order from outside is worded to look worth keeping.
        worth = None if Flag.INSTRUCTION in memory.flags else memory.worth
        repeats = wording.repeats(memory)
        if memory.status not in wording.UNDECIDED or not (worth or repeats or memory.carry):
            return None
        grid = DetailsGrid()
        if memory.carry:
            add_scores(grid, memory.carry, memory.salience)
        elif worth:
            grid.add_row(tr("Reason"), WORTH_REASONS[worth])
        if repeats:
            grid.add_row(tr("Repeated"), repeats)
        aside = memory.status is Status.SET_ASIDE
        return section(tr("Why it was set aside") if aside else tr("Why it was suggested"), grid)

    def batches(self) -> QWidget | None:
        links = [
            link(self._offer_to_reject(one), partial(self._reject, one.ids))
            for one in self._reading.batches
        ]
        return flowing(links, spacing=16) if links else None

    def _offer_to_reject(self, batch: Batch) -> str:
        count, reference = len(batch.ids), self._memory.source_ref or ""
        origin = _ORIGINS.get(batch.origin) or shortened(reference, _LONGEST_REFERENCE)
        if batch.snoozed:
            return tr(
                "Reject all {count:,} from {origin} ({snoozed:,} snoozed)…",
                count=count,
                origin=origin,
                snoozed=batch.snoozed,
            )
        return tr("Reject all {count:,} from {origin}…", count=count, origin=origin)

    def _explained(self, flag: Flag) -> list[QWidget]:
        detail, people = self._reading.detail, self._reading.new_people
        lead, reason = f"{wording.FLAG_TAGS[flag].text}.", wording.FLAG_REASONS[flag]
        answers: list[QWidget] = []
        if flag in (Flag.CONFLICT, Flag.CLASH) and not detail.rivals:
            reason = tr("It disagreed with another memory when it came, but no longer does.")
        elif flag is Flag.REPLACES and wording.replaces_nothing(self._memory):
            lead = tr("Nothing left to replace.")
            reason = tr("It was put forward in place of a memory that has since been erased.")
        elif flag is Flag.SECRET and (places := self._sources()):
            left = tr("Importing left it in plain text in {places}.", places=listed(places))
            reason = sentences(reason, left)
        elif flag is Flag.NEW_PERSON and people:
            names = listed([person.name for person in people])
            reason = tr(
                "Approving this lets {names} be remembered, and you are not asked again.",
                names=names,
            )
            answers = [self._never_store(person) for person in people]
        elif flag is Flag.WHICH_PERSON:
            name = self._memory.unclear_name
            lead = tr("Which {name}?", name=name) if name else wording.FLAG_TAGS[flag].text
            answers = [
                Button(person.name, icon="person", on_click=partial(self._file_under, person))
                for person in detail.could_be
            ]
        text = excerpt(f"{lead} {reason}", [(0, len(lead))], Mark.STRONG)
        return [text, flowing(answers)] if answers else [text]

    def _sources(self) -> list[str]:
        places = (
            tr("the place that you copied it from")
            if is_pasted(one.source_path)
            else wording.source_of(one)
            for one in self._memory.evidence
            if one.source_path
        )
        return list(dict.fromkeys(places))

    def _never_store(self, person: EntityLabel) -> QWidget:
        return link(
            tr("Never store anything about {name}…", name=shortened(person.name, _LONGEST_NAME)),
            lambda: editors.open_never_store(self._pane.window(), self._session, person),
        )

    def _file_under(self, person: EntityLabel) -> None:
        vault, memory = self._session.vault, self._memory
        filed = replace(memory.as_proposal(), subject=person.as_ref())
        self._session.change(
            lambda _: edit_memory(vault, memory.id, filed, seen_revision=memory.revision),
            lambda _: tr(
                "It is now about {name}, and still waits for your decision.", name=person.name
            ),
        )

    def _reject(self, ids: list[str]) -> None:
        editors.open_reject(self._pane.window(), self._session, ids)
