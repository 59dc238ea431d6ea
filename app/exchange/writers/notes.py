"""Markdown to read: a section per project, and within it one per person."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import BinaryIO

from app import wording
from app.beliefs.names import OWNER_NAME
from app.beliefs.views import EntityLabel, MemoryView
from app.briefs.entries import one_line
from app.briefs.remarks import HEDGES, SOURCES
from app.exchange.writers.extract import Extract
from store.vocabulary import Authority, EntityKind, Kind, Status
from store.words import normal_form

# An underscore within a word, and an ampersand that starts no entity, mean nothing.
_MARKUP = re.compile(r"[\\`*\[\]<>#|~$]|&(?=[\w#]+;)|(?<![^\W_])_|_(?![^\W_])|%(?=%)")
_LINE_START = re.compile(r"^(\d+(?=[.)])|(?=[-+=:]))")
_STATUSES = {
    Status.PENDING: "Waiting for approval",
    Status.SUPERSEDED: "Replaced",
    Status.RETIRED: "Retired",
    Status.EXPIRED: "Expired",
    Status.REJECTED: "Rejected",
    Status.SET_ASIDE: "Set aside",
}
_Group = EntityLabel | None


def write(stream: BinaryIO, extract: Extract) -> None:
    # Each item with its place in the group: what is current first, and then by kind.
    projects: dict[_Group, dict[_Group, list[tuple[tuple[bool, int], str]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for memory in extract.views():
        subject = None if memory.subject == memory.project else memory.subject
        place = memory.status is not Status.CURRENT, list(Kind).index(memory.kind)
        item = _item(memory, sensitive=memory.id in extract.sensitive_ids)
        projects[memory.project][subject].append((place, item))
    count, day = wording.memories(len(extract.ids)), wording.local_day(extract.now)
    stream.write(f"# Memories\n\n{count}, exported from Memlens on {day}.\n".encode())
    for project in sorted(projects, key=_order):
        title = f"Project: {_escaped(project.name)}" if project else "Personal"
        stream.write(f"\n## {title}\n".encode())
        for subject in sorted(projects[project], key=_order):
            heading = f"\n### {_escaped(subject.name)}\n" if subject else ""
            items = sorted(projects[project][subject], key=lambda item: item[0])
            stream.write(f"{heading}\n{''.join(text for _, text in items)}".encode())


def _order(entity: _Group) -> tuple[int, bool, str]:
    if entity is None:
        return -1, False, ""
    return list(EntityKind).index(entity.kind), entity.name != OWNER_NAME, normal_form(entity.name)


def _item(memory: MemoryView, *, sensitive: bool) -> str:
    lines = filter(None, map(_escaped, memory.statement.splitlines()))
    status = f"**{_STATUSES[memory.status]}:** " if memory.status in _STATUSES else ""
    exceptions = (
        f"Exception: {_escaped(case.text)}"
        + (f" (until {wording.day(case.until)})" if case.until else "")
        for case in memory.exceptions_in_force
    )
    details = " · ".join(_details(memory, sensitive=sensitive))
    # Two spaces before its end keep a line's break.
    return f"- {status}" + "  \n  ".join((*lines, *exceptions, f"*{_escaped(details)}*")) + "\n"


def _details(memory: MemoryView, *, sensitive: bool) -> Iterator[str]:
    first = memory.evidence[0] if memory.evidence else None
    origin = first and (first.agent or first.source_name)
    end = memory.valid_until or memory.expires
    details = (
        "Relation" if memory.relation else memory.kind.replace("_", " ").capitalize(),
        HEDGES.get(memory.certainty),
        memory.authority is Authority.DRAFT and "a draft",
        SOURCES.get(memory.source_type),
        memory.disputed and "in conflict with another",
        sensitive and "sensitive",
        memory.pinned and "pinned",
        memory.value and f"{memory.attribute}: {memory.value}",
        memory.link,
        memory.milestone and f"until the milestone {memory.milestone}",
        origin and f"from {origin}",
        f"said {wording.day(memory.said_at)}"
        if memory.said_at
        else f"stored {wording.local_day(memory.created_at)}",
        end and f"until {wording.day(end)}",
    )
    return (detail for detail in details if isinstance(detail, str) and detail)


def _escaped(text: str) -> str:
    """One line that shows as it was typed."""
    return _LINE_START.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", one_line(text)))
