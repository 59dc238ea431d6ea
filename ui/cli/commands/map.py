"""The map, as text."""

from collections import defaultdict
from collections.abc import Iterator

import click

from app.beliefs.directory import find_entity
from app.codec import to_plain
from app.errors import NotFoundError
from app.map.graph import read_graph
from app.map.neighbourhood import Neighbourhood, neighbourhood
from app.vocabulary import EntityKind
from app.wording import counted, memories
from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.parameters import kind_option
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command("map")
@click.argument("name", required=False)
@click.option(
    "--depth",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many steps to go from NAME.  [default: 1]",
)
@kind_option
@click.option(
    "--limit", type=click.IntRange(min=1), metavar="N", help="Keep to the N best connected."
)
def show_map(
    call: Invocation,
    name: str | None,
    depth: int | None,
    kind: EntityKind | None,
    limit: int | None,
) -> None:
    """Show how people and projects are related: all of them, or those around NAME."""
    if name is None and (depth or kind):
        raise click.UsageError("--depth and --kind need the NAME to start from.")
    with unlocked(call) as vault:
        centre = None if name is None else find_entity(vault, name, kind)
        shown = neighbourhood(read_graph(vault), centre.id if centre else None, depth or 1, limit)
    if centre and not shown.centre:
        raise NotFoundError(f"“{centre.name}” is retired, and so is not on the map.")
    if not shown.nodes:
        console.tell("The map is empty. “memlens relate” adds a relation.")
    if shown.nodes_left_out or shown.edges_left_out:
        names, lines = counted(shown.nodes_left_out, "name"), counted(shown.edges_left_out, "line")
        console.tell(f"The limit leaves out {names}, and {lines} between those shown.")
    call.answer(to_plain(shown), _lines(shown))


def _lines(shown: Neighbourhood) -> Iterator[str]:
    names = {node.id: node.name for node in shown.nodes}
    below = defaultdict(list)
    for edge in shown.edges:
        if edge.label:
            below[edge.source].append(f"  -> {edge.label} {names[edge.target]}")
            below[edge.target].append(f"  <- {names[edge.source]} {edge.label}")
        else:
            for one, other in ((edge.source, edge.target), (edge.target, edge.source)):
                below[one].append(f"  -- shares {memories(edge.memories)} with {names[other]}")
    for node in shown.nodes:
        yield f"{node.name} ({node.kind}, {memories(node.memories)})"
        yield from below[node.id]
