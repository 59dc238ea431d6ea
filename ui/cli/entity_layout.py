"""People and projects, as JSON and as lines to read."""

from collections.abc import Iterable, Sequence
from typing import Any

from app.beliefs.directory import EntityPage, EntityView
from app.beliefs.stages import MilestoneView
from app.beliefs.views import EntityLabel
from app.codec import to_plain
from app.review.consent import CONSENT_WORDS
from app.vocabulary import EntityKind
from ui.cli.documents import memories_json
from ui.cli.layout import memory_lines
from ui.cli.lines import section
from ui.cli.stages import milestone_line


def listed_name(entity: EntityView, milestones: Sequence[MilestoneView]) -> str:
    name = entity.name + " (retired)" * entity.retired + " (closed)" * entity.closed
    stages = ", ".join(one.name + " (complete)" * bool(one.completed_at) for one in milestones)
    return f"{name}  [milestones: {stages}]" if stages else name


def page_json(page: EntityPage, milestones: list[MilestoneView]) -> dict[str, Any]:
    return {
        **to_plain(page.entity),
        "summary": page.summary,
        "relations": memories_json(page.relations),
        "related": to_plain(page.related),
        "merged": to_plain(page.merged),
        "milestones": to_plain(milestones),
    }


def title(page: EntityPage) -> str:
    one = page.entity
    remarks = [one.kind, *["retired"] * one.retired, *["closed"] * one.closed]
    remarks.append(f"{one.current:,} current of {one.stored:,}")
    return f"{one.id}  {one.name}  [{' · '.join(remarks)}]"


def page_lines(page: EntityPage, milestones: list[MilestoneView]) -> list[str]:
    someone_else = page.entity.kind is EntityKind.PERSON and not page.entity.is_owner
    return [
        title(page),
        *filter(None, [page.entity.note]),
        *section("Also called", page.entity.aliases),
        *section("Consent", [CONSENT_WORDS[page.entity.consent]] if someone_else else []),
        *section("Folders", page.entity.folders),
        *section("Milestones", map(milestone_line, milestones)),
        *section("Merged into it", _labels(page.merged)),
        *section("Summary", filter(None, [page.summary])),
        *section("Relations", memory_lines(page.relations)),
        *section("Shares memories with", _labels(page.related)),
    ]


def _labels(labels: Iterable[EntityLabel]) -> list[str]:
    return [f"{one.name} ({one.kind})" for one in labels]
