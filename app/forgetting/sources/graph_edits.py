"""Takes observations, relations and entities out of the MCP memory server's file."""

import json
import re
from collections import defaultdict
from collections.abc import Collection

from app.exchange.readers.records import field_key
from app.forgetting.sources.changes import Edits
from app.forgetting.sources.survey import Found, Survey
from app.forgetting.sources.text_file import TextFile
from store.words import normal_form

_OBSERVATIONS = re.compile(r'"observations"\s*:\s*\[\s*', re.IGNORECASE)
_BETWEEN = re.compile(r"\s*,?\s*")
_DECODER = json.JSONDecoder(strict=False)


def graph_edits(survey: Survey, file: TextFile) -> Edits:
    """Only lines that are one whole record, as the server writes them, are changed."""
    on_line: dict[int, list[Found]] = defaultdict(list)
    for found in survey.items.get(file.real, ()):
        on_line[found.item.line].append(found)
    gone = _forgotten_names(survey)
    edits: Edits = {}
    for number, line in enumerate(file.lines, 1):
        items = on_line.get(number, [])
        doomed = {one.item.proposal.statement for one in items if one.forgotten}
        if not (doomed or gone) or not (record := _record(line)):
            continue
        is_relation = "relationtype" in record
        names = (record.get(key) for key in (("from", "to") if is_relation else ("name",)))
        is_gone = any(isinstance(name, str) and normal_form(name) in gone for name in names)
        if is_gone or (doomed and is_relation):
            edits[number] = ""
        elif doomed and "name" in record and (new := without_observations(line, doomed)) != line:
            edits[number] = new
    return edits


def _forgotten_names(survey: Survey) -> set[str]:
    """Without the words, a name is known by its forgotten memories and its absence here."""
    proposals = [item.proposal for item in survey.forgotten]
    names = {ref.name for one in proposals for ref in (one.subject, one.object) if ref}
    names |= {one.project for one in proposals if one.project}
    declared = (ref.name for reading in survey.readings for ref in reading.entities)
    names |= {name for name in declared if normal_form(name) in survey.trail.names}
    if survey.trail.phrases:
        names = {name for name in names if normal_form(name) in survey.trail.names}
    return {normal_form(name) for name in names if survey.recogniser.is_gone(name)}


def _record(line: str) -> dict[str, object] | None:
    try:
        record = _DECODER.decode(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict):
        return None
    if isinstance(nested := record.get("data"), dict):
        record |= nested
    return {field_key(name): value for name, value in record.items()}


def without_observations(line: str, statements: Collection[str]) -> str:
    """Cuts the text, because writing the JSON anew would respell what stays."""
    if not (opening := _OBSERVATIONS.search(line)):
        return line
    at = end = opening.end()
    kept: list[str] = []
    gap = ""
    while line[at] != "]":
        value, end = _DECODER.raw_decode(line, at)
        if not (isinstance(value, str) and value.rstrip("\x00").strip() in statements):
            kept += [gap if kept else "", line[at:end]]
        between = _BETWEEN.match(line, end)
        gap = between[0] if between else ""
        at = end + len(gap)
    return line[: opening.end()] + "".join(kept) + line[end:]
