"""The inbox as JSON and as lines to read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from app import wording
from app.beliefs.detail import memory_detail
from app.beliefs.views import MemoryView, memory_views
from app.codec import to_plain
from app.progress import Progress
from app.review.inbox import InboxCounts
from app.review.paraphrases import Paraphrases
from app.review.requests import WISHES, RequestView
from app.review.rules import refusals_in_words
from app.vault import Vault
from app.vocabulary import Action
from ui.cli import reasons
from ui.cli.documents import memory_json
from ui.cli.layout import memory_lines
from ui.cli.lines import in_words

STALE_REQUEST = "The memory has changed since the agent read it."


def waiting_lines(
    vault: Vault, ids: Sequence[str], alike: Paraphrases | None = None
) -> Iterator[str]:
    for batch in Progress().batches("", ids):
        for memory in memory_views(vault, batch):
            yield from memory_lines([memory])
            notes = (*_notes(vault, memory), *(_alike_notes(memory.id, alike) if alike else ()))
            yield from (f"{'':{len(memory.id)}}  {note}" for note in notes if note)


def alike_json(alike: Paraphrases) -> dict[str, Any]:
    groups = dict.fromkeys(tuple(one.id for one in group) for group in alike.groups.values())
    return {
        "alike": [list(group) for group in groups],
        "restated": [
            {"id": id_, "memory_id": known.id, "statement": known.statement}
            for id_, known in alike.restated.items()
        ],
    }


def request_lines(requests: Iterable[RequestView]) -> Iterator[str]:
    for one in requests:
        yield f"{one.id}  {one.agent} asks you to {WISHES[one.action]} this:"
        notes = [
            *memory_lines([one.memory]),
            one.statement and f"New wording: {one.statement}",
            one.reason and f"Its reason: {one.reason}",
            STALE_REQUEST if one.stale else None,
            f"To grant it: memlens forget {one.memory.id}" if one.action is Action.FORGET else None,
        ]
        yield from (f"{'':{len(one.id)}}  {note}" for note in notes if note)


def request_json(request: RequestView) -> dict[str, Any]:
    return {
        "id": request.id,
        "agent": request.agent,
        "action": request.action,
        "reason": request.reason,
        "statement": request.statement,
        "requested_at": to_plain(request.requested_at),
        "stale": request.stale,
        "memory": memory_json(request.memory),
    }


def counts_json(counts: InboxCounts) -> dict[str, Any]:
    refused = counts.refused_this_week.items()
    return {
        "counts": counts.tabs,
        "secrets_refused_this_week": counts.secrets_this_week,
        "refused_this_week": {action.removeprefix("refuse_"): count for action, count in refused},
        "lapsed_this_month": counts.lapsed_this_month,
    }


def count_lines(counts: InboxCounts) -> Iterator[str]:
    totals = [f"{count:,} {in_words(tab)}" for tab, count in counts.tabs.items()]
    requests = [wording.counted(counts.requests, "request")] if counts.requests else []
    yield " · ".join([totals[0], *requests, *totals[1:]])
    if refused := refusals_in_words(counts.refused_this_week):
        yield f"Refused this week, and never stored: {refused}."
    if counts.lapsed_this_month:
        lapsed = wording.counted(counts.lapsed_this_month, "sensitive proposal")
        yield f"Erased in the last 30 days for want of approval: {lapsed}."


def _alike_notes(memory_id: str, alike: Paraphrases) -> Iterator[str]:
    if others := alike.others(memory_id):
        ids = wording.listed(["this", *(one.id for one in others)])
        yield f"{len(others) + 1} say much the same: {ids}."
    if known := alike.restated.get(memory_id):
        yield f"A current memory says much the same: {known.id}  {known.statement}"


def _notes(vault: Vault, memory: MemoryView) -> Iterator[str | None]:
    who, why = reasons.proposers(memory), reasons.why_proposed(memory)
    yield " ".join(filter(None, [who and f"From {who}.", why]))
    yield memory.reason and f"Your reason: {memory.reason}"
    if memory.status in reasons.UNDECIDED:
        yield from (f"! {reason}" for reason in reasons.flag_reasons(memory).values())
        if memory.replaces_id or memory.unclear_name or reasons.CONTRADICTING & set(memory.flags):
            detail = memory_detail(vault, memory.id)
            if old := detail.replaces:
                yield f"Would replace: {old.id}  {old.statement}"
            yield from (f"Contradicts: {one.id}  {one.statement}" for one in detail.rivals)
            if detail.could_be:
                yield f"Could be: {' or '.join(one.name for one in detail.could_be)}"
    yield reasons.lapse_warning(memory)
