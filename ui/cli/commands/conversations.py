"""Reading conversations, and turning what was said into memories."""

from dataclasses import replace

import click

from app import wording
from app.beliefs.editing import add_memory
from app.beliefs.views import memory_views
from app.codec import to_plain
from app.conversations import filing
from app.conversations.keeping import UNCITED_DAYS
from app.conversations.reading import (
    draft_from,
    find_passage,
    open_conversation,
    scored_messages,
)
from app.conversations.searching import MOST_MESSAGES, USUAL_MESSAGES, excerpt, search_messages
from app.conversations.views import conversation_ids, conversation_views, find_conversation
from app.meaning.indexing import Shelf
from app.selection.offering import suggest_more
from app.vault import Vault
from ui.cli import console
from ui.cli import conversation_layout as layout
from ui.cli.documents import memory_json
from ui.cli.invocation import Group, Invocation
from ui.cli.layout import memory_lines
from ui.cli.listing import print_affected
from ui.cli.lookup import find_project_id
from ui.cli.parameters import only_project_option
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_LONGEST_EXCERPT = 300
_ids_argument = click.argument("ids", metavar="ID...", nargs=-1, required=True)


@commands.command()
@only_project_option
@click.option("--all", "everything", is_flag=True, help="Score every message that a person wrote.")
def highlights(call: Invocation, project: str | None, everything: bool) -> None:
    """Show the passages that stood out (salience) or are useful later (carry)."""
    with unlocked(call) as vault, cancellable() as progress:
        found = scored_messages(vault, find_project_id(vault, project or None), progress)
    if not everything:
        found = [one for one in found if one.scored and one.scored.highlights]
        found.sort(key=lambda one: -one.scored.carry.value if one.scored else 0)
    if not found:
        console.tell("There are no highlights. “memlens import” brings in conversations.")
    document = {"highlights": list(map(layout.scored_json, found)) if call.json else []}
    call.answer(document, layout.highlight_lines(found))


@commands.group(cls=Group)
def conversation() -> None:
    """Conversations that were imported, or that a hook brought in."""


@conversation.command("list")
@only_project_option
def list_conversations(call: Invocation, project: str | None) -> None:
    """List them, newest first."""
    with unlocked(call) as vault:
        found = conversation_views(
            vault, conversation_ids(vault, find_project_id(vault, project or None))
        )
    if not found:
        console.tell("There are no conversations. “memlens import” brings them in.")
    document = {"conversations": list(map(layout.conversation_json, found))}
    call.answer(document, layout.conversations_table(found))


@conversation.command()
@click.argument("id_", metavar="ID")
def show(call: Invocation, id_: str) -> None:
    """Show one, with its highlights and the memories that rest on it."""
    with unlocked(call) as vault:
        opened = open_conversation(vault, find_conversation(vault, id_))
    transcript = [
        {**layout.scored_json(one), "memories": to_plain(one.citations)} for one in opened.messages
    ]
    document = {**layout.conversation_json(opened.conversation), "transcript": transcript}
    call.answer(document, layout.transcript_lines(opened))


@conversation.command()
@click.argument("query")
@only_project_option
@click.option(
    "--limit",
    type=click.IntRange(1, MOST_MESSAGES),
    default=USUAL_MESSAGES,
    show_default=True,
    metavar="N",
    help="At most this many messages.",
)
def search(call: Invocation, query: str, project: str | None, limit: int) -> None:
    """Find messages by their words or meaning, best first."""
    with unlocked(call, by_meaning=Shelf.MESSAGES) as vault:
        found = search_messages(vault, query, find_project_id(vault, project or None), limit)
    if not found:
        console.tell("No message has those words.")
    lines = (
        line
        for one in found
        for line in (
            layout.message_heading(one.message),
            f"  {excerpt(one.message.text, one.places, _LONGEST_EXCERPT)}",
        )
    )
    call.answer({"messages": [layout.message_json(one.message) for one in found]}, lines)


@conversation.command()
@click.argument("message")
@click.option("--passage", metavar="TEXT", help="Only these words of it.")
@click.option("--statement", metavar="TEXT", help="Your own wording.")
def remember(call: Invocation, message: str, passage: str | None, statement: str | None) -> None:
    """Keep a message, or a passage of it, as a memory. MESSAGE is its id or its message_ref."""
    with unlocked(call) as vault:
        found = find_passage(vault, message, passage)
        draft = draft_from(vault, found.message_id, found.span)
        done = add_memory(vault, replace(draft, statement=statement or draft.statement))
        [memory] = memory_views(vault, done.memory_ids)
    console.tell(done.notice)
    call.answer(memory_json(memory), memory_lines([memory]))


@conversation.command()
@click.argument("id_", metavar="[ID]", required=False)
def suggest(call: Invocation, id_: str | None) -> None:
    """Put the next best of what was held back in the inbox, from one conversation or all."""
    with unlocked(call) as vault:
        with cancellable() as progress:
            done = suggest_more(vault, find_conversation(vault, id_) if id_ else None, progress)
        added = f"Put {wording.memories(len(done.memory_ids))} in the inbox."
        headline = added if done.memory_ids else "There is nothing more to suggest."
        print_affected(call, vault, headline, done.memory_ids)


@conversation.command()
@_ids_argument
def keep(call: Invocation, ids: tuple[str, ...]) -> None:
    """Keep all of their messages, also those that no memory cites."""
    with unlocked(call) as vault:
        found = _found(vault, ids)
        filing.set_kept(vault, found, kept=True)
        _print(call, vault, found, "Kept whole:")


@conversation.command("let-expire")
@_ids_argument
def let_expire(call: Invocation, ids: tuple[str, ...]) -> None:
    """Stop keeping them whole."""
    with unlocked(call) as vault:
        found = _found(vault, ids)
        filing.set_kept(vault, found, kept=False)
        headline = f"Messages that no memory cites go {UNCITED_DAYS} days after their import:"
        _print(call, vault, found, headline)


@conversation.command()
@_ids_argument
@click.option("--project", metavar="NAME", required=True, help='"" makes them personal.')
def move(call: Invocation, ids: tuple[str, ...], project: str) -> None:
    """Put them and their waiting cards in a project, which decides who may search them."""
    with unlocked(call) as vault:
        found = _found(vault, ids)
        filing.move_to_project(vault, found, find_project_id(vault, project or None))
        _print(call, vault, found, "Moved:")


def _found(vault: Vault, ids: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(find_conversation(vault, one) for one in ids))


def _print(call: Invocation, vault: Vault, ids: list[str], headline: str) -> None:
    found = conversation_views(vault, ids)
    document = {"conversations": list(map(layout.conversation_json, found))}
    call.answer(document, [headline, *layout.conversations_table(found)])
