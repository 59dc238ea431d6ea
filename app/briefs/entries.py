"""Words one memory for a brief: the statement as it is stored, and all that qualifies it."""

import re
from datetime import datetime

from app import wording
from app.beliefs.ageing import in_force, is_fading
from app.beliefs.names import is_owner
from app.briefs.brief import Entry
from app.briefs.remarks import HEDGES, SOURCES
from app.briefs.triggers import Sort, read_trigger
from app.recall.doubts import certainty_of
from app.translation import in_english
from store.records import Entity, Memory, Moment
from store.transaction import Transaction
from store.vocabulary import Authority, Certainty, EntityKind, Kind
from store.words import normal_form

_HEDGES = HEDGES | {Certainty.UNVERIFIED: "unverified"}
# With the marks that reverse the direction of the text after them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_YEAR = re.compile(r"\b\d{4}\b")
_MOST_OCCASIONS = 3


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


class Writer:
    def __init__(
        self, tx: Transaction, project: Entity | None, now: datetime, *, every_date: bool = False
    ) -> None:
        """`every_date` repeats a deadline that the statement names, so that a hand can move it."""
        self._tx, self._project, self._now = tx, project, now
        self._every_date = every_date
        self._subjects: dict[str, Entity] = {}
        self._milestones = tx.provenance.milestones()

    def entry(self, memory: Memory, *, with_kind: bool = False) -> Entry:
        """`with_kind` is for a section whose title does not tell it."""
        named_kind = with_kind and memory.kind in (Kind.OPEN_LOOP, Kind.EPISODE)
        notes = (
            named_kind and ("open loop" if memory.kind is Kind.OPEN_LOOP else "lesson"),
            _HEDGES.get(certainty_of(memory)),
            memory.authority is Authority.DRAFT and "a draft",
            SOURCES.get(memory.source_type),
            is_fading(memory, self._now) and "fading: not confirmed lately",
            _unsaid_value(memory),
            self._end(memory),
            _occasions(memory),
            memory.link not in (None, *memory.statement.split()) and memory.link,
        )
        exceptions = (
            f"{case.text}, until {_iso(case.until)}" if case.until else case.text
            for case in in_force(memory.exceptions, self._now)
        )
        return Entry(
            memory.id,
            one_line(self._with_subject(memory)),
            tuple(one_line(note) for note in notes if isinstance(note, str) and note),
            tuple(map(one_line, exceptions)),
        )

    def _with_subject(self, memory: Memory) -> str:
        """ "Prefers email" must not pass for the owner's taste when it is Mira's."""
        id_ = memory.subject_id
        if id_ is None:
            return memory.statement
        if id_ not in self._subjects:
            self._subjects |= self._tx.entities.resolve([id_])
        subject = self._subjects[id_]
        understood = is_owner(subject) or (self._project and subject.id == self._project.id)
        said = f" {normal_form(memory.statement)} "
        names = (subject.name, *subject.aliases)
        if subject.kind is EntityKind.PERSON:
            names += tuple(subject.name.split()[:1])
        if understood or any(f" {normal_form(name)} " in said for name in names):
            return memory.statement
        return f"{subject.name}: {memory.statement}"

    def _end(self, memory: Memory) -> str | None:
        is_loop = memory.kind is Kind.OPEN_LOOP
        if memory.expires:
            if is_loop and not self._every_date and _names_only(memory.statement, memory.expires):
                return None
            return f"{'due' if is_loop else 'until'} {_iso(memory.expires)}"
        if memory.milestone_id:
            name = self._milestones[memory.milestone_id].name
            return f"{'for' if is_loop else 'until'} the milestone {name}"
        return None


def _names_only(statement: str, moment: Moment) -> bool:
    """Whether it names that day with its year, and no other such day."""
    if isinstance(moment, datetime) or len(_YEAR.findall(statement)) != 1:
        return False
    with in_english():
        day, short_month, year = normal_form(wording.day(moment)).split()
    forms = rf"\b(?:{day} {short_month}\w* {year}|{normal_form(_iso(moment))})\b"
    return bool(re.search(forms, normal_form(statement)))


def _unsaid_value(memory: Memory) -> str | None:
    if not memory.value or f" {normal_form(memory.value)} " in f" {normal_form(memory.statement)} ":
        return None
    return f"{memory.attribute}: {memory.value}" if memory.attribute else memory.value


def _occasions(memory: Memory) -> str | None:
    triggers = [read_trigger(text) for text in memory.triggers]
    if memory.pinned or any(trigger.sort is Sort.START for trigger in triggers):
        return None
    if matters := [one.text for one in triggers if one.sort in (Sort.TOPIC, Sort.FILE)]:
        more = ["the like"] if matters[_MOST_OCCASIONS:] else []
        return f"when working on {' or '.join([*matters[:_MOST_OCCASIONS], *more])}"
    return next((f"for {one.text}" for one in triggers if one.day), None)


def _iso(moment: Moment) -> str:
    return moment.isoformat(" ", "minutes") if isinstance(moment, datetime) else moment.isoformat()
