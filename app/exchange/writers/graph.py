"""The file of the reference MCP memory server: entities with observations, then relations."""

import json
from dataclasses import dataclass, field, replace
from typing import Any, BinaryIO

from app.beliefs.names import OWNER_NAME, is_owner
from app.briefs.entries import Writer, one_line
from app.exchange.readers.mcp_memory import read_entity
from app.exchange.writers.extract import Extract
from app.review.limits import relation_sentence
from store.records import Entity, Memory
from store.vocabulary import Certainty, EntityKind

# JSON allows these unescaped, but some programs end a line at them.
_LINE_BREAKS = {ord(one): f"\\u{ord(one):04x}" for one in "\x85\u2028\u2029"}
_MOST_WORDS_IN_A_TYPE = 3


@dataclass(slots=True)
class _Node:
    name: str
    type: str
    # In order, each once.
    observations: dict[str, None] = field(default_factory=dict)


def write(stream: BinaryIO, extract: Extract) -> None:
    graph = _Graph(Writer(extract.tx, None, extract.now))
    for batch in extract.batches():
        entities = extract.tx.entities.resolve(set().union(*(one.entity_ids for one in batch)))
        for memory in batch:
            ends = (memory.subject_id, memory.object_id, memory.project_id)
            graph.add(memory, *(entities.get(id_ or "") for id_ in ends))
    for node in graph.nodes.values():
        fields = {"name": node.name, "entityType": node.type, "observations": [*node.observations]}
        _write_line(stream, {"type": "entity", **fields})
    for start, label, end in graph.relations:
        _write_line(stream, {"type": "relation", "from": start, "to": end, "relationType": label})


class _Graph:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._names: set[str] = set()
        # By id; the owner, who also gets what is about nobody, is under None.
        self.nodes: dict[str | None, _Node] = {}
        self.relations: dict[tuple[str, str, str], None] = {}

    def add(
        self, memory: Memory, subject: Entity | None, other: Entity | None, project: Entity | None
    ) -> None:
        """The server has no field for a hedge, an exception or a scope, so these are spelt out."""
        entry = self._writer.entry(memory)
        notes = entry.notes
        if project and subject and project not in (subject, other):
            notes += (f"in the project {one_line(project.name)}",)
        text = replace(entry, statement=memory.statement, notes=notes).text
        node = self._node(subject or project)
        # A bare edge would pass a proposed relation off as a settled one.
        if subject and memory.relation and other and memory.certainty is Certainty.FIRM:
            self.relations[node.name, memory.relation, self._node(other).name] = None
            if text == relation_sentence(subject.name, memory.relation, other.name):
                return
        node.observations[text] = None

    def _node(self, entity: Entity | None) -> _Node:
        key = None if entity is None or is_owner(entity) else entity.id
        if key not in self.nodes:
            name, kind = (entity.name, entity.kind) if entity else (OWNER_NAME, EntityKind.PERSON)
            # The server knows an entity by its name alone.
            while name in self._names:
                name = f"{name} ({kind})"
            self._names.add(name)
            self.nodes[key] = _Node(name, _type_of(entity) if entity else kind)
        return self.nodes[key]


def _type_of(entity: Entity) -> str:
    """An import keeps a type that is not one of ours, such as “event”, as a thing's note."""
    note = entity.note if entity.kind is EntityKind.THING else None
    if note and len(note.split()) <= _MOST_WORDS_IN_A_TYPE:
        read_back = read_entity({"name": entity.name, "entitytype": note})
        if read_back.kind is EntityKind.THING:
            return note
    return entity.kind


def _write_line(stream: BinaryIO, record: dict[str, Any]) -> None:
    line = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    stream.write(f"{line.translate(_LINE_BREAKS)}\n".encode())
