"""What the map says about itself and about the selected item."""

from app.map.neighbourhood import Neighbourhood
from app.wording import counted, memories
from ui.desktop.map.items import NodeItem
from ui.desktop.map.scene import Item, Picture
from ui.desktop.wording import shortened

DEPTHS = {1: "1 step", 2: "2 steps", 3: "3 steps", None: "Everything"}


def status(shown: Neighbourhood) -> str:
    count = len(shown.nodes) - bool(shown.centre)
    around = f" around {shortened(shown.nodes[0].name, 40)}" if shown.centre else ""
    if shown.nodes_left_out:
        text = f"The {count:,} best connected{around}. {shown.nodes_left_out:,} more left out"
    elif shown.centre and not count:
        text = f"Nobody{around} yet"
    elif shown.centre:
        text = f"{counted(count, 'name')}{around}"
    else:
        text = f"{counted(count, 'name')} and {counted(len(shown.edges), 'line')}"
    if shown.edges_left_out:
        lines = counted(shown.edges_left_out, "line")
        text += f", and {lines}" if shown.nodes_left_out else f". {lines} left out"
    return f"{text}."


def describe(item: Item, picture: Picture) -> tuple[str, str]:
    """A heading, and the line below it."""
    if isinstance(item, NodeItem):
        node = item.node
        return node.name, f"{node.kind.capitalize()} · {memories(node.memories)}"
    edge = item.edge
    source, target = (picture.nodes[id_].node.name for id_ in (edge.source, edge.target))
    if edge.label:
        return f"{source} {edge.label} {target}", f"Relation · {memories(edge.memories)}"
    return f"{source} in {target}", f"{memories(edge.memories)} in this project"
