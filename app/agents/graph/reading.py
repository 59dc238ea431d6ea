"""read_graph, search_nodes and open_nodes."""

from collections.abc import Iterable

from app.agents.call import Call, Handled
from app.agents.graph import shapes
from app.agents.graph.entries import Entry, Graph, Node
from app.agents.protocol import Reply
from store.tables.conditions import AllOf, Terms
from store.vocabulary import Answer
from store.words import identity, words

MOST_SHOWN = 500
MOST_CHARACTERS = 50_000
# Beyond these, a search finds the starts of words and no longer their middles.
MOST_SCANNED = 5_000

_CUT = "This answer was cut short, so it may not show all that is remembered. Ask more narrowly."


def read_graph(call: Call) -> Handled:
    graph = Graph(call)
    entries = graph.entries(AllOf(), MOST_SHOWN)
    return _handled(entries, None, graph.was_cut)


def open_nodes(call: Call) -> Handled:
    graph, names = Graph(call), shapes.texts(call.arguments, "names")
    nodes = {node for name in names for node in graph.named(name)}
    entries = graph.touching(nodes, MOST_SCANNED)
    return _handled(entries, nodes, graph.was_cut, ", ".join(names))


def search_nodes(call: Call) -> Handled:
    graph, query = Graph(call), call.arguments.text("query") or ""
    sought = identity(query)
    candidates = graph.entries(AllOf(), MOST_SCANNED)
    if graph.was_cut and (terms := tuple(words(query))):
        candidates = graph.entries(Terms(terms, prefix=True), MOST_SHOWN) + candidates
    direct = [one for one in candidates if (text := one.observation) and sought in identity(text)]
    nodes = {entry.node for entry in direct} | {
        node
        for node in {node for entry in candidates for node in entry.nodes}
        if sought in identity(node.name) or sought in identity(node.type)
    }
    if graph.was_cut:
        candidates += graph.touching(nodes, MOST_SCANNED)
    # What matched comes first, so that it survives a cut.
    around = [entry for entry in candidates if not nodes.isdisjoint(entry.nodes)]
    return _handled([*direct, *around], nodes, graph.was_cut, query)


def _handled(
    entries: Iterable[Entry], wanted: set[Node] | None, cut: bool, query: str | None = None
) -> Handled:
    """Only the wanted nodes are listed as entities; None wants them all."""
    distinct = list({entry.memory.id: entry for entry in entries}.values())
    shown = _fitting(distinct)
    observations: dict[Node, dict[str, None]] = {}
    for entry in shown:
        for node in entry.nodes:
            if wanted is None or node in wanted:
                observations.setdefault(node, {})
        if entry.node in observations and (text := entry.observation):
            observations[entry.node][text] = None
    relations = dict.fromkeys(relation for entry in shown if (relation := entry.relation))
    reply: Reply = {
        "entities": [
            {"name": node.name, "entityType": node.type, "observations": list(texts)}
            for node, texts in observations.items()
        ],
        "relations": [relation.as_json() for relation in relations],
    }
    if cut or len(shown) < len(distinct):
        reply["note"] = _CUT
    answer = Answer.FOUND if shown else Answer.NOT_FOUND
    return Handled(reply, answer, query, [entry.memory.id for entry in shown])


def _fitting(entries: list[Entry]) -> list[Entry]:
    """A memory is shown whole, with its exceptions, or not at all."""
    size = 0
    for number, entry in enumerate(entries[:MOST_SHOWN]):
        size += len(entry.memory.statement) + len(entry.qualifiers)
        size += sum(len(node.name) for node in entry.nodes)
        if number and size > MOST_CHARACTERS:
            return entries[:number]
    return entries[:MOST_SHOWN]
