"""A timeline as JSON, and as lines for a person to read."""

from collections.abc import Iterator
from typing import Any

from app import wording
from app.beliefs.views import EntityLabel
from app.codec import to_plain
from app.history import telling
from app.history.entries import Entry, Timeline

_DATE_WIDTH = len("30 May 2026")


def timeline_json(entity: EntityLabel, timeline: Timeline) -> dict[str, Any]:
    entries = [_entry_json(timeline, entry) for entry in timeline.entries]
    return {"entity": to_plain(entity), "entries": entries}


def timeline_lines(timeline: Timeline) -> Iterator[str]:
    for entry in timeline.entries:
        went = telling.what_went(entry)
        happened = telling.what_happened(entry) + (f" “{went}”" if went else "")
        yield f"{wording.local_day(entry.at):>{_DATE_WIDTH}}  {happened}"
        yield from (f"{'':{_DATE_WIDTH}}    {line}" for line in _details(timeline, entry))


def _details(timeline: Timeline, entry: Entry) -> Iterator[str]:
    if not (state := entry.state):
        yield from filter(None, [entry.milestone])
        return
    remarks = [telling.DOUBTS.get(state.certainty)]
    if belief := timeline.belief(entry):
        remarks += [f"believed {telling.held_words(belief)}", telling.truth_words(belief)]
    said = " · ".join(filter(None, remarks))
    yield f"{state.id}  {state.statement}" + (f"  [{said}]" if said else "")
    yield from (f"Exception: {case.text}" for case in state.exceptions)
    if chain := telling.chain_words(timeline, entry):
        yield " -> ".join(chain)


def _entry_json(timeline: Timeline, entry: Entry) -> dict[str, Any]:
    state, previous = entry.state, entry.previous
    belief = timeline.belief(entry)
    return {
        "event": entry.event.value,
        "at": entry.at.isoformat(),
        "what": telling.what_happened(entry),
        "id": entry.memory_id,
        "statement": state and state.statement,
        "certainty": state and state.certainty.value,
        "exceptions": [case.text for case in state.exceptions] if state else [],
        "previous_id": previous and previous.id,
        "previous_statement": previous and previous.statement,
        "milestone": entry.milestone,
        **({"program": entry.program} if entry.program else {}),
        "status": state and timeline.latest(state.id).status.value,
        "believed": [
            {"from": since.isoformat(), "until": until and until.isoformat()}
            for since, until in (belief.held if belief else ())
        ],
        "valid_from": belief and to_plain(belief.state.valid_from),
        "valid_until": belief and to_plain(belief.state.valid_until),
    }
