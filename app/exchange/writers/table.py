"""A row per memory, in the columns that a plain import reads."""

import codecs
import csv
from datetime import datetime
from typing import BinaryIO

from app.beliefs.ageing import in_force
from app.beliefs.views import MemoryView
from app.exchange.cells import ID_COLUMN, guarded
from app.exchange.readers.limits import MAX_ROW_LINES
from app.exchange.writers.extract import Extract
from app.translation import tr
from store.records import ExceptionCase, Moment
from store.vocabulary import EntityKind

_COLUMNS = (
    *("statement", "person", "organisation", "project", "status", "kind", "certainty"),
    *("attribute", "value", "said_at", "valid_from", "valid_until", "expires", "milestone"),
    *("sensitive", "pinned", "authority", "source_type", "source_ref", "speaker", "link"),
    *("other_subject", "relation", "related_to"),
)
_SUBJECT_COLUMNS = {EntityKind.PERSON: "person", EntityKind.ORGANISATION: "organisation"}


def write(stream: BinaryIO, extract: Extract) -> None:
    # Each exception and trigger has a column of its own, so that no separator can be mistaken.
    exceptions = triggers = 1
    for batch in extract.batches(tr("Preparing")):
        exceptions = max(exceptions, *(len(in_force(one.exceptions, extract.now)) for one in batch))
        triggers = max(triggers, *(len(one.triggers) for one in batch))
    # Without the mark, Excel reads the file in the system's code page.
    stream.write(codecs.BOM_UTF8)
    table = csv.writer(codecs.getwriter("utf-8")(stream))
    table.writerow([*_COLUMNS, *["exception"] * exceptions, *["trigger"] * triggers, ID_COLUMN])
    for memory in extract.views():
        cells = _cells(memory, sensitive=memory.id in extract.sensitive_ids)
        row = [
            *(cells.get(column) or "" for column in _COLUMNS),
            *_padded([_exception(case) for case in memory.exceptions_in_force], exceptions),
            *_padded(list(memory.triggers), triggers),
            memory.id,
        ]
        table.writerow(map(guarded, row))


def _cells(memory: MemoryView, *, sensitive: bool) -> dict[str, str | None]:
    cells = {
        "statement": _within_a_row(memory.statement),
        "project": memory.project.name if memory.project else None,
        "status": memory.status,
        "kind": memory.kind,
        "certainty": memory.certainty,
        "attribute": memory.attribute,
        "value": memory.value,
        "said_at": _moment(memory.said_at),
        "valid_from": _moment(memory.valid_from),
        "valid_until": _moment(memory.valid_until),
        "expires": _moment(memory.expires),
        "milestone": memory.milestone,
        "sensitive": "yes" if sensitive else None,
        "pinned": "yes" if memory.pinned else None,
        "authority": memory.authority,
        "source_type": memory.source_type,
        "source_ref": memory.source_ref,
        "speaker": memory.evidence[0].speaker if memory.evidence else None,
        "link": memory.link,
        "relation": memory.relation,
        "related_to": memory.object.name if memory.object else None,
    }
    if subject := memory.subject:
        cells[_SUBJECT_COLUMNS.get(subject.kind, "other_subject")] = subject.name
    return cells


def _within_a_row(statement: str) -> str:
    """An import would take the lines beyond its limit for rows of their own."""
    text = statement.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.count("\n") < MAX_ROW_LINES else text.replace("\n", " ")


def _exception(case: ExceptionCase) -> str:
    return f"{case.text} (until {_moment(case.until)})" if case.until else case.text


def _moment(moment: Moment | None) -> str | None:
    if isinstance(moment, datetime):
        return moment.isoformat(timespec="seconds")
    return moment.isoformat() if moment else None


def _padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))
