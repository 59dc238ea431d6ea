"""The whole vault as nodes and edges, and the memories behind each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from app.beliefs.views import EntityLabel
from app.search.browse import Listing, Selection, browse
from store.errors import NotFoundError
from store.tables.conditions import AllOf, WithId
from store.tables.graph import Filing, Name, Relation
from store.vault import Vault
from store.vocabulary import EntityKind, Status
from store.words import identity, normal_form

MOST_SUGGESTIONS = 12


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    name: str
    kind: EntityKind
    # Current ones.
    memories: int


@dataclass(frozen=True, slots=True)
class Edge:
    """A relation or, with no label, a tie: the source has memories in the target, a project."""

    # It holds no text, and survives an edit of the label.
    id: str
    source: str
    target: str
    label: str | None
    memories: int
    # A relation's. It has several when the same was said in several projects.
    memory_ids: tuple[str, ...] = ()

    @property
    def pair(self) -> frozenset[str]:
        return frozenset((self.source, self.target))


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: dict[str, Node]
    edges: list[Edge]
    # The node that stands for each entity, merged or not. None does for one that is retired,
    # or that only a proposal names.
    node_ids: dict[str, str]


def read_graph(vault: Vault) -> Graph:
    with vault.read() as tx:
        names, relations, filings = tx.graph.names(), tx.graph.relations(), tx.graph.filings()
        node_ids = _node_ids(names, tx.graph.only_proposed())
    counts: Counter[str] = Counter()
    for *ids, number in filings:
        for node_id in {node_ids[id_] for id_ in ids if id_ in node_ids}:
            counts[node_id] += number
    nodes = {
        one.id: Node(one.id, one.name, one.kind, counts[one.id])
        for one in names
        if node_ids.get(one.id) == one.id
    }
    edges = _relations(relations, node_ids)
    return Graph(nodes, edges + _ties(filings, node_ids, {edge.pair for edge in edges}), node_ids)


def suggest(vault: Vault, text: str) -> list[EntityLabel]:
    """Those with every word of the text in a name or alias. Names that start so come first."""
    words = normal_form(text).split()
    if not words:
        return []
    with vault.read() as tx:
        names = tx.graph.names()
        node_ids = _node_ids(names, tx.graph.only_proposed())
    by_id = {one.id: one for one in names}
    matches = []
    for one in names:
        for name in (one.name, *one.aliases) if one.id in node_ids else ():
            plain = normal_form(name)
            if all(word in plain for word in words):
                matches.append((not plain.startswith(words[0]), plain, one.kind, node_ids[one.id]))
    best = list(dict.fromkeys(match[-1] for match in sorted(matches)))[:MOST_SUGGESTIONS]
    return [EntityLabel(id_, by_id[id_].name, by_id[id_].kind) for id_ in best]


def node_memories(vault: Vault, node_id: str) -> Listing:
    try:
        return browse(vault, Selection(entity_ids=(node_id,), group_by_kind=True))
    except NotFoundError:
        return Listing([])


def relation_memories(vault: Vault, memory_ids: Iterable[str]) -> Listing:
    with vault.read() as tx:
        rows = tx.listing.find(AllOf((WithId(frozenset(memory_ids)), Status.CURRENT)))
    return Listing([id_ for id_, _ in rows])


def tie_memories(vault: Vault, subject_id: str, project_id: str) -> Listing:
    with vault.read() as tx:
        family = tx.entities.family_ids
        return Listing(tx.graph.filed(family([subject_id]), family([project_id])))


def _node_ids(names: list[Name], only_proposed: Collection[str]) -> dict[str, str]:
    by_id = {one.id: one for one in names}
    node_ids = {}
    for one in names:
        target = one
        while target.merged_into:
            target = by_id[target.merged_into]
        if not target.retired:
            node_ids[one.id] = target.id
    known = {node_id for id_, node_id in node_ids.items() if id_ not in only_proposed}
    return {id_: node_id for id_, node_id in node_ids.items() if node_id in known}


def _relations(relations: list[Relation], node_ids: Mapping[str, str]) -> list[Edge]:
    alike = defaultdict(list)
    for one in relations:
        if one.subject_id in node_ids and one.object_id in node_ids:
            key = (node_ids[one.subject_id], node_ids[one.object_id], identity(one.label))
            alike[key].append(one)
    edges = []
    for (source, target, _), same in alike.items():
        ids = tuple(one.memory_id for one in same)
        edges.append(Edge(ids[0], source, target, same[0].label, len(ids), ids))
    return edges


def _ties(
    filings: list[Filing], node_ids: Mapping[str, str], related: set[frozenset[str]]
) -> list[Edge]:
    """Beside a relation between the same two, a tie would only double the line."""
    shared: Counter[tuple[str, str]] = Counter()
    for one in filings:
        subject, project = node_ids.get(one.subject_id or ""), node_ids.get(one.project_id or "")
        if subject and project and subject != project:
            shared[subject, project] += one.memories
    return [
        Edge(f"{subject}-{project}", subject, project, None, number)
        for (subject, project), number in shared.items()
        if frozenset((subject, project)) not in related
    ]
