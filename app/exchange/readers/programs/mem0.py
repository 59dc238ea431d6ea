"""What mem0's get_all() returns, saved by its user: self-hosted or hosted, of any version."""

import re
from collections.abc import Iterator

from app.exchange.readers.document import Document
from app.exchange.readers.mcp_memory import read_entity, relation_words
from app.exchange.readers.programs.dumps import Dump
from app.exchange.readers.programs.fields import Dates, Fields
from app.exchange.readers.programs.sighting import dump_with, statement_in
from app.exchange.readers.programs.users import clues_about, person_of
from app.exchange.readers.records import BadRecordError, add_problem, field_key, required_text
from app.exchange.reading import Item, Reading
from app.progress import Progress
from app.review.proposal import EntityRef, Past, Proposal, Standing
from app.translation import tr
from store.vocabulary import EntityKind, SourceFormat, SourceType

# By user id. None for an opaque one.
_People = dict[str, EntityRef | None]

_SIGN = re.compile(r"""\b(?:memory|results)["']?\s*:""", re.IGNORECASE)
_LISTS = ("results", "memories")
_BESIDE_MEMORY = ("id", "hash", "user_id", "agent_id", "run_id", "created_at")
_DATES = ("updated_at", "created_at", "expiration_date")
_SCOPES = ("user", "agent", "run")
# How many get_all() returns unless it is asked for more, and the argument that asks.
_DEFAULT_SIZES = {20: "top_k", 100: "limit"}
# The graph's name for the person who speaks, as in "user_id:_ida,_agent_id:_coach".
_SELF = re.compile(r"user_id:[_ ]*([^,]+)")


def read(document: Document, progress: Progress) -> Reading | None:
    dump = dump_with(_SIGN, document, progress)
    if dump is None:
        return None
    pages = [one for one in dump.records if _is_page(one)]
    entries = list(_entries(dump))
    records = [one for _, one in entries if isinstance(one, Fields)]
    relations = [one for page in pages for one in page.children("relations")]
    is_empty = not entries and any(page.has("results") for page in pages)
    if not is_empty and not any(map(_is_memory, records)):
        return None
    reading = Reading(SourceFormat.MEM0, problems=dump.problems)
    dates = Dates(record.value(name) for record in records for name in _DATES)
    ids = dict.fromkeys(record.label("user_id") for record in records)
    people = {id_: person_of(id_) for id_ in ids if id_}
    for line, entry in progress.over(tr("Checking memories"), entries):
        try:
            statement = statement_in(entry, "memory")
        except BadRecordError as error:
            add_problem(reading.problems, line, str(error))
            continue
        if isinstance(entry, Fields):
            reading.items.append(_memory(statement, entry, people, dates))
    reading.counts["memories"] = len(reading.items)
    if relations:
        _add_relations(reading, relations, people, progress)
    reading.notes += _may_be_partial(pages, len(entries)) + dates.notes()
    return reading


def _is_page(record: Fields) -> bool:
    return not record.has("memory") and isinstance(record.value(*_LISTS), list)


def _is_memory(record: Fields) -> bool:
    return isinstance(record.value("memory"), str) and any(map(record.has, _BESIDE_MEMORY))


def _entries(dump: Dump) -> Iterator[tuple[int, object]]:
    """All that stands where a memory should, with its line or that of the object before it."""
    line = 1
    for value in dump.values:
        for outer in value if isinstance(value, list) else [value]:
            inner = outer.value(*_LISTS) if isinstance(outer, Fields) and _is_page(outer) else None
            for entry in inner if isinstance(inner, list) else [outer]:
                line = entry.line if isinstance(entry, Fields) else line
                yield line, entry


def _memory(statement: str, record: Fields, people: _People, dates: Dates) -> Item:
    key, person = record.label("id"), people.get(record.label("user_id") or "")
    scopes = (f"{one} {id_}" for one in _SCOPES if (id_ := record.label(f"{one}_id")))
    # The result of add() has the same shape, and lists what the call removed too.
    deleted = (record.label("event") or "").upper() == "DELETE"
    proposal = Proposal(
        statement,
        subject=person,
        source_type=SourceType.OBSERVED,
        said_at=dates.read(record, "updated_at", "created_at"),
        expires=dates.read(record, "expiration_date"),
        source_ref=", ".join([f"mem0 {key}" if key else "mem0", *scopes]),
        speaker=record.label("actor_id", "agent_id", "app_id"),
        past=Past(Standing.DELETED) if deleted else None,
    )
    last_line = record.last_line if record.last_line > record.line else None
    return Item(record.line, proposal, last_line, key=key, free_text=clues_about(person))


def _add_relations(
    reading: Reading, relations: list[Fields], people: _People, progress: Progress
) -> None:
    users = {field_key(id_): person for id_, person in people.items()}
    for relation in progress.over(tr("Checking relations"), relations):
        try:
            reading.items.append(Item(relation.line, _relation(relation, users)))
        except BadRecordError as error:
            add_problem(reading.problems, relation.line, str(error))
    reading.counts["relations"] = len(reading.items) - reading.counts["memories"]


def _relation(record: Fields, users: _People) -> Proposal:
    label = required_text(record.value("relationship", "relation"), "relationship")
    words = relation_words(label)
    start, end = _end(record, users, "source"), _end(record, users, "target", "destination")
    whole = start is not None and end is not None
    return Proposal(
        f"{start.name if start else 'The user'} {words} {end.name if end else 'the user'}",
        subject=start,
        relation=words if whole else None,
        object=end if whole else None,
        source_type=SourceType.OBSERVED,
        source_ref="mem0 graph",
    )


def _end(record: Fields, users: _People, *names: str) -> EntityRef | None:
    """None for a user who has only an opaque id."""
    name = required_text(record.value(*names), names[0])
    if found := _SELF.match(name):
        return person_of(found[1])
    if field_key(name) in users:
        return users[field_key(name)]
    # The graph keeps every name in lower case, with underscores.
    fields: dict[str, object] = {
        "name": name.replace("_", " "),
        "entitytype": record.label(f"{names[0]}_type"),
    }
    entity = read_entity(fields)
    return person_of(name) or entity if entity.kind is EntityKind.PERSON else entity


def _may_be_partial(pages: list[Fields], size: int) -> list[str]:
    if pages and all(page.has("next") for page in pages):
        total = pages[-1].label("count") or ""
        is_short = total.isdecimal() and len(total) < 12 and int(total) > size
        if not is_short and not pages[-1].value("next"):
            return []
        said = [tr("This is only part of what mem0 holds."), tr("Save and import its other pages.")]
        if is_short:
            said.insert(
                1, tr("It has {size:,} of {total:,} memories.", size=size, total=int(total))
            )
        return [" ".join(said)]
    if argument := _DEFAULT_SIZES.get(size):
        return [
            tr(
                "It has exactly {size} memories, which is where mem0 stops unless asked for "
                "more. There may be others: save it again with get_all(…, {argument}=10000).",
                size=size,
                argument=argument,
            )
        ]
    return []
