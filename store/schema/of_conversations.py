"""Conversations, the ways in which they arrive, and the files that briefs are written to."""

from sqlalchemy import Boolean, Column, Float, Index, Integer

from store.columns import (
    Digest,
    Erase,
    Instant,
    MomentText,
    belongs_to,
    owner_text,
    refers_to,
)
from store.schema.parts import id_column, new_table, required

conversations = new_table(
    "conversations",
    id_column(),
    belongs_to("source_id", "sources.id", index=True),
    belongs_to("project_id", "entities.id", nullable=True, index=True),
    owner_text("source_ref", Erase.BLANK),
    owner_text("title", Erase.BLANK),
    Column("started_at", MomentText),
    required("imported_at", Instant),
    required("kept", Boolean, default=False),
    # A keyed hash of its id in the source, by which it is known again.
    Column("key", Digest, index=True),
    # Of its last message, or else of its import: the order of lists.
    Column("dated_at", Instant),
    # Both count what has expired too.
    Column("turns", Integer),
    Column("tokens", Integer),
    Column("read_to", Integer),
    Column("read_mark", Digest),
    # The position from which the language model has not seen it.
    Column("unsummarised_from", Integer),
)


messages = new_table(
    "messages",
    id_column(),
    belongs_to("conversation_id", "conversations.id", index=True),
    required("position", Integer),
    required("by_person", Boolean),
    owner_text("source_ref", Erase.BLANK),
    owner_text("speaker", Erase.BLANK),
    owner_text("content", Erase.BLANK, required=True),
    Column("said_at", MomentText),
    # The search index's row number.
    Column("seq", Integer, index=True, unique=True),
    Column("key", Digest, index=True),
    Column("imported_at", Instant, index=True),
    # Of its best highlight, if that is worth a card, and whether the owner has been offered it.
    Column("carry", Float),
    Column("offered", Boolean),
    Index("ix_messages_source_ref", "source_ref"),
    # Spares a search from reading every message's text.
    Index("ix_messages_layout", "conversation_id", "seq", "position", "by_person", "said_at"),
)
Index(
    "ix_messages_speaker",
    messages.c.speaker,
    messages.c.seq,
    sqlite_where=messages.c.speaker.is_not(None),
)

# A row for each session that a hook handed in, until a project claims its folder and it is read.
# An ignored folder has one row, without a transcript.
unclaimed_folders = new_table(
    "unclaimed_folders",
    id_column(),
    belongs_to("agent_id", "agents.id"),
    owner_text("folder", Erase.BLANK, required=True),
    owner_text("transcript", Erase.BLANK),
    belongs_to("project_id", "entities.id", nullable=True),
    Column("read_bytes", Integer),
    required("saved_at", Instant),
    required("ignored", Boolean),
)

# At most one row: the language model that the owner has named.
language_models = new_table(
    "language_models",
    id_column(),
    owner_text("endpoint", Erase.KEEP_NAME, required=True),
    owner_text("model", Erase.KEEP_NAME, required=True),
    required("created_at", Instant),
)

brief_files = new_table(
    "brief_files",
    id_column(),
    belongs_to("project_id", "entities.id"),
    owner_text("path", Erase.KEEP_NAME, required=True),
    required("budget", Integer),
    required("created_at", Instant),
    # Set when the owner stopped writing it, but left it on disk.
    Column("stopped_at", Instant),
    Column("trouble", Integer),
)

# Each file as it was last seen, by which hand edits are known. Keyed hashes stand for the text,
# as a line that the gate refuses must not be stored.
brief_lines = new_table(
    "brief_lines",
    belongs_to("file_id", "brief_files.id", primary_key=True),
    required("position", Integer, primary_key=True),
    required("role", Integer),
    required("digest", Digest),
    Column("slot", Digest),
    refers_to("memory_id", "memories.id"),
    refers_to("reworded_id", "memories.id"),
    Column("seen_revision", Integer),
    required("untold", Boolean),
)
