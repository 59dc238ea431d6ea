"""Tells cheaply whether a text may be a program's dump, before it is parsed."""

import re

from app.exchange.readers.document import Document
from app.exchange.readers.plain_fields import known_field
from app.exchange.readers.programs.dumps import Dump, parse_dump
from app.exchange.readers.programs.fields import Fields
from app.exchange.readers.records import BadRecordError, Number, required_text
from app.progress import Progress
from app.translation import tr

_LOOKED_AT = 1_000_000


def dump_with(sign: re.Pattern[str], document: Document, progress: Progress) -> Dump | None:
    """None for plain memories with fields of the same names, and for notes that quote a dump."""
    if not sign.search(document.text, 0, _LOOKED_AT):
        return None
    records = document.json.records if document.json else []
    names = {name for record in records for name in record.fields}
    if any(known_field(name) == "statement" for name in names):
        return None
    dump = parse_dump(document.text, progress)
    return dump if document.starts_as_json or not dump.problems else None


def statement_in(record: object, name: str) -> str:
    """Raises BadRecordError unless the record is an object with text under this name."""
    if not isinstance(record, Fields):
        raise BadRecordError(tr("An entry of the list is not a JSON object."))
    if isinstance(record.value(name), Number):
        raise BadRecordError(tr("“{name}” must be text, not a number.", name=name))
    return required_text(record.value(name), name)
