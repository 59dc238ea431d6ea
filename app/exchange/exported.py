"""Reads our own export into records. A damaged one is reported and the rest is kept."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from app.codec import from_plain
from app.exchange.reading import Problem
from app.exchange.writers.complete import EXPORT_VERSION
from app.progress import Progress
from app.review.intake import Exported
from app.review.limits import check_stored
from app.translation import tr
from store.errors import InvalidInputError, NewerFormatError
from store.ids import is_id
from store.records import Agent, Entity, Evidence, Memory, Milestone, Source, Versioned
from store.vocabulary import Actor

T = TypeVar("T")
V = TypeVar("V", bound=Versioned)


@dataclass(slots=True)
class ExportFile:
    sources: list[Source] = field(default_factory=list)
    agents: list[Agent] = field(default_factory=list)
    entities: list[tuple[Entity, tuple[Entity, ...]]] = field(default_factory=list)
    milestones: list[Milestone] = field(default_factory=list)
    memories: list[Exported] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def parse_export(document: dict[str, Any], progress: Progress) -> ExportFile:
    version = document.get("version")
    if isinstance(version, int) and version > EXPORT_VERSION:
        raise NewerFormatError(
            tr("This export was written by a newer Memlens. Update to import it.")
        )
    parsed = ExportFile()
    # An export has a line for its head, one per record, and two around each list.
    line = 1

    def records(name: str, parse: Callable[[Any], T]) -> list[T]:
        nonlocal line
        listed, good = document.get(name), []
        if version != EXPORT_VERSION or not isinstance(listed, list):
            raise InvalidInputError(
                tr("This export is damaged: its version or “{name}” is missing.", name=name)
            )
        for position, plain in enumerate(progress.over(tr("Reading the export"), listed), 1):
            try:
                good.append(parse(plain))
            except InvalidInputError as error:
                message = tr(
                    "Entry {position} of “{name}” was left out. {error}",
                    position=position,
                    name=name,
                    error=error,
                )
                parsed.problems.append(Problem(line + 1 + position, message))
        line += len(listed) + 2
        return good

    parsed.sources = records("sources", lambda plain: _record(plain, Source))
    parsed.agents = records("agents", lambda plain: _record(plain, Agent))
    parsed.entities = records("entities", lambda plain: _versioned(plain, Entity))
    parsed.milestones = records("milestones", lambda plain: _record(plain, Milestone))
    names = {entity.id: (entity.name, *entity.aliases) for entity, _ in parsed.entities}
    parsed.memories = records("memories", lambda plain: _memory(plain, names))
    return parsed


def _record(plain: Any, record_type: type[T]) -> T:
    record: Any = from_plain(plain, record_type)
    check_stored(record)
    if not is_id(record.id):
        raise InvalidInputError(tr("Its id is not one that Memlens makes."))
    checked: T = record
    return checked


def _listed(plain: dict[str, Any], name: str, record_type: type[T]) -> tuple[T, ...]:
    if not isinstance(plain.get(name, []), list):
        raise InvalidInputError(tr("Its “{name}” is not a list.", name=name))
    return tuple(_record(one, record_type) for one in plain.get(name, []))


def _versioned(plain: Any, record_type: type[V]) -> tuple[V, tuple[V, ...]]:
    record, history = _record(plain, record_type), _listed(plain, "history", record_type)
    states = (*history, record)
    if [(one.id, one.revision) for one in states] != [
        (record.id, number) for number in range(1, len(states) + 1)
    ]:
        raise InvalidInputError(tr("Its history is not complete."))
    if not all(is_id(one.changed_by) or one.changed_by in list(Actor) for one in states):
        raise InvalidInputError(tr("It does not say who changed it."))
    return record, history


def _memory(plain: Any, names: dict[str, tuple[str, ...]]) -> Exported:
    memory, history = _versioned(plain, Memory)
    evidence = _listed(plain, "evidence", Evidence)
    if memory.entity_ids - names.keys():
        raise InvalidInputError(
            tr("It is about a person or project that the export does not list.")
        )
    if not 0 <= memory.base_confidence <= 1:
        raise InvalidInputError(tr("Its confidence is not between 0 and 1."))
    cited = tuple({one.id: replace(one, memory_id=memory.id) for one in evidence}.values())
    return Exported(memory, history, cited, tuple(n for i in memory.entity_ids for n in names[i]))
