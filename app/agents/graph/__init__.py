"""The reference memory server's nine tools, over memories.

Each reply has that server's shape, and may add a `note` on what waits or was left out.
"""

from app.agents.call import Handler
from app.agents.graph import adding, deleting, reading
from store.vocabulary import Tool

HANDLERS: dict[Tool, Handler] = {
    Tool.CREATE_ENTITIES: adding.create_entities,
    Tool.CREATE_RELATIONS: adding.create_relations,
    Tool.ADD_OBSERVATIONS: adding.add_observations,
    Tool.DELETE_ENTITIES: deleting.delete_entities,
    Tool.DELETE_OBSERVATIONS: deleting.delete_observations,
    Tool.DELETE_RELATIONS: deleting.delete_relations,
    Tool.READ_GRAPH: reading.read_graph,
    Tool.SEARCH_NODES: reading.search_nodes,
    Tool.OPEN_NODES: reading.open_nodes,
}
