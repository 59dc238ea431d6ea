"""Recalled memories as an agent gets them. Only what it is told is read from the vault."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime

from app.agents.protocol import Reply
from app.beliefs.ageing import confidence, is_fading
from app.beliefs.views import EvidenceView, MemoryView, approved_ref
from app.recall.answering import Given, Role
from app.recall.content import exceptions_at
from app.recall.doubts import certainty_of
from store.columns import moment_to_text
from store.records import Entity, Evidence, Memory, Moment
from store.transaction import Transaction
from store.vocabulary import EntityKind


def as_json(tx: Transaction, given: Sequence[Given], now: datetime, at: datetime) -> list[Reply]:
    """`at` is the moment that was asked about."""
    memories = [one.memory for one in given]
    named = {id_ for one in memories for id_ in (one.subject_id, one.project_id) if id_}
    entities = tx.entities.resolve(named)
    evidence = tx.provenance.evidence_for(one.id for one in memories)
    return [_fields(one, entities, evidence[one.memory.id], now, at) for one in given]


def day_told(view: MemoryView) -> date:
    return _day_told(view.evidence, view.created_at)


def _fields(
    given: Given,
    entities: Mapping[str, Entity],
    evidence: Sequence[Evidence],
    now: datetime,
    at: datetime,
) -> Reply:
    memory = given.memory
    subject, project = entities.get(memory.subject_id or ""), entities.get(memory.project_id or "")
    person = subject if subject and subject.kind is EntityKind.PERSON else None
    fields: Reply = {
        "id": memory.id,
        "statement": memory.statement,
        "role": given.role.value,
        "status": memory.status.value,
        "kind": memory.kind.value,
        "certainty": certainty_of(memory).value,
        "exceptions": exceptions_at(memory.exceptions, at),
        "person": person.name if person else None,
        "project": project.name if project else None,
        "attribute": memory.attribute,
        "value": memory.value,
        "authority": memory.authority.value,
        "source_type": memory.source_type.value,
        "source_ref": approved_ref(evidence, memory.believed_from),
        "said_by": _said_by(evidence),
        "date": _text(memory.said_at or _day_told(evidence, memory.created_at)),
        "confidence": confidence(memory, now),
        "flags": _flags(memory, given.role, now),
        "link": memory.link,
        "expires": _text(memory.expires),
        "valid_from": _text(memory.valid_from),
        "valid_until": _text(memory.valid_until),
    }
    return fields if person or subject is None else {**fields, "about": subject.name}


def _flags(memory: Memory, role: Role, now: datetime) -> list[str]:
    marks = {
        "sensitive": memory.sensitive,
        "pinned": memory.pinned,
        "fading": is_fading(memory, now),
        "conflict": role is Role.DISPUTED,
    }
    flags = [*map(str, memory.flags), *(mark for mark, applies in marks.items() if applies)]
    return list(dict.fromkeys(flags))


def _day_told(evidence: Sequence[Evidence | EvidenceView], created_at: datetime) -> date:
    """Where the owner was when it was typed or proposed; failing that, where they are now."""
    told = evidence[0].said_at if evidence and not evidence[0].source_id else None
    return (told if isinstance(told, datetime) else created_at.astimezone()).date()


def _said_by(evidence: Sequence[Evidence]) -> str:
    """Which other agents the owner uses, and which files they have, is not an agent's business."""
    first = evidence[0] if evidence else None
    if first is None or not (first.speaker or first.agent_id or first.source_id):
        return "the owner"
    return first.speaker or ("an agent" if first.agent_id else "an imported file")


def _text(moment: Moment | None) -> str | None:
    return moment_to_text(moment) if moment else None
