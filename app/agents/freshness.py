"""What an agent has just written can be found by its meaning at once."""

from app.meaning.indexing import Shelf, count_newest, read_newest
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Tool

# The others that are listed only pass the gate, which needs the model.
_READS = {
    Tool.RECALL: Shelf.MEMORIES,
    Tool.SEARCH_CONVERSATIONS: Shelf.MESSAGES,
    **dict.fromkeys((Tool.REMEMBER, Tool.REQUEST_CHANGE), None),
    **dict.fromkeys((Tool.CREATE_ENTITIES, Tool.CREATE_RELATIONS, Tool.ADD_OBSERVATIONS), None),
}


class Freshness:
    def __init__(self, tx: Transaction, tool: Tool) -> None:
        self._chosen = tx.meaning_models.chosen() if tool in _READS else None
        self._shelf = _READS.get(tool)
        self._waiting = count_newest(tx, self._shelf) if self._chosen and self._shelf else 0

    def get_ready(self, vault: Vault) -> None:
        """Call it outside any transaction."""
        if self._chosen:
            read_newest(vault, self._chosen, self._shelf, self._waiting)
