"""create_entities, add_observations and create_relations: each item becomes a proposal."""

from contextlib import suppress

from app.agents.call import Call, Handled
from app.agents.graph import shapes
from app.agents.graph.entries import Graph, Node, relation_statement
from app.agents.graph.reading import MOST_SHOWN
from app.agents.graph.report import Report
from app.agents.proposing import WAITS, submit, told
from app.agents.protocol import NotAllowedError
from app.beliefs.names import OWNER_NAME, is_owner_name
from app.review.intake import Verdict
from app.review.limits import LONGEST_NAME
from app.review.proposal import EntityRef, Proposal
from store.errors import NotFoundError
from store.records import Entity
from store.tables.conditions import About, AllOf, AnyOf, ProposedBy, WithId
from store.vocabulary import Answer, EntityKind, SourceType, Status

_OWNER = EntityRef(OWNER_NAME)
_WAITS = "Reads will not show it until the owner approves."
# The gate's own reason could name the entities that a name might mean.
_UNUSABLE = "A name or text in it is too long, or could mean several things."
_KNOWN = "This entity is known already."


def create_entities(call: Call) -> Handled:
    """Unlike the reference, this does not drop the observations of a name that exists."""
    adder, given = _Adder(call), shapes.records(call.arguments, "entities")
    entities = [(one, shapes.texts(one, "observations")) for one in given]
    shapes.check_count([text for _, texts in entities for text in texts or [""]])
    created = []
    for number, (one, texts) in enumerate(entities, start=1):
        ref = shapes.entity_ref(one)
        item, known = f"entity {number}", adder.known(ref.name, ref.kind)
        taken = adder.observe(item, known or ref, texts)
        if known and not texts:
            adder.report.add(item, Answer.DUPLICATE, _KNOWN)
        elif taken or (not texts and adder.propose(item, ref, Node.of(ref).introduction)):
            type_ = one.text("entityType") or ""
            created.append({"name": ref.name, "entityType": type_, "observations": taken})
    return adder.report.handled({"entities": created})


def add_observations(call: Call) -> Handled:
    adder = _Adder(call)
    additions = [
        (one.required("entityName", LONGEST_NAME), shapes.texts(one, "contents"))
        for one in shapes.records(call.arguments, "observations")
    ]
    shapes.check_count([text for _, texts in additions for text in texts])
    results = []
    for number, (name, texts) in enumerate(additions, start=1):
        # Raising undoes the whole call, as in the reference.
        if (ref := adder.known(name)) is None:
            raise NotFoundError(
                f"Entity with name {name} not found, among those that this agent may read or has "
                "proposed. Nothing was added. Use create_entities for it."
            )
        taken = adder.observe(f"entity {number}", ref, texts)
        results.append({"entityName": name, "addedObservations": taken})
    return adder.report.handled({"results": results})


def create_relations(call: Call) -> Handled:
    adder = _Adder(call)
    created = [
        relation.as_json()
        for number, relation in enumerate(shapes.relations(call.arguments), start=1)
        if adder.relate(f"relation {number}", relation)
    ]
    return adder.report.handled({"relations": created})


class _Adder:
    def __init__(self, call: Call) -> None:
        call.require_leave_to_propose()
        self._call = call
        self.report = Report()

    def known(self, name: str, kind: EntityKind = EntityKind.THING) -> EntityRef | None:
        """One that the agent can know of. A thing stands for any kind."""
        if kind in (EntityKind.PERSON, EntityKind.THING) and is_owner_name(name):
            return _OWNER
        for entity in self._named(name):
            if kind in (EntityKind.THING, entity.kind) and self._is_visible(entity):
                return EntityRef(entity.name, entity.kind)
        return None

    def observe(self, item: str, ref: EntityRef, texts: list[str]) -> list[str]:
        """Returns those that were taken."""
        return [
            text
            for number, text in enumerate(texts, start=1)
            if self.propose(f"observation {number} of {item}", ref, self._as_stored(text))
        ]

    def propose(self, item: str, ref: EntityRef, statement: str) -> bool:
        project = self._as_scope(ref)
        return self._submit(
            item,
            Proposal(
                statement,
                subject=None if project else ref,
                project=project or self._call.reach.project_to_propose_in(None),
                source_type=SourceType.OBSERVED,
            ),
        )

    def relate(self, item: str, relation: shapes.Relation) -> bool:
        start, end = self._end(relation.start), self._end(relation.end)
        words = self._stored_words(relation) or relation.words
        project = self._as_scope(start) or self._as_scope(end)
        return self._submit(
            item,
            Proposal(
                relation_statement(start.name, words, end.name),
                subject=start,
                relation=words,
                object=end,
                project=project or self._call.reach.project_to_propose_in(None),
                source_type=SourceType.OBSERVED,
            ),
        )

    def _submit(self, item: str, proposal: Proposal) -> bool:
        [outcome] = submit(self._call, [proposal])
        answer, reason = told(self._call, outcome)
        if outcome.verdict is Verdict.INVALID:
            reason = _UNUSABLE
        elif answer is Answer.DUPLICATE and outcome.status is Status.CURRENT:
            reason = "The graph has this already."
        reason = reason.replace(WAITS, _WAITS)
        self.report.add(item, answer, reason, outcome.memory_id, outcome.refusal)
        return answer in (Answer.PENDING, Answer.SAVED)

    def _end(self, name: str) -> EntityRef:
        """A hidden one keeps its kind, so that the gate knows a person for one."""
        kind = next((one.kind for one in self._named(name)), EntityKind.THING)
        return self.known(name) or EntityRef(name, kind)

    def _as_scope(self, ref: EntityRef) -> str | None:
        """A project that was not granted is only a subject, whether it exists or not."""
        if ref.kind is EntityKind.PROJECT:
            with suppress(NotAllowedError):
                return self._call.reach.project_to_propose_in(ref.name)
        return None

    def _as_stored(self, text: str) -> str:
        """An observation that was read here and is sent back loses the brackets it was given."""
        call = self._call
        if text.endswith("]") and call.account.grant.reads_anything:
            starts = [text[:at] for at in range(len(text)) if text.startswith(" [", at)][:20]
            ids = frozenset(one.id for one in call.tx.memories.worded_like(starts))
            for entry in Graph(call).entries(WithId(ids), len(ids)):
                if entry.observation == text:
                    return entry.memory.statement
        return text

    def _stored_words(self, relation: shapes.Relation) -> str | None:
        """Likewise for a relation."""
        if relation.type.endswith("]") and self._call.account.grant.reads_anything:
            graph = Graph(self._call)
            for entry in graph.touching(graph.named(relation.start), MOST_SHOWN):
                if entry.relation == relation:
                    return entry.memory.relation
        return None

    def _named(self, name: str) -> list[Entity]:
        entities = self._call.tx.entities
        found = set(entities.resolve(one.id for one in entities.named(name)).values())
        return sorted(found, key=lambda one: (list(EntityKind).index(one.kind), one.created_at))

    def _is_visible(self, entity: Entity) -> bool:
        call = self._call
        if self._as_scope(EntityRef(entity.name, entity.kind)):
            return True
        seen = AnyOf((AllOf((Status.CURRENT, call.reach.everything)), ProposedBy(call.account.id)))
        about = About(frozenset(call.tx.entities.family_ids([entity.id])))
        return bool(call.tx.listing.find(AllOf((about, seen)), limit=1))
