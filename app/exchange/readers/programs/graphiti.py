"""Graphs from Graphiti and Zep: edges, nodes and episodes, in one list or in several."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path

from app.beliefs.names import is_owner_name
from app.exchange.readers.conversations.values import label_of
from app.exchange.readers.document import Document
from app.exchange.readers.mcp_memory import read_entity, relation_words
from app.exchange.readers.programs.dumps import Dump
from app.exchange.readers.programs.fields import Dates, Fields
from app.exchange.readers.programs.graphiti_episodes import Episodes
from app.exchange.readers.programs.sighting import dump_with, statement_in
from app.exchange.readers.programs.users import OWNER
from app.exchange.readers.records import BadRecordError, add_problem, list_of, required_text
from app.exchange.reading import FreeText, Item, Reading
from app.exchange.sources import PASTED
from app.progress import Progress
from app.review.proposal import EntityRef, Past, Proposal, Standing
from app.translation import tr
from store.vocabulary import EntityKind, SourceFormat, SourceType


class _Part(Enum):
    NODE = auto()
    EPISODE = auto()
    EDGE = auto()
    UNKNOWN = auto()


_SIGN = re.compile(r"""(?:uuid_?|valid_?at)["']?\s*:""", re.IGNORECASE)
_EMBEDDING = re.compile(r"""(_embedding["']\s*+:\s*+)\[[-+\d.,eE\s]{1000,}+\]""")
_LISTS = {
    **dict.fromkeys(("nodes", "entities"), _Part.NODE),
    "episodes": _Part.EPISODE,
    **dict.fromkeys(("facts", "edges"), _Part.EDGE),
}
# A field that every one has, and those of which one must stand beside it.
_MARKS = {
    _Part.EDGE: ("fact", ("uuid", "source_node_uuid", "valid_at")),
    _Part.EPISODE: ("content", ("entity_edges", "source_description", "valid_at")),
    _Part.NODE: ("uuid", ("labels",)),
}
_DATES = ("created_at", "valid_at", "invalid_at", "expired_at")
# Every node has one of these.
_EMPTY_LABELS = ("entity", "node")
_NOT_SET = ("", "none", "null", "nan", "nat", "0")
_NO_NODES = tr(
    "Some facts join nodes that are not in the file, so they come in as plain statements. Save "
    "the nodes with the edges to get relations."
)


def read(document: Document, progress: Progress) -> Reading | None:
    dump = dump_with(_SIGN, _without_embeddings(document, progress), progress)
    entries = list(_entries(dump)) if dump else []
    if not dump or not any(_is_telling(part, one) for part, _, one in entries):
        return None
    reading = Reading(SourceFormat.GRAPHITI, problems=dump.problems)
    parts: dict[_Part, list[Fields]] = defaultdict(list)
    for part, line, entry in entries:
        if isinstance(entry, Fields) and part is not _Part.UNKNOWN:
            parts[part].append(entry)
        else:
            add_problem(reading.problems, line, tr("It is not an edge, a node or an episode."))
    written = (one.value(name) for each in parts.values() for one in each for name in _DATES)
    # Graphiti takes a time without a zone for UTC.
    graph = _Graph(reading, Dates(written, bare_is_utc=True))
    for part, add in (
        (_Part.NODE, graph.add_node),
        (_Part.EPISODE, graph.episodes.add),
        (_Part.EDGE, graph.add_edge),
    ):
        for record in progress.over(tr("Checking memories"), parts[part]):
            try:
                add(record)
            except BadRecordError as error:
                add_problem(reading.problems, record.line, str(error))
    graph.finish(document.path or Path(PASTED))
    return reading


def _without_embeddings(document: Document, progress: Progress) -> Document:
    """They are nearly all of a file that has them, and slow to parse. Its lines stay."""
    text, count = _EMBEDDING.subn(
        lambda found: found[1] + "null" + "\n" * found[0].count("\n", len(found[1])), document.text
    )
    return Document(text, progress, document.name, document.path) if count else document


def _entries(dump: Dump) -> Iterator[tuple[_Part, int, object]]:
    line = 1
    for outer in (one for value in dump.values for one in list_of(value)):
        if not isinstance(outer, Fields):
            yield _Part.UNKNOWN, line, outer
            continue
        line = outer.line
        lists = [name for name in _LISTS if isinstance(outer.value(name), list)]
        # An edge has a list of episodes too.
        if outer.has("fact") or outer.has("source_node_uuid") or not lists:
            yield _part_of(outer), line, outer
            continue
        for name in lists:
            for entry in list_of(outer.value(name)):
                yield _LISTS[name], entry.line if isinstance(entry, Fields) else line, entry


def _part_of(record: Fields) -> _Part:
    """For a record that no list's name explains."""
    if record.has("fact") or record.has("source_node_uuid"):
        return _Part.EDGE
    if record.has("content"):
        return _Part.EPISODE
    return _Part.NODE if record.has("uuid", "name") else _Part.UNKNOWN


def _is_telling(part: _Part, record: object) -> bool:
    if not isinstance(record, Fields) or part is _Part.UNKNOWN:
        return False
    always, beside = _MARKS[part]
    return record.has(always) and any(map(record.has, beside))


def _entity(node: Fields) -> EntityRef:
    name = required_text(node.value("name"), "name")
    if is_owner_name(name):
        return OWNER
    written = filter(None, map(label_of, list_of(node.value("labels"))))
    labels = [one for one in written if one.lower() not in _EMPTY_LABELS]
    typed = (read_entity({"name": name, "entitytype": one}) for one in labels)
    thing = EntityRef(name, EntityKind.THING, label_of(", ".join(labels)))
    return next((one for one in typed if one.kind is not EntityKind.THING), thing)


def _item(record: Fields, proposal: Proposal, free_text: FreeText | None = None) -> Item:
    last_line = record.last_line if record.last_line > record.line else None
    return Item(record.line, proposal, last_line, key=record.label("uuid"), free_text=free_text)


def _reference(what: str, record: Fields) -> str:
    return f"Graph {what} {label_of(record.value('uuid')) or ''}".strip()


def _project_among(*entities: EntityRef | None) -> str | None:
    return next((one.name for one in entities if one and one.kind is EntityKind.PROJECT), None)


class _Graph:
    def __init__(self, reading: Reading, dates: Dates) -> None:
        self._reading, self._dates = reading, dates
        self.episodes = Episodes(dates)
        self._nodes: dict[str, EntityRef] = {}
        # The results of several searches overlap.
        self._seen: set[tuple[str, str]] = set()
        self._edges = 0
        self._lacks_nodes = False

    def add_node(self, node: Fields) -> None:
        entity, uuid = _entity(node), node.label("uuid")
        if uuid not in self._nodes:
            self._reading.entities.append(entity)
        if uuid:
            self._nodes.setdefault(uuid, entity)
        summary, project = node.text("summary"), _project_among(entity)
        if summary and self._is_new(node, summary):
            # A node's only date is its birth, and its summary has been rewritten since.
            proposal = Proposal(
                summary,
                subject=None if project else entity,
                project=project,
                source_type=SourceType.OBSERVED,
                source_ref=_reference("node", node),
            )
            self._reading.items.append(_item(node, proposal))

    def add_edge(self, edge: Fields) -> None:
        fact = statement_in(edge, "fact")
        if not self._is_new(edge, fact):
            return
        start, end = (
            self._nodes.get(edge.label(f"{which}_node_uuid") or "")
            for which in ("source", "target")
        )
        name = edge.label("name") or ""
        joins = bool(start and end and start != end and any(map(str.isalnum, name)))
        expires, episode = self._dates.read(edge, "invalid_at"), self.episodes.cited_by(edge)
        proposal = Proposal(
            fact,
            subject=start if joins or not _project_among(start) else None,
            relation=relation_words(name) if joins else None,
            object=end if joins else None,
            project=_project_among(start, end),
            source_type=SourceType.OBSERVED,
            said_at=self._dates.read(edge, "created_at"),
            valid_from=self._dates.read(edge, "valid_at"),
            expires=expires,
            has_period=True,
            source_ref=_reference("edge", edge) + (f", episode {episode.name}" if episode else ""),
            speaker=episode.speaker if episode else None,
            quote=episode.quote_for(fact) if episode else None,
            # Graphiti sets expired_at beside every invalid_at, even one that is still to come.
            past=None if expires else self._ending(edge),
        )
        self._edges += 1
        self._lacks_nodes |= not (start and end)
        self._reading.items.append(_item(edge, proposal, None if start else FreeText()))

    def finish(self, path: Path) -> None:
        reading = self._reading
        reading.transcripts = self.episodes.transcripts(path)
        reading.counts = {
            "entities": len(reading.entities),
            "relations": self._edges,
            "episodes": sum(len(one.turns) for one in reading.transcripts),
        }
        reading.notes += [_NO_NODES] if self._lacks_nodes else []
        reading.notes += self._dates.notes() + self.episodes.notes()

    def _is_new(self, record: Fields, statement: str) -> bool:
        uuid = record.label("uuid")
        if not uuid:
            return True
        before = len(self._seen)
        self._seen.add((uuid, statement))
        return len(self._seen) > before

    def _ending(self, edge: Fields) -> Past | None:
        """It has ended even if the date cannot be read."""
        if (edge.label("expired_at") or "").lower() in _NOT_SET:
            return None
        return Past(Standing.SHELVED, self._dates.read(edge, "expired_at"))
