"""The memory file of the reference MCP server and its forks: entities and relations."""

import re

from app.exchange.readers.document import Document
from app.exchange.readers.records import (
    BadRecordError,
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
from app.translation import tr
from store.vocabulary import EntityKind, SourceFormat, SourceType

# Agents choose these freely. Any other type is a thing, and is kept as its note.
_TYPE_WORDS = {
    EntityKind.PERSON: (
        "person people human individual user defaultuser contact colleague coworker employee "
        "friend familymember teammember"
    ),
    EntityKind.PROJECT: "project projects softwareproject sideproject",
    EntityKind.ORGANISATION: (
        "organisation organization org company business corporation employer institution "
        "university school team department agency charity nonprofit"
    ),
    EntityKind.THING: "thing",
}
_KINDS = {word: kind for kind, words in _TYPE_WORDS.items() for word in words.split()}
_USED_FIELDS = {"type", "name", "entitytype", "observations", "from", "to", "relationtype"}
_MARKER = "_aim"
_WORD_BREAK = re.compile(r"[\s_]+|(?<=[a-z]{2})(?=[A-Z][a-z])")


def read(document: Document, progress: Progress) -> Reading | None:
    found = document.json
    if found is None or not _is_graph(found.records):
        return None
    reading = Reading(SourceFormat.MCP_MEMORY, problems=list(found.problems))
    records = [
        Record(line, _flatten(fields))
        for line, fields in found.records
        if fields.get("type") != _MARKER
    ]
    graph = _Graph(reading, records)
    for record in progress.over(tr("Checking memories"), records):
        try:
            graph.add(record)
        except BadRecordError as error:
            add_problem(reading.problems, record.line, str(error))
    names = (name for record in records if _type(record.fields) for name in record.fields)
    reading.notes += ignored_note(name for name in names if name not in _USED_FIELDS)
    relations = sum(item.proposal.relation is not None for item in reading.items)
    reading.counts = {
        "entities": len(reading.entities),
        "observations": len(reading.items) - relations,
        "relations": relations,
    }
    return reading


def _is_graph(records: list[Record]) -> bool:
    """Most of the first records decide, so that one stray line does not."""
    first = [_flatten(fields) for _, fields in records[:1_000]]
    plain = sum("statement" in fields for fields in first)
    graph = sum(
        "statement" not in fields and (_type(fields) is not None or fields.get("type") == _MARKER)
        for fields in first
    )
    return graph > plain


def _flatten(fields: dict[str, object]) -> dict[str, object]:
    """One fork nests the fields under "data"."""
    nested = fields.get("data")
    if isinstance(nested, dict):
        fields = {name: value for name, value in fields.items() if name != "data"} | nested
    return {
        key if (key := field_key(name)) in (*_USED_FIELDS, "statement") else name: value
        for name, value in fields.items()
    }


def _type(fields: dict[str, object]) -> str | None:
    declared = fields.get("type")
    if declared is None:
        # The server's read_graph result has no "type".
        if "entitytype" in fields and "observations" in fields:
            return "entity"
        return "relation" if "relationtype" in fields else None
    word = field_key(declared) if isinstance(declared, str) else None
    return word if word in ("entity", "relation") else None


def read_entity(fields: dict[str, object]) -> EntityRef:
    name = required_text(fields.get("name"), "name")
    type_ = text_of(fields.get("entitytype"), "entityType")
    kind = _KINDS.get(field_key(type_ or ""))
    return EntityRef(name, kind) if kind else EntityRef(name, EntityKind.THING, type_)


def relation_words(relation_type: str) -> str:
    """works_at, worksAt and WORKS_AT all read "works at"; CEO_of keeps its capitals."""
    words = _WORD_BREAK.sub(" ", relation_type).split()
    if not words:
        raise BadRecordError(tr("“relationType” is missing or empty."))
    shouted = relation_type.isupper()
    return " ".join(word.lower() if shouted or word.istitle() else word for word in words)


class _Graph:
    def __init__(self, reading: Reading, records: list[Record]) -> None:
        """Collects the entities first: a relation may come before its ends."""
        self._reading = reading
        self._by_name: dict[str, EntityRef] = {}
        self._listed: set[EntityRef] = set()
        for _, fields in records:
            if _type(fields) == "entity":
                self._declare(fields)

    def _declare(self, fields: dict[str, object]) -> None:
        try:
            entity = read_entity(fields)
        except BadRecordError:
            return  # Reported when its line is added.
        earlier = self._by_name.setdefault(entity.name, entity)
        if earlier.kind is EntityKind.THING and entity.kind is not EntityKind.THING:
            self._by_name[entity.name] = entity

    def add(self, record: Record) -> None:
        match _type(record.fields):
            case "entity":
                self._add_entity(record)
            case "relation":
                self._add_relation(record)
            case _:
                raise BadRecordError(tr("Its “type” is neither entity nor relation."))

    def _add_entity(self, record: Record) -> None:
        entity = read_entity(record.fields)
        # A repeated name is one entity, but a person and a project of one name stay apart.
        if entity.kind is EntityKind.THING:
            entity = self._by_name[entity.name]
        if entity not in self._listed:
            self._listed.add(entity)
            self._reading.entities.append(entity)
        for number, value in enumerate(list_of(record.fields.get("observations")), start=1):
            try:
                statement = text_of(value, f"observation {number}")
            except BadRecordError as error:
                add_problem(self._reading.problems, record.line, str(error))
                continue
            if statement:
                self._reading.items.append(Item(record.line, _observation(statement, entity)))

    def _add_relation(self, record: Record) -> None:
        start, end = (self._end(record.fields, name) for name in ("from", "to"))
        relation = relation_words(required_text(record.fields.get("relationtype"), "relationType"))
        projects = (each.name for each in (start, end) if each.kind is EntityKind.PROJECT)
        proposal = Proposal(
            f"{start.name} {relation} {end.name}",
            subject=start,
            relation=relation,
            object=end,
            project=next(projects, None),
            source_type=SourceType.OBSERVED,
        )
        self._reading.items.append(Item(record.line, proposal))

    def _end(self, fields: dict[str, object], which: str) -> EntityRef:
        name = required_text(fields.get(which), which)
        return self._by_name.get(name) or EntityRef(name, EntityKind.THING)


def _observation(statement: str, entity: EntityRef) -> Proposal:
    if entity.kind is EntityKind.PROJECT:
        return Proposal(statement, project=entity.name, source_type=SourceType.OBSERVED)
    return Proposal(statement, subject=entity, source_type=SourceType.OBSERVED)
