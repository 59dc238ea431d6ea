"""Records as the JSON that scripts are written against."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from app.beliefs.detail import MemoryDetail
from app.beliefs.views import EntityLabel, EvidenceView, MemoryView
from app.codec import to_plain
from app.selection.scores import Score
from app.vocabulary import EntityKind
from ui.cli.reasons import flag_reasons, why_proposed

_RESHAPED = (
    "exceptions",
    "exceptions_in_force",
    "flags",
    "project",
    "evidence",
    "salience",
    "carry",
)
_AS_THEY_ARE = [field.name for field in fields(MemoryView) if field.name not in _RESHAPED]


def flags_of(memory: MemoryView) -> list[str]:
    marks = {"sensitive": memory.sensitive, "pinned": memory.pinned, "fading": memory.fading}
    raised = [*map(str, memory.flags), *(mark for mark, applies in marks.items() if applies)]
    return list(dict.fromkeys(raised))


def memory_json(memory: MemoryView) -> dict[str, Any]:
    return {
        **{name: _plain(getattr(memory, name)) for name in _AS_THEY_ARE},
        "person": _name_if(memory.subject, EntityKind.PERSON),
        "organisation": _name_if(memory.subject, EntityKind.ORGANISATION),
        "project": memory.project and memory.project.name,
        "exceptions": [case.text for case in memory.exceptions_in_force],
        "exceptions_ended": [
            case.text for case in memory.exceptions if case not in memory.exceptions_in_force
        ],
        "exceptions_until": {text: to_plain(until) for text, until in memory.exceptions if until},
        "flags": flags_of(memory),
        "flag_reasons": flag_reasons(memory),
        "why": why_proposed(memory),
        "source_id": next((one.source_id for one in memory.evidence if one.source_id), None),
        "source_ref": memory.source_ref,
        "replaced_by": memory.replaced_by_id,
        **scores_json(memory.salience, memory.carry),
    }


def scores_json(salience: Score | None, carry: Score | None) -> dict[str, Any]:
    return {
        "salience": salience and salience.value,
        "salience_reasons": salience.reasons if salience else (),
        "carry": carry and carry.value,
        "carry_reasons": carry.reasons if carry else (),
    }


def memories_json(memories: Iterable[MemoryView]) -> list[dict[str, Any]]:
    return [memory_json(memory) for memory in memories]


def detail_json(detail: MemoryDetail) -> dict[str, Any]:
    return {
        **memory_json(detail.memory),
        "history": to_plain(detail.history),
        "evidence": [_evidence_json(one) for one in detail.memory.evidence],
        "replaced_by_id": detail.replaced_by and detail.replaced_by.id,
        "replaced_by": detail.replaced_by and detail.replaced_by.id,
        "lineage": memories_json(detail.lineage),
        "copies_inside": list(detail.copies_inside),
        "copies_outside": list(detail.copies_outside),
        "read_by": to_plain(detail.read_by),
        "rivals": memories_json(detail.rivals),
        "could_be": to_plain(detail.could_be),
    }


def _evidence_json(evidence: EvidenceView) -> dict[str, Any]:
    return {field.name: _plain(getattr(evidence, field.name)) for field in fields(evidence)}


def _plain(value: object) -> Any:
    # The short way matters in a list of 100,000.
    return value if value is None or isinstance(value, str | int | float) else to_plain(value)


def _name_if(entity: EntityLabel | None, kind: EntityKind) -> str | None:
    return entity.name if entity and entity.kind is kind else None
