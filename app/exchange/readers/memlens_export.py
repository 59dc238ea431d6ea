"""Recognises Memlens's own export. It is taken whole or not at all."""

import json
import re

from app.exchange.readers.document import Document
from app.exchange.reading import Reading
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat
from store.words import SURROGATE

_FORMAT = "memlens-export"
# Inside a JSON string these quotes would be escaped, so a memory cannot pass for the marker.
_MARKER = re.compile(rf'"format"\s*:\s*"{_FORMAT}"')
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read(document: Document, progress: Progress) -> Reading | None:
    text = document.text
    start = len(text) - len(text.lstrip())
    if not text.startswith("{", start) or not _MARKER.search(text):
        return None
    progress.report(tr("Reading the file"))
    try:
        export, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise _refusal(_fault(text, error)) from None
    except (RecursionError, ValueError):
        raise _refusal(tr("holds a value that is nested too deeply or is too long")) from None
    if export.get("format") != _FORMAT:
        return None
    if text[end:].strip():
        raise _refusal(tr("has more text after its end"))
    decoded = json.dumps(export, ensure_ascii=False) if _ESCAPED_SURROGATE.search(text) else text
    if SURROGATE.search(decoded):
        raise _refusal(tr("holds a damaged character"))
    return Reading(SourceFormat.MEMLENS, export=export)


def _fault(text: str, error: json.JSONDecodeError) -> str:
    rest = text[error.pos :].strip("\x00 \t\n")
    # At most a part of one word or escape follows the place where a cut-off file fails.
    if error.msg.startswith("Unterminated") or re.fullmatch(r"[\w\\.+\udcff-]{0,12}", rest):
        return tr("is cut off at line {line}", line=error.lineno)
    return tr("is damaged at line {line}", line=error.lineno)


def _refusal(fault: str) -> InvalidInputError:
    return InvalidInputError(
        tr("It is a Memlens export that {fault}. Copy or export it again.", fault=fault)
    )
