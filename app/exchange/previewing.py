"""Reads files or pasted text, and says what importing them would bring."""

from dataclasses import dataclass, replace
from pathlib import Path

from app.conversations.importing import Glance, glance_at
from app.errors import InvalidInputError
from app.exchange.importing import (
    ImportOptions,
    ImportReport,
    LoadedFile,
    load_file,
    load_files,
    load_text,
    preview_import,
)
from app.progress import Progress
from app.translation import tr
from app.vault import Vault
from app.vocabulary import SourceFormat

# Paths, or text.
Brought = tuple[Path, ...] | str


@dataclass(frozen=True, slots=True)
class Opened:
    """At least one of `report`, for its memories, and `glance`, for its conversations, is set."""

    file: LoadedFile
    report: ImportReport | None
    glance: Glance | None

    @property
    def formats(self) -> list[SourceFormat]:
        stores = self.report.stores if self.report else ()
        found = self.report or self.glance
        return list(dict.fromkeys(one.format for one in stores or [found] if one))


def open_brought(
    vault: Vault, brought: Brought, progress: Progress, *, only_conversations: bool = False
) -> Opened:
    file = _load(brought, progress)
    if file.conversations and (only_conversations or not file.readings):
        return Opened(file, None, glance_at(file.conversations, progress))
    report = preview_memories(vault, file, ImportOptions(), progress)
    try:
        glance = glance_at(file.conversations, progress) if file.conversations else None
    except InvalidInputError as error:
        note = tr("Its conversations are left out. {error}", error=error)
        return Opened(file, replace(report, notes=(*report.notes, note)), None)
    return Opened(file, report, glance)


def open_all_found(vault: Vault, paths: tuple[Path, ...], progress: Progress) -> Opened:
    """These were not picked one by one, so one that cannot be read does not stop the rest."""
    try:
        return open_brought(vault, paths, progress)
    except InvalidInputError:
        problems = {path: problem for path in paths if (problem := _problem_of(path, progress))}
        if len(problems) in (0, len(paths)):
            raise
    opened = open_brought(vault, tuple(one for one in paths if one not in problems), progress)
    notes = (
        tr("{path} is left out. {problem}", path=path, problem=problem)
        for path, problem in problems.items()
    )
    report = opened.report and replace(opened.report, notes=(*notes, *opened.report.notes))
    return replace(opened, report=report)


def _problem_of(path: Path, progress: Progress) -> str:
    try:
        load_file(path, progress)
    except InvalidInputError as error:
        return str(error)
    return ""


def preview_memories(
    vault: Vault, file: LoadedFile, options: ImportOptions, progress: Progress
) -> ImportReport:
    """Rehearsing the conversations too would take as long as importing them."""
    return preview_import(vault, file, replace(options, with_conversations=False), progress)


def _load(brought: Brought, progress: Progress) -> LoadedFile:
    if isinstance(brought, str):
        return load_text(brought, progress)
    return load_file(brought[0], progress) if len(brought) == 1 else load_files(brought, progress)
