"""Plain memories as JSON Lines, a JSON array, one object, or {"memories": […]}."""

from app.exchange.readers.document import Document
from app.exchange.readers.foreign import foreign_json, seems_to_be
from app.exchange.readers.plain_fields import known_field, read_memories
from app.exchange.reading import Reading
from app.progress import Progress
from store.vocabulary import SourceFormat


def read(document: Document, progress: Progress) -> Reading | None:
    found = document.json
    if found is None:
        return None
    names = (name for record in found.records for name in record.fields)
    has_statement = any(known_field(name) == "statement" for name in names)
    if not has_statement and (foreign_json(found) or not document.starts_as_json):
        return None
    if found.records and not has_statement and not found.problems:
        raise seems_to_be("JSON from another program: no record has a “statement”")
    format_ = SourceFormat.JSON if found.is_document else SourceFormat.JSON_LINES
    reading = Reading(format_, problems=list(found.problems))
    return read_memories(reading, found.records, progress, found.wrapper_fields)
