"""OpenMemory's export: memories.json, or the lines of memories.jsonl.gz."""

import re

from app.exchange.readers.document import Document
from app.exchange.readers.programs.fields import Dates, Fields
from app.exchange.readers.programs.sighting import dump_with, statement_in
from app.exchange.readers.programs.users import OWNER, person_of
from app.exchange.readers.records import BadRecordError, add_problem
from app.exchange.reading import FreeText, Item, Reading
from app.progress import Progress
from app.review.proposal import Past, Proposal, Standing
from app.translation import tr
from store.records import Moment
from store.vocabulary import SourceFormat, SourceType

_SIGN = re.compile(r"""\b(?:state|export[_ -]?meta)["']?\s*:""", re.IGNORECASE)
_STANDINGS = {
    "active": Standing.IN_USE,
    "paused": Standing.SHELVED,
    "archived": Standing.SHELVED,
    "deleted": Standing.DELETED,
}
_DATES = ("created_at", "updated_at", "archived_at", "deleted_at")


def read(document: Document, progress: Progress) -> Reading | None:
    dump = dump_with(_SIGN, document, progress)
    if dump is None or not dump.records:
        return None
    top = dump.records[0]
    listed = top.value("memories")
    entries: list[object] = listed if isinstance(listed, list) else [*dump.records]
    records = [one for one in entries if isinstance(one, Fields)]
    if not (top.has("export_meta", "memories") or any(map(_is_memory, records))):
        return None
    reading = Reading(SourceFormat.OPENMEMORY, problems=dump.problems)
    export = _Export(top if isinstance(listed, list) else Fields(), records)
    line = top.line
    for entry in progress.over(tr("Checking memories"), entries):
        line = entry.line if isinstance(entry, Fields) else line
        try:
            statement = statement_in(entry, "content")
            if isinstance(entry, Fields):
                reading.items.append(export.item(statement, entry))
        except BadRecordError as error:
            add_problem(reading.problems, line, str(error))
    reading.counts["memories"] = len(reading.items)
    reading.notes += export.dates.notes()
    return reading


def _state(record: Fields, name: str = "state") -> str:
    return (record.label(name) or "").lower()


def _is_memory(record: Fields) -> bool:
    return record.has("id", "content") and _state(record) in _STANDINGS


class _Export:
    def __init__(self, top: Fields, records: list[Fields]) -> None:
        written = (record.value(name) for record in records for name in _DATES)
        self.dates = Dates(written, bare_is_utc=True)
        user = top.child("user")
        self._person = person_of(user.label("name")) or person_of(user.label("user_id"))
        self._apps = {app.label("id"): app.label("name") for app in top.children("apps")}
        self._changes = {
            (change.label("memory_id"), _state(change, "new_state")): change
            for change in top.children("status_history")
        }

    def item(self, statement: str, record: Fields) -> Item:
        key, state = record.label("id"), _state(record) or "active"
        if state not in _STANDINGS:
            raise BadRecordError(
                tr("“state” must be one of: {names}.", names=", ".join(_STANDINGS))
            )
        in_use = _STANDINGS[state] is Standing.IN_USE
        app_id = record.label("app_id")
        proposal = Proposal(
            statement,
            subject=self._person,
            source_type=SourceType.OBSERVED,
            said_at=self._written_at(record, key, state),
            source_ref=f"OpenMemory {key}" if key else "OpenMemory",
            speaker=record.label("app", "app_name") or (app_id and self._apps.get(app_id)),
            past=None if in_use else Past(_STANDINGS[state], self._ended_at(record, key, state)),
        )
        # OpenMemory runs on one person's computer, so an export without a name is the owner's.
        clues = FreeText(about_owner=self._person in (None, OWNER))
        last_line = record.last_line if record.last_line > record.line else None
        return Item(record.line, proposal, last_line, key=key, free_text=clues)

    def _written_at(self, record: Fields, key: str | None, state: str) -> Moment | None:
        """A change of state moves updated_at too, which then says nothing about the wording."""
        was_shelved = any((key, one) in self._changes for one in ("paused", "archived"))
        if state == "active" and not was_shelved:
            return self.dates.read(record, "updated_at", "created_at")
        return self.dates.read(record, "created_at")

    def _ended_at(self, record: Fields, key: str | None, state: str) -> Moment | None:
        change = self._changes.get((key, state), Fields())
        return self.dates.read(record, f"{state}_at") or self.dates.read(change, "changed_at")
