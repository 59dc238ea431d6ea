"""What the map says about itself and about the selected item."""

from app.map.neighbourhood import Neighbourhood
from app.translation import tr, trn
from app.wording import counted, memories
from ui.desktop.map.items import NodeItem
from ui.desktop.map.scene import Item, Picture
from ui.desktop.wording import ENTITY_KINDS, dotted, sentences, shortened

DEPTHS = {depth: counted(depth, "step") for depth in (1, 2, 3)} | {None: tr("Everything")}
_LONGEST_NAME = 40


def status(shown: Neighbourhood) -> str:
    return sentences(_what_shows(shown), _what_is_left_out(shown))


def _what_shows(shown: Neighbourhood) -> str:
    count = len(shown.nodes) - bool(shown.centre)
    if not shown.centre:
        if shown.nodes_left_out:
            return tr("The {count:,} best connected.", count=count)
        names, lines = counted(count, "name"), counted(len(shown.edges), "line")
        return tr("{names} and {lines}.", names=names, lines=lines)
    name = shortened(shown.nodes[0].name, _LONGEST_NAME)
    if shown.nodes_left_out:
        return tr("The {count:,} best connected around {name}.", count=count, name=name)
    if not count:
        return tr("Nobody around {name} yet.", name=name)
    return trn("{count} name around {name}.", "{count} names around {name}.", count, name=name)


def _what_is_left_out(shown: Neighbourhood) -> str:
    names, lines = shown.nodes_left_out, shown.edges_left_out
    if names and lines:
        return tr(
            "{count:,} more left out, and {lines}.", count=names, lines=counted(lines, "line")
        )
    if names:
        return tr("{count:,} more left out.", count=names)
    return trn("{count} line left out.", "{count} lines left out.", lines) if lines else ""


def describe(item: Item, picture: Picture) -> tuple[str, str]:
    """A heading, and the line below it."""
    if isinstance(item, NodeItem):
        node = item.node
        return node.name, dotted(ENTITY_KINDS[node.kind], memories(node.memories))
    edge = item.edge
    source, target = (picture.nodes[id_].node.name for id_ in (edge.source, edge.target))
    count = memories(edge.memories)
    if edge.label:
        return f"{source} {edge.label} {target}", dotted(tr("Relation"), count)
    heading = tr("{name} in {project}", name=source, project=target)
    return heading, tr("{memories} in this project", memories=count)
