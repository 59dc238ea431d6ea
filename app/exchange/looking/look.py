"""Goes through the known places. It reads settings, and no memory or conversation."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from app.exchange.looking import coding_agents, downloads, other_programs, reference_server
from app.exchange.looking.disk import last_change, path_from, real
from app.exchange.looking.found import Candidate, FoundSource
from app.exchange.sources import CONVERSATION_FORMATS
from app.progress import Progress
from app.translation import tr
from store.vault import Vault
from store.words import storable

_STAGE = tr("Looking on this computer")


def places_looked_in() -> list[str]:
    return [
        tr("Claude Code’s memory folders, instructions, rules and sessions"),
        tr("Codex’s instructions and sessions"),
        tr("CLAUDE.md and AGENTS.md in the projects that Memlens or Claude Code knows"),
        tr("The MCP memory server’s file, as your programs’ settings name it or in the npx cache"),
        tr("mem0’s history database"),
        tr("OpenClaw’s workspaces"),
        tr("Basic Memory’s projects"),
        tr("Exports in your Downloads folder that still have their usual names"),
    ]


def look_on_this_computer(
    vault: Vault | None, progress: Progress | None = None
) -> list[FoundSource]:
    """Memories come before conversations, and the latest to change first."""
    progress = progress or Progress()
    progress.report(_STAGE)
    known = _Known.in_vault(vault) if vault else _Known()
    projects = coding_agents.claude_code_projects() | known.projects
    seen: set[Path] = set()
    found = []
    for candidate in _candidates(projects):
        progress.stop_if_cancelled()
        if (path := real(candidate.path)) in seen:
            continue
        if (changed := last_change(candidate, known.ours, progress)) is None:
            continue
        seen.add(path)
        talks = candidate.format in CONVERSATION_FORMATS
        # A folder of sessions also has memory folders in it, which do not count for it.
        imported = path in known.sources or path in known.folders[talks]
        title = storable(candidate.title)
        found.append(
            FoundSource(
                *(candidate.program, title, candidate.path, candidate.format),
                changed_at=_instant(changed),
                conversations=talks,
                imported=imported,
            )
        )
    return sorted(found, key=_order)


def _candidates(projects: coding_agents.Projects) -> Iterator[Candidate]:
    """A place that two of them name is listed as the first has it."""
    yield from coding_agents.memory_folders(projects)
    yield from reference_server.memory_files(projects.items())
    yield from other_programs.mem0()
    yield from other_programs.openclaw()
    yield from other_programs.basic_memory()
    yield from coding_agents.instructions(projects)
    yield from coding_agents.sessions()
    yield from downloads.exports()


@dataclass(slots=True)
class _Known:
    projects: dict[Path, str] = field(default_factory=dict)
    # Exports and INDEX.md files.
    ours: set[Path] = field(default_factory=set)
    sources: set[Path] = field(default_factory=set)
    # Those that the sources lie in, by whether these are conversations.
    folders: dict[bool, set[Path]] = field(default_factory=lambda: defaultdict(set))

    @classmethod
    def in_vault(cls, vault: Vault) -> Self:
        with vault.read() as tx:
            entities, sources = tx.entities.with_folders(), tx.provenance.sources().values()
            exports = tx.provenance.exports_since(datetime.fromtimestamp(0, UTC))
            written = [*(path for path, _ in exports), *(one.path for one in tx.brief_files.all())]
        known = cls(ours={real(Path(path)) for path in written})
        for entity in entities:
            folders = filter(None, map(path_from, entity.folders))
            known.projects |= dict.fromkeys(folders, entity.name)
        for source in sources:
            if path := path_from(source.path):
                known.sources.add(path := real(path))
                known.folders[source.format in CONVERSATION_FORMATS].update(path.parents)
        return known


def _instant(timestamp: float) -> datetime | None:
    try:
        return datetime.fromtimestamp(timestamp, UTC).astimezone()
    except (OSError, OverflowError, ValueError):
        return None


def _order(one: FoundSource) -> tuple[bool, float]:
    return one.conversations, -one.changed_at.timestamp() if one.changed_at else 0
