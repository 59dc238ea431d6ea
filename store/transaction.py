"""The unit of work: one connection, and a view of it per group of tables."""

from sqlalchemy import Connection

from store.tables.activity import Activity
from store.tables.entities import Entities
from store.tables.eraser import Eraser
from store.tables.listing import Listing
from store.tables.memories import Memories
from store.tables.passages import Passages
from store.tables.provenance import Provenance
from store.tables.search_index import SearchIndex
from store.tables.summaries import Summaries
from store.tables.undo import UndoStack


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.memories = Memories(connection)
        self.entities = Entities(connection)
        self.provenance = Provenance(connection)
        self.listing = Listing(connection)
        self.index = SearchIndex(connection)
        self.summaries = Summaries(connection)
        self.undo = UndoStack(connection)
        self.activity = Activity(connection)
        self.passages = Passages(connection)
        self.eraser = Eraser(connection)
