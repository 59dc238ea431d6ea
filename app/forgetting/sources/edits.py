"""The changes that would take it out of one source, and why there may be none."""

from collections.abc import Iterator

from app.forgetting.sources.changes import FileChange
from app.forgetting.sources.checks import REMOVABLE_FORMATS, Hindrance
from app.forgetting.sources.graph_edits import graph_edits
from app.forgetting.sources.note_edits import NoteEditor
from app.forgetting.sources.report import name_within
from app.forgetting.sources.spots import Spot, SpotKind
from app.forgetting.sources.surveyed import Survey
from app.forgetting.sources.text_file import TextFile, lines_holding
from store.vocabulary import SourceFormat


def changes_of(survey: Survey) -> Iterator[FileChange]:
    """A zip has no `texts`, so nothing in one is ever changed."""
    if not (survey.spots and survey.format in REMOVABLE_FORMATS):
        return
    deleted = set()
    if survey.format is SourceFormat.MCP_MEMORY:
        edits = {real: graph_edits(survey, file) for real, file in survey.texts.items()}
    else:
        editor = NoteEditor(survey)
        edits, deleted = editor.edits, editor.deleted
    for real, file in survey.texts.items():
        if edits[real] and _can_be_written(file):
            yield FileChange(file, name_within(real, survey.path), edits[real], real in deleted)


def staying(survey: Survey, changes: list[FileChange]) -> list[Spot]:
    changed = {change.file.real: change for change in changes}
    spots = [
        spot
        for spot in survey.spots
        if spot.file not in changed or spot.line not in changed[spot.file].edits
    ]
    for real, change in changed.items():
        rewritten = [change.edits.get(n, "") for n in range(1, len(change.file.lines) + 1)]
        kind = SpotKind.INSIDE if survey.format is SourceFormat.MCP_MEMORY else SpotKind.TEXT
        spots += [Spot(real, kind, number) for number in lines_holding(rewritten, survey.matcher)]
    return spots


def hindrance_of(survey: Survey) -> Hindrance:
    """For a source that holds it, and has no changes."""
    if not survey.texts:
        return Hindrance.ZIPPED
    if not (own := [spot for spot in survey.spots if spot.kind is not SpotKind.INSIDE]):
        return Hindrance.OTHER_MEMORY
    files = (survey.texts[spot.file] for spot in own if spot.file in survey.texts)
    if not all(map(_can_be_written, files)):
        return Hindrance.ENCODING
    return Hindrance.LAYOUT


def _can_be_written(file: TextFile) -> bool:
    """A few code pages spell one letter in two ways, and would change lines that stay."""
    return file.encoded(file.lines) == file.raw
