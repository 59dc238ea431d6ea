"""Takes observations, relations and entities out of the MCP memory server's file."""

import json
import re
from collections import defaultdict
from collections.abc import Collection

from app.exchange.readers.records import field_key
from app.forgetting.sources.changes import Edits
from app.forgetting.sources.surveyed import Found, Survey
from app.forgetting.sources.text_file import TextFile, without_end
from app.review.proposal import Proposal
from store.words import normal_form

_OBSERVATIONS = re.compile(r'"observations"\s*:\s*\[\s*', re.IGNORECASE)
_BETWEEN = re.compile(r"\s*,?\s*")
_DECODER = json.JSONDecoder(strict=False)


def graph_edits(survey: Survey, file: TextFile) -> Edits:
    """Only lines that are whole records, as the server writes them, are changed."""
    on_line: dict[int, list[Found]] = defaultdict(list)
    for found in survey.items.get(file.real, ()):
        on_line[found.item.line].append(found)
    gone = forgotten_names(survey)
    edits: Edits = {}
    for number, line in enumerate(file.lines, 1):
        items = on_line.get(number, [])
        if not (gone or any(one.forgotten for one in items)):
            continue
        records = _records(line)
        kept = [_edited(text, record, items, gone) for text, record in records]
        if kept != [text for text, _ in records]:
            edits[number] = "".join(kept) + line[len(without_end(line)) :] if any(kept) else ""
    return edits


def _edited(text: str, record: dict[str, object], items: list[Found], gone: set[str]) -> str:
    is_relation = "relationtype" in record
    ends = (record.get(key) for key in (("from", "to") if is_relation else ("name",)))
    names = [normal_form(name) for name in ends if isinstance(name, str)]
    if not gone.isdisjoint(names):
        return ""
    own = [one for one in items if _is_of(one.item.proposal, record, names)]
    doomed = {one.item.proposal.statement for one in own if one.forgotten}
    doomed -= {one.item.proposal.statement for one in own if not one.forgotten}
    if not doomed:
        return text
    return "" if is_relation else without_observations(text, doomed)


def _is_of(proposal: Proposal, record: dict[str, object], names: list[str]) -> bool:
    if not (proposal.subject and proposal.object):
        name = proposal.subject.name if proposal.subject else proposal.project
        return names == [normal_form(name or "")]
    ends = [normal_form(proposal.subject.name), normal_form(proposal.object.name)]
    relation = field_key(str(record.get("relationtype")))
    return names == ends and relation == field_key(proposal.relation or "")


def forgotten_names(survey: Survey) -> set[str]:
    """Without the words, a name is known by its forgotten memories and its absence here."""
    proposals = [item.proposal for item in survey.forgotten]
    names = {ref.name for one in proposals for ref in (one.subject, one.object) if ref}
    names |= {one.project for one in proposals if one.project}
    declared = (ref.name for reading in survey.readings for ref in reading.entities)
    names |= {name for name in declared if normal_form(name) in survey.trail.names}
    if survey.trail.phrases:
        names = {name for name in names if normal_form(name) in survey.trail.names}
    return {normal_form(name) for name in names if survey.recogniser.is_gone(name)}


def _records(line: str) -> list[tuple[str, dict[str, object]]]:
    """Each with its text. Two stand on one line where a file without a last line end grew."""
    records, at, line = [], 0, without_end(line)
    while at < len(line):
        try:
            record, end = _DECODER.raw_decode(line, _after_space(line, at))
        except (ValueError, RecursionError):
            return []
        if not isinstance(record, dict):
            return []
        if isinstance(nested := record.get("data"), dict):
            record |= nested
        end = _after_space(line, end)
        records.append((line[at:end], {field_key(name): value for name, value in record.items()}))
        at = end
    return records


def _after_space(line: str, at: int) -> int:
    while line[at : at + 1].isspace():
        at += 1
    return at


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
