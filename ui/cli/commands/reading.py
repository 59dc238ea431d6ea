"""Listing, searching, recalling and showing memories."""

from dataclasses import replace
from typing import Any

import click

from app import wording
from app.agents.sharing import readers_of
from app.beliefs.detail import memory_detail
from app.errors import NotFoundError
from app.meaning.indexing import Shelf
from app.recall import Question, recall
from app.search.browse import Listing, Selection, browse
from app.vocabulary import Moment, Status
from ui.cli import console
from ui.cli.asking import question_parameters, recalled_json, recalled_lines
from ui.cli.documents import detail_json
from ui.cli.invocation import Group, Invocation
from ui.cli.layout import detail_lines
from ui.cli.listing import print_memories
from ui.cli.lookup import find_entity_ids, find_source_id
from ui.cli.parameters import as_of_option, believed_at_option, status_option, then_of
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command("list")
@status_option
@click.option("--person", metavar="NAME", help="Only those about this person.")
@click.option("--project", metavar="NAME", help="Only those in or about this project.")
@click.option("--organisation", metavar="NAME", help="Only those about this organisation.")
@click.option("--thing", metavar="NAME", help="Only those about this thing.")
@click.option("--source", metavar="ID|PATH", help="Only those from this imported file.")
@as_of_option
@believed_at_option
def list_memories(
    call: Invocation,
    status: Status | None,
    source: str | None,
    as_of: Moment | None,
    believed_at: Moment | None,
    **names: str | None,
) -> None:
    """List every memory that matches, newest first."""
    then = then_of(as_of, believed_at)
    with unlocked(call) as vault:
        try:
            entity_ids = find_entity_ids(vault, names)
            source_id = None if source is None else find_source_id(vault, source)
        except NotFoundError as error:
            console.tell(str(error))
            print_memories(call, vault, [])
            return
        found = browse(
            vault, Selection(status=status, entity_ids=entity_ids, source_id=source_id, then=then)
        )
        _explain_if_empty(found)
        print_memories(call, vault, found.ids, then)


@commands.command()
@click.argument("query", nargs=-1, required=True)
@status_option
@click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="At most this many. Without it, every match.",
)
@click.option("--words-only", is_flag=True, help="Leave out what is only close in meaning.")
@as_of_option
@believed_at_option
def search(
    call: Invocation,
    query: tuple[str, ...],
    status: Status | None,
    limit: int | None,
    as_of: Moment | None,
    believed_at: Moment | None,
    words_only: bool = False,
) -> None:
    """Search memories, best first.

    \b
    Every word must match. You can also use:
      "a phrase"   prefix*   one OR other   NOT word   (brackets)
      person:NAME  project:NAME  organisation:NAME  kind:KIND  status:STATUS

    With search by meaning on, what is close in meaning follows when few have the words.
    """
    then = then_of(as_of, believed_at)
    with unlocked(call, by_meaning=Shelf.MEMORIES) as vault:
        sought = Selection(text=" ".join(query), status=status, limit=limit, then=then)
        found = browse(vault, replace(sought, by_meaning=not words_only))
        _explain_if_empty(found)
        similar = found.similar_ids
        if call.json or not similar:
            extra = {"close_in_meaning": similar} if similar else {}
            print_memories(call, vault, found.ids, then, suggestion=found.suggestion, **extra)
        else:
            print_memories(call, vault, found.ids[: -len(similar)], then)
            console.print_lines(["Close in meaning:"])
            print_memories(call, vault, similar, then)


@commands.command("recall")
@question_parameters
@believed_at_option
def recall_(call: Invocation, **question: Any) -> None:
    """Ask a question as an agent that may read everything would.

    The answer is confirmed, uncertain, conflict or not found, and the status is 0 for each.
    """
    then_of(question["as_of"], question["believed_at"])
    with unlocked(call, by_meaning=Shelf.MEMORIES) as vault:
        recalled = recall(vault, Question(**question))
    call.answer(recalled_json(recalled), recalled_lines(recalled))


@commands.command()
@click.argument("memory_id", metavar="ID")
def show(call: Invocation, memory_id: str) -> None:
    """Show one memory, where it came from, its history, who read it and where copies live."""
    with unlocked(call) as vault:
        detail = memory_detail(vault, memory_id)
        readers = readers_of(vault, detail.memory.id) if detail.memory.sensitive else None
    call.answer({**detail_json(detail), "readable_by": readers}, detail_lines(detail, readers))


def _explain_if_empty(found: Listing) -> None:
    if len(found.ids) > len(found.similar_ids):
        return
    console.tell("No memory has those words." if found.ids else "No memories match.")
    if found.suggestion and console.may_quote():
        console.tell(f"Did you mean “{found.suggestion}”?")
    elif found.suggestion:
        console.tell("Another spelling would match; --json gives it as “suggestion”.")
    if found.in_other_statuses:
        console.tell(f"--status all would show {wording.memories(found.in_other_statuses)}.")
