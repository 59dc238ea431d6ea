"""The formats to export in, and what each cannot hold."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath

from app.translation import tr


class ExportFormat(StrEnum):
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    MCP_MEMORY = "mcp-memory"


@dataclass(frozen=True, slots=True)
class Description:
    name: str
    purpose: str
    lacks: str
    # The usual one first.
    endings: tuple[str, ...]


FORMATS = {
    ExportFormat.JSON: Description(
        "JSON",
        tr("to import into Memlens again"),
        tr("It keeps each memory’s history, sources and quotes, but no conversations or settings."),
        (".json",),
    ),
    ExportFormat.CSV: Description(
        "CSV",
        tr("for a spreadsheet"),
        tr(
            "It has no history or quotes. Only its current memories import back, and relations do "
            "so as plain statements."
        ),
        (".csv",),
    ),
    ExportFormat.MARKDOWN: Description(
        "Markdown",
        tr("to read, by project and person"),
        tr("It has no history or quotes, and is not meant to be imported back."),
        (".md", ".markdown"),
    ),
    ExportFormat.MCP_MEMORY: Description(
        tr("MCP memory server file"),
        tr("for the reference server"),
        tr(
            "It has only current memories, without history, sources or sensitive marks: whatever "
            "uses that server reads all of it."
        ),
        (".jsonl",),
    ),
}


def format_suggested_by(path: PurePath) -> ExportFormat | None:
    ending = path.suffix.lower()
    return next((format for format, one in FORMATS.items() if ending in one.endings), None)
