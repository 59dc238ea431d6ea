"""The timeline of a person or project, and the week at a glance."""

import click

from app.attention.looking import attention_counts
from app.beliefs.directory import find_entity
from app.history.timeline import Show, timeline
from app.history.week import this_week
from app.review.inbox import inbox_counts
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.overview_layout import overview_json, overview_lines
from ui.cli.parameters import OneOf, kind_option
from ui.cli.timeline_layout import timeline_json, timeline_lines
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command("timeline")
@click.argument("name")
@kind_option
@click.option(
    "--show",
    type=OneOf(Show),
    default=Show.EVERYTHING.value,
    show_default=True,
    help="Which entries.",
)
@click.option("--search", metavar="QUERY", default="", help="Only the entries that match.")
def timeline_(
    call: Invocation, name: str, kind: EntityKind | None, show: Show, search: str
) -> None:
    """Show what was believed when, what replaced what, and the episodes, newest first.

    NAME is a person, project, organisation or thing.
    """
    with unlocked(call) as vault:
        entity = find_entity(vault, name, kind)
        found = timeline(vault, entity.id, show, search)
    if not found.entries:
        console.tell("No entries match." if found.left_out else "Nothing was believed yet.")
    call.answer(timeline_json(entity, found) if call.json else {}, timeline_lines(found))


@commands.command()
def overview(call: Invocation) -> None:
    """Show what waits for you, and what changed and what agents read in the last seven days."""
    with unlocked(call) as vault:
        found = this_week(vault), inbox_counts(vault), attention_counts(vault)
    call.answer(overview_json(*found), overview_lines(*found))
