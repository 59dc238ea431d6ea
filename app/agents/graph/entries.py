"""The memories that one agent may read, as observations of entities and relations between them.

An entity exists here only through such a memory.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from app import wording
from app.agents.call import Call
from app.agents.graph.shapes import Relation
from app.beliefs.ageing import has_passed, is_fading
from app.beliefs.names import OWNER_NAME, is_owner, is_owner_name
from app.review.proposal import EntityRef
from store.days import start_of
from store.records import Entity, Memory
from store.tables.conditions import About, AllOf, AnyOf, Condition, InScope, WithId
from store.tables.listing import Order
from store.vocabulary import Authority, Certainty, EntityKind, Kind, SourceType, Status
from store.words import normal_form

# Any more than this is a description, which no one has granted the agent.
_LONGEST_TYPE = 40
_QUALIFIERS = {
    Certainty.PROPOSED: "proposed, not decided",
    Certainty.CONSIDERED: "considered, not chosen",
    Certainty.UNVERIFIED: "unverified",
    Authority.DRAFT: "from a draft",
    SourceType.INFERRED: "inferred",
    SourceType.EXTERNAL: "from an outside source",
    Kind.OPEN_LOOP: "still open",
    Kind.EPISODE: "a lesson from earlier work",
}


class Node(NamedTuple):
    name: str
    type: str

    @classmethod
    def of(cls, entity: Entity | EntityRef) -> Self:
        is_typed = entity.kind is EntityKind.THING and len(entity.note or "") <= _LONGEST_TYPE
        return cls(entity.name, (is_typed and entity.note) or entity.kind.value)

    @property
    def introduction(self) -> str:
        """The memory that stands for an entity of which nothing else is said."""
        return f"{self.name} is {'an' if self.type[0].lower() in 'aeiou' else 'a'} {self.type}"


# What that server's prompts call the user. Memories about no one in particular go here too.
OWNER = Node("default_user", EntityKind.PERSON.value)


def relation_statement(start: str, words: str, end: str) -> str:
    start = "The owner" if is_owner_name(start) else start
    return f"{start} {words} {'the owner' if is_owner_name(end) else end}"


@dataclass(frozen=True, slots=True, repr=False)
class Entry:
    memory: Memory
    node: Node
    # The other end, of a relation.
    other: Node | None
    # In brackets, or empty.
    qualifiers: str

    @property
    def nodes(self) -> tuple[Node, ...]:
        return (self.node, self.other) if self.other else (self.node,)

    @property
    def relation(self) -> Relation | None:
        words = f"{self.memory.relation}{self.qualifiers}"
        return Relation(self.node.name, words, self.other.name) if self.other else None

    @property
    def observation(self) -> str | None:
        """None when the entity or the relation says it all."""
        statement = self.memory.statement
        if self.other:
            plain = relation_statement(self.node.name, self.memory.relation or "", self.other.name)
            if normal_form(statement) == normal_form(plain):
                return None
        elif statement == self.node.introduction and not self.qualifiers:
            return None
        return statement + self.qualifiers


class Graph:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._readable = call.reach.readable()
        scopes = self._readable.project_ids
        self._spans_projects = scopes is None or len(set(self._entities(scopes).values())) > 1
        # Whether any look so far has met its limit.
        self.was_cut = False

    def entries(self, condition: Condition, most: int) -> list[Entry]:
        """Decisions and constraints first, and of each kind the newest."""
        tx = self._call.tx
        wanted = AllOf((Status.CURRENT, self._readable, condition))
        ids = [id_ for id_, _ in tx.listing.find(wanted, Order.BY_KIND, most + 1)]
        self.was_cut |= len(ids) > most
        del ids[most:]
        found = tx.memories.get(ids)
        entities = self._entities({id_ for one in found.values() for id_ in one.entity_ids})
        disputed = self._disputed(ids)
        return [
            self._entry(found[id_], entities, disputed=id_ in disputed)
            for id_ in ids
            if self._holds_now(found[id_])
        ]

    def named(self, name: str) -> set[Node]:
        """Whether or not the agent may know of them: only their entries are ever shown."""
        if is_owner_name(name):
            return {OWNER}
        ids = (one.id for one in self._call.tx.entities.named(name))
        return set(map(_node, self._entities(ids).values()))

    def touching(self, nodes: set[Node], most: int) -> list[Entry]:
        """Their observations, and the relations with either end among them."""
        entities = self._call.tx.entities
        ids = {one.id for node in nodes - {OWNER} for one in entities.named(node.name)}
        parts: list[Condition] = [About(frozenset(entities.family_ids(ids)))]
        if OWNER in nodes:
            owners = {one.id for one in entities.named(OWNER_NAME) + entities.named(OWNER.name)}
            parts += [About(frozenset(entities.family_ids(owners))), InScope(frozenset())]
        found = self.entries(AnyOf(tuple(parts)), most)
        return [entry for entry in found if not nodes.isdisjoint(entry.nodes)]

    def _entities(self, ids: Iterable[str]) -> dict[str, Entity]:
        return self._call.tx.entities.resolve(ids)

    def _disputed(self, ids: list[str]) -> set[str]:
        """Only by what the agent may read too."""
        tx = self._call.tx
        pairs = [
            {one.memory_id, one.other_memory_id}
            for one in tx.conflicts.involving(ids)
            if one.settled_at is None
        ]
        wanted = AllOf((Status.CURRENT, self._readable, WithId(frozenset().union(*pairs))))
        shown = {id_ for id_, _ in tx.listing.find(wanted)}
        return {id_ for pair in pairs if pair <= shown for id_ in pair}

    def _holds_now(self, memory: Memory) -> bool:
        now, start = self._call.now, memory.valid_from
        ended = any(end and has_passed(end, now) for end in (memory.expires, memory.valid_until))
        return not ended and not (start and start_of(start) > now)

    def _entry(self, memory: Memory, entities: Mapping[str, Entity], *, disputed: bool) -> Entry:
        ids = (memory.subject_id, memory.object_id, memory.project_id)
        subject, object_, project = (entities.get(id_ or "") for id_ in ids)
        home = subject or project
        other = object_ if subject and memory.relation else None
        qualifiers = self._qualifiers(memory)
        if disputed:
            qualifiers.append("another memory disagrees")
        if self._spans_projects and project and project not in (home, other):
            qualifiers.append(f"in project {project.name}")
        brackets = f" [{'; '.join(qualifiers)}]" if qualifiers else ""
        node = _node(home) if home else OWNER
        return Entry(memory, node, _node(other) if other else None, brackets)

    def _qualifiers(self, memory: Memory) -> list[str]:
        now = self._call.now
        traits = (memory.certainty, memory.authority, memory.source_type, memory.kind)
        found = [_QUALIFIERS[trait] for trait in traits if trait in _QUALIFIERS]
        if is_fading(memory, now):
            found.append("not confirmed for a long time")
        if memory.expires:
            found.append(f"until {wording.day(memory.expires)}")
        for text, until in memory.exceptions:
            if until is None:
                found.append(f"exception: {text}")
            elif not has_passed(until, now):
                found.append(f"exception until {wording.day(until)}: {text}")
        return found


def _node(entity: Entity) -> Node:
    return OWNER if is_owner(entity) or entity.name == OWNER.name else Node.of(entity)
