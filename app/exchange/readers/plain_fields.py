"""Turns the fields of a plain memory, from JSON or CSV, into a proposal."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from app.dates import parse_moment, shows_day_first
from app.exchange.readers.records import (
    BadRecordError,
    Number,
    Record,
    add_problem,
    field_key,
    ignored_note,
    list_of,
    required_text,
    text_of,
)
from app.exchange.reading import Item, Reading
from app.progress import Progress
from app.review.proposal import EntityRef, Proposal
from app.review.secrets import holds_secret
from app.translation import tr
from store.errors import InvalidInputError
from store.records import ExceptionCase, Moment
from store.vocabulary import Authority, Certainty, EntityKind, Kind, SourceType, Status

_Choice = TypeVar("_Choice", bound=StrEnum)

_DATES = ("said_at", "valid_from", "expires")
_LISTS = ("exceptions", "triggers")
_OTHERS = (
    *("statement", "person", "organisation", "project", "source_ref", "quote", "speaker"),
    *("kind", "attribute", "value", "certainty", "authority", "source_type", "status"),
    *("milestone", "link", "replaces", "sensitive", "pinned"),
)
_FIELD_BY_KEY = {field_key(name): name for name in (*_DATES, *_LISTS, *_OTHERS)} | {
    "exception": "exceptions",
    "trigger": "triggers",
    "organization": "organisation",
}
_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_LONGEST_QUOTED_DATE = 40


def known_field(name: str) -> str | None:
    return _FIELD_BY_KEY.get(field_key(name))


def read_memories(
    reading: Reading, records: Sequence[Record], progress: Progress, ignored: Sequence[str] = ()
) -> Reading:
    """Adds each record to the reading, as an item or as a problem."""
    spellings = dict.fromkeys(name for record in records for name in record.fields)
    names = {spelling: known_field(spelling) for spelling in spellings}
    day_first = _day_order(records, [spelling for spelling in names if names[spelling] in _DATES])
    for record in progress.over(tr("Checking memories"), records):
        try:
            fields = _Fields(record, names, day_first)
            proposal = fields.proposal()
            organisation = fields.entity("organisation", EntityKind.ORGANISATION)
        except BadRecordError as error:
            add_problem(reading.problems, record.line, str(error))
            continue
        reading.items.append(Item(record.line, proposal))
        if organisation and organisation != proposal.subject:
            reading.entities.append(organisation)
    reading.entities = list(dict.fromkeys(reading.entities))
    reading.notes += ignored_note([*ignored, *(name for name in names if not names[name])])
    if reading.entities:
        reading.notes.append(
            tr("A memory that names both a person and an organisation is filed under the person.")
        )
    if day_first is not None:
        reading.notes.append(
            tr("Dates were read with the day first.")
            if day_first
            else tr("Dates were read with the month first.")
        )
    return reading


def _day_order(records: Sequence[Record], date_fields: list[str]) -> bool | None:
    """25/12/2026 settles 03/04/2026 in the same file, unless another date disagrees."""
    values = (record.fields.get(name) for name in date_fields for record in records)
    orders = {shows_day_first(value) for value in values if isinstance(value, str)} - {None}
    return orders.pop() if len(orders) == 1 else None


@cache
def _by_key(choices: Any) -> dict[str, Any]:
    return {field_key(choice): choice for choice in choices}


class _Fields:
    def __init__(
        self, record: Record, names: dict[str, str | None], day_first: bool | None
    ) -> None:
        self._day_first = day_first
        self._values: dict[str, object] = {}
        self._lists: dict[str, list[object]] = {name: [] for name in _LISTS}
        for spelling, value in record.fields.items():
            name = names[spelling]
            if name is None or value in (None, "", []):
                continue
            if name in _LISTS:
                self._lists[name] += list_of(value)
            elif self._values.setdefault(name, value) != value:
                raise BadRecordError(
                    tr("“{name}” is given twice, with different values. Keep one.", name=name)
                )

    def proposal(self) -> Proposal:
        statement = self._values.get("statement")
        if isinstance(statement, Number):
            raise BadRecordError(tr("“statement” must be text, not a number."))
        text = required_text(statement, "statement")
        status = self._choice("status", Status.CURRENT)
        if status is not Status.CURRENT:
            raise BadRecordError(
                tr(
                    "Its status is {status}, and only current memories come in from a plain file. "
                    "A Memlens export keeps every status.",
                    status=status,
                )
            )
        return Proposal(
            statement=text,
            subject=self.entity("person", EntityKind.PERSON)
            or self.entity("organisation", EntityKind.ORGANISATION),
            project=self._text("project"),
            kind=self._choice("kind", Kind.FACT),
            attribute=self._text("attribute"),
            value=self._value(),
            exceptions=self._exceptions(),
            certainty=self._choice("certainty", Certainty.FIRM),
            authority=self._choice("authority", Authority.STATEMENT),
            source_type=self._choice("source_type", SourceType.EXPLICIT),
            sensitive=self._switch("sensitive"),
            pinned=self._switch("pinned"),
            said_at=self._moment(self._values.get("said_at"), "said_at"),
            valid_from=self._moment(self._values.get("valid_from"), "valid_from"),
            expires=self._moment(self._values.get("expires"), "expires"),
            milestone=self._text("milestone"),
            link=self._text("link"),
            triggers=self._triggers(),
            replaces=self._text("replaces"),
            source_ref=self._text("source_ref"),
            speaker=self._text("speaker"),
            quote=self._text("quote"),
        )

    def entity(self, name: str, kind: EntityKind) -> EntityRef | None:
        text = self._text(name)
        return EntityRef(text, kind) if text else None

    def _text(self, name: str) -> str | None:
        return text_of(self._values[name], name) if name in self._values else None

    def _value(self) -> str | None:
        value = self._values.get("value")
        return str(value).lower() if isinstance(value, bool) else self._text("value")

    def _choice(self, name: str, default: _Choice) -> _Choice:
        text = self._text(name)
        if text is None:
            return default
        choices: Any = type(default)
        choice: _Choice | None = _by_key(choices).get(field_key(text))
        if choice is None:
            raise BadRecordError(
                tr("“{name}” must be one of: {names}.", name=name, names=", ".join(choices))
            )
        return choice

    def _switch(self, name: str) -> bool:
        answer = _SWITCHES.get(str(self._values.get(name, "")).strip().lower() or "no")
        if answer is None:
            raise BadRecordError(tr("“{name}” must be true or false.", name=name))
        return answer

    def _moment(self, value: object, name: str) -> Moment | None:
        text = text_of(value, name)
        if text is None:
            return None
        try:
            return parse_moment(text, day_first=self._day_first)
        except InvalidInputError as error:
            # A stray comma can push a statement into a date's column.
            like_a_date = len(text) <= _LONGEST_QUOTED_DATE and any(map(str.isdigit, text))
            if like_a_date and not holds_secret(text):
                raise BadRecordError(tr("In “{name}”, {error}", name=name, error=error)) from None
            raise BadRecordError(
                tr("“{name}” is not a date. Write it like 2026-03-25.", name=name)
            ) from None

    def _exceptions(self) -> tuple[ExceptionCase, ...]:
        cases = []
        for entry in self._lists["exceptions"]:
            if isinstance(entry, dict):
                until = self._moment(entry.get("until"), "exceptions.until")
                cases.append(
                    ExceptionCase(required_text(entry.get("text"), "exceptions.text"), until)
                )
            elif text := text_of(entry, "exceptions"):
                cases.append(ExceptionCase(text))
        return tuple(cases)

    def _triggers(self) -> tuple[str, ...]:
        return tuple(filter(None, (text_of(each, "triggers") for each in self._lists["triggers"])))
