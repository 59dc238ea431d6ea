"""What an agent has just written can be found by its meaning at once."""

from app.meaning.indexing import Shelf, read_newest
from store.tables.vectors import ChosenModel
from store.vault import Vault
from store.vocabulary import Tool

# The others that are listed only pass the gate, which needs the model.
_READS = {
    Tool.RECALL: Shelf.MEMORIES,
    Tool.SEARCH_CONVERSATIONS: Shelf.MESSAGES,
    **dict.fromkeys((Tool.REMEMBER, Tool.REQUEST_CHANGE), None),
    **dict.fromkeys((Tool.CREATE_ENTITIES, Tool.CREATE_RELATIONS, Tool.ADD_OBSERVATIONS), None),
}


def get_ready(vault: Vault, chosen: ChosenModel | None, tool: Tool) -> None:
    """Call it outside any transaction."""
    if chosen and tool in _READS:
        read_newest(vault, chosen, _READS[tool])
