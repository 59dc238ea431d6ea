"""What Claude Code and Codex keep: memory folders, instructions and sessions."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from app.agents.clients.catalogue import find_program
from app.agents.clients.sessions import session_folders
from app.agents.folder_names import slug_of
from app.exchange.looking import system_folders
from app.exchange.looking.disk import entries_in, path_from, settings_in, table_in
from app.exchange.looking.found import NOTES, Candidate
from app.translation import marked, tr, translated
from store.vocabulary import Client, SourceFormat

# The name of the project in each folder.
Projects: TypeAlias = Mapping[Path, str]

_CLAUDE, _CODEX = "Claude Code", "Codex"
# Several programs read AGENTS.md.
_ANY = tr("Coding agents")
_LONGEST_SLUG = 200
_SESSIONS = ("*.jsonl", "*.jsonl.zst", "rollout-*.json")
_PROJECT_INSTRUCTIONS = (
    (_ANY, marked("Instructions for the project {name}"), "AGENTS.md"),
    (_CODEX, marked("Overriding instructions for the project {name}"), "AGENTS.override.md"),
    (_CLAUDE, marked("Instructions for the project {name}"), "CLAUDE.md"),
    (_CLAUDE, marked("Instructions for the project {name}"), ".claude/CLAUDE.md"),
    (_CLAUDE, marked("Your own instructions for the project {name}"), "CLAUDE.local.md"),
    (_CLAUDE, marked("Rules for the project {name}"), ".claude/rules"),
)


def claude_code_projects() -> dict[Path, str]:
    listed = table_in(settings_in(find_program(Client.CLAUDE_CODE).file), "projects")
    return {folder: folder.name or str(folder) for folder in map(path_from, listed) if folder}


def memory_folders(projects: Projects) -> Iterator[Candidate]:
    own = find_program(Client.CLAUDE_CODE).folder
    titles = {slug_of(folder)[:_LONGEST_SLUG]: name for folder, name in projects.items()}
    for folder in entries_in(own / "projects"):
        yield _memory(_title_of(folder.name, titles), folder / "memory")
    managed = system_folders.managed_claude_code() / "managed-settings.json"
    yield from _moved_memory(tr("Memory of all your projects"), own / "settings.json", managed)
    for folder in entries_in(own / "agent-memory"):
        yield _memory(tr("Memory of the subagent {name}", name=folder.name), folder)
    for project, name in projects.items():
        inside = project / ".claude"
        settings = (inside / "settings.json", inside / "settings.local.json")
        yield from _moved_memory(tr("Memory of the project {name}", name=name), *settings)
        for kind in ("agent-memory", "agent-memory-local"):
            for folder in entries_in(inside / kind):
                yield _memory(
                    tr(
                        "Memory of the subagent {subagent} in {project}",
                        subagent=folder.name,
                        project=name,
                    ),
                    folder,
                )


def instructions(projects: Projects) -> Iterator[Candidate]:
    claude, codex = (find_program(one).folder for one in (Client.CLAUDE_CODE, Client.CODEX))
    managed = system_folders.managed_claude_code()
    for program, title, path in (
        (_CLAUDE, tr("Your instructions for all projects"), claude / "CLAUDE.md"),
        (_CLAUDE, tr("Your rules for all projects"), claude / "rules"),
        (_CLAUDE, tr("Your organisation’s instructions"), managed / "CLAUDE.md"),
        (_CLAUDE, tr("Your organisation’s rules"), managed / ".claude" / "rules"),
        (_CODEX, tr("Your instructions for all projects"), codex / "AGENTS.md"),
        (_CODEX, tr("Your overriding instructions for all projects"), codex / "AGENTS.override.md"),
    ):
        yield _instructions(program, title, path)
    for folder, name in projects.items():
        for program, what, way in _PROJECT_INSTRUCTIONS:
            yield _instructions(program, translated(what).format(name=name), folder / way)


def sessions() -> Iterator[Candidate]:
    for one in session_folders():
        format_ = SourceFormat.CODEX if one.program == _CODEX else SourceFormat.CLAUDE_CODE
        yield Candidate(one.program, tr("Your sessions"), one.path, format_, _SESSIONS)
    archive = find_program(Client.CODEX).folder / "archived_sessions"
    yield Candidate(_CODEX, tr("Your archived sessions"), archive, SourceFormat.CODEX, _SESSIONS)


def _memory(title: str, folder: Path) -> Candidate:
    return Candidate(_CLAUDE, title, folder, SourceFormat.CLAUDE_CODE_MEMORY, NOTES)


def _moved_memory(title: str, *settings: Path) -> Iterator[Candidate]:
    for file in settings:
        if folder := path_from(settings_in(file).get("autoMemoryDirectory")):
            yield _memory(title, folder)


def _instructions(program: str, title: str, path: Path) -> Candidate:
    return Candidate(program, title, path, SourceFormat.INSTRUCTIONS, () if path.suffix else NOTES)


def _title_of(slug: str, names: Mapping[str, str]) -> str:
    home = slug_of(Path.home())
    if slug == home:
        return tr("Memory of work in your home folder")
    # A slug cannot be turned back into a path, so an unknown one is only shortened.
    name = names.get(slug[:_LONGEST_SLUG]) or slug.removeprefix(f"{home}-").strip("-") or slug
    return tr("Memory of the project {name}", name=name)
