"""What the map says about itself and about the selected item."""

from app.map.neighbourhood import Neighbourhood
from app.translation import tr
from app.wording import counted, memories
from ui.desktop.map.items import NodeItem
from ui.desktop.map.scene import Item, Picture
from ui.desktop.wording import shortened

DEPTHS = {1: "1 step", 2: "2 steps", 3: "3 steps", None: tr("Everything")}


def status(shown: Neighbourhood) -> str:
    count = len(shown.nodes) - bool(shown.centre)
    around = tr(" around {name}", name=shortened(shown.nodes[0].name, 40)) if shown.centre else ""
    if shown.nodes_left_out:
        text = tr(
            "The {count:,} best connected{around}. {nodes_left_out:,} more left out",
            count=count,
            around=around,
            nodes_left_out=shown.nodes_left_out,
        )
    elif shown.centre and not count:
        text = tr("Nobody{around} yet", around=around)
    elif shown.centre:
        text = f"{counted(count, 'name')}{around}"
    else:
        text = tr(
            "{names} and {lines}",
            names=counted(count, "name"),
            lines=counted(len(shown.edges), "line"),
        )
    if shown.edges_left_out:
        lines = counted(shown.edges_left_out, "line")
        text += (
            tr(", and {lines}", lines=lines)
            if shown.nodes_left_out
            else tr(". {lines} left out", lines=lines)
        )
    return f"{text}."


def describe(item: Item, picture: Picture) -> tuple[str, str]:
    """A heading, and the line below it."""
    if isinstance(item, NodeItem):
        node = item.node
        return node.name, f"{node.kind.capitalize()} · {memories(node.memories)}"
    edge = item.edge
    source, target = (picture.nodes[id_].node.name for id_ in (edge.source, edge.target))
    if edge.label:
        return f"{source} {edge.label} {target}", tr(
            "Relation · {memories}", memories=memories(edge.memories)
        )
    return tr("{source} in {target}", source=source, target=target), tr(
        "{memories} in this project", memories=memories(edge.memories)
    )
