"""Prints memories by id, however many there are."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from app import wording
from app.beliefs.change import Done
from app.beliefs.then import Then
from app.beliefs.untouched import untouched_in_full
from app.beliefs.views import memory_views
from app.codec import to_plain
from app.progress import Progress
from app.vault import Vault
from ui.cli import console
from ui.cli.documents import memories_json
from ui.cli.invocation import Invocation
from ui.cli.layout import memory_lines
from ui.cli.lines import and_more
from ui.cli.progress import progress_bar

_MOST_REPEATED = 20


def print_memories(
    call: Invocation, vault: Vault, ids: Sequence[str], then: Then | None = None, /, **extra: object
) -> None:
    if call.json:
        # Gathered first: a failure half-way must not leave half an object.
        console.write_result(list(_json_pieces(vault, ids, then, extra)))
    else:
        for batch in Progress().batches("", ids):
            console.print_lines(memory_lines(memory_views(vault, batch, then)))


def print_affected(
    call: Invocation, vault: Vault, headline: str, ids: Sequence[str], **extra: object
) -> None:
    """A script gets every memory; a person, the first few."""
    if call.json:
        print_memories(call, vault, ids, **extra)
    else:
        console.print_lines([headline, *first_few(vault, ids)])


def print_done(call: Invocation, vault: Vault, verb: str, done: Done) -> None:
    console.tell(done.notice)
    headline = f"{verb} {wording.memories(len(done.memory_ids))}."
    print_affected(call, vault, headline, done.memory_ids, **tell_untouched(done))


def tell_untouched(*changes: Done) -> dict[str, Any]:
    """Names the other programs that did not change, and returns the JSON field for them, if any."""
    origins = list(dict.fromkeys(origin for done in changes for origin in done.untouched))
    console.tell(*untouched_in_full(origins))
    return {"other_programs": to_plain(origins)} if origins else {}


def first_few(vault: Vault, ids: Sequence[str]) -> list[str]:
    lines = memory_lines(memory_views(vault, ids[:_MOST_REPEATED]))
    return [*lines, *and_more(len(ids) - _MOST_REPEATED)]


def _json_pieces(
    vault: Vault, ids: Sequence[str], then: Then | None, extra: dict[str, object]
) -> Iterator[str]:
    yield json.dumps({**extra, "memories": []}).removesuffix("]}")
    separator = ""
    with progress_bar() as progress:
        for batch in progress.batches("Reading memories", ids):
            if memories := memory_views(vault, batch, then):
                yield separator + json.dumps(memories_json(memories))[1:-1]
                separator = ", "
    yield "]}\n"
