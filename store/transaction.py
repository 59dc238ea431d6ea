"""The unit of work: one connection, and a view of it per group of tables."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection

from store.tables.accounts import Accounts
from store.tables.activity import Activity
from store.tables.backup_settings import BackupPlan
from store.tables.brief_files import BriefFiles
from store.tables.briefing import Briefing
from store.tables.calls import Calls
from store.tables.checkpoints import Checkpoints
from store.tables.conflicts import Conflicts, Duplicates
from store.tables.conversations import Conversations
from store.tables.copies import Copies
from store.tables.entities import Entities
from store.tables.eraser import Eraser
from store.tables.graph import Graph
from store.tables.history import History
from store.tables.language_models import LanguageModels
from store.tables.listing import Listing
from store.tables.memories import Memories
from store.tables.message_index import MessageIndex
from store.tables.messages import Messages
from store.tables.passages import Passages
from store.tables.proposals import Proposals
from store.tables.provenance import Provenance
from store.tables.recall import Recall
from store.tables.requests import Requests
from store.tables.rules import Rules
from store.tables.search_index import SearchIndex
from store.tables.source_links import SourceLinks
from store.tables.summaries import Summaries
from store.tables.unclaimed_folders import UnclaimedFolders
from store.tables.undo import UndoStack
from store.tables.upkeep import Upkeep
from store.tables.vectors import MeaningModels, MemoryVectors, MessageVectors


class Transaction:
    def __init__(self, connection: Connection, held: dict[str, Any] | None = None) -> None:
        self.connection = connection
        # What the vault keeps in memory between transactions, until it is locked.
        self.held = {} if held is None else held
        self.memories = Memories(connection)
        self.entities = Entities(connection)
        self.provenance = Provenance(connection)
        self.copies = Copies(connection)
        self.backup_plan = BackupPlan(connection)
        self.source_links = SourceLinks(connection)
        self.listing = Listing(connection)
        self.index = SearchIndex(connection)
        self.summaries = Summaries(connection)
        self.undo = UndoStack(connection)
        self.activity = Activity(connection)
        self.passages = Passages(connection)
        self.eraser = Eraser(connection)
        self.accounts = Accounts(connection)
        self.calls = Calls(connection)
        self.checkpoints = Checkpoints(connection)
        self.unclaimed = UnclaimedFolders(connection)
        self.conflicts = Conflicts(connection)
        self.duplicates = Duplicates(connection)
        self.upkeep = Upkeep(connection)
        self.proposals = Proposals(connection)
        self.recall = Recall(connection)
        self.briefing = Briefing(connection)
        self.requests = Requests(connection)
        self.rules = Rules(connection)
        self.graph = Graph(connection)
        self.history = History(connection)
        self.brief_files = BriefFiles(connection)
        self.conversations = Conversations(connection)
        self.messages = Messages(connection)
        self.message_index = MessageIndex(connection)
        self.language_models = LanguageModels(connection)
        self.meaning_models = MeaningModels(connection)
        self.memory_vectors = MemoryVectors(connection)
        self.message_vectors = MessageVectors(connection)

    def held_project_ids(self) -> set[str]:
        """Those that a grant, a conversation or a brief file needs, even with no memory in them."""
        granted = self.accounts.granted_project_ids()
        return granted | self.conversations.project_ids() | self.brief_files.project_ids()

    def delete_unused_sources(self, ids: Iterable[str]) -> None:
        in_use = self.provenance.memory_counts_by_source() | self.conversations.counts_by_source()
        self.provenance.delete_sources(set(ids) - in_use.keys())
