"""Memories, the people and projects that they are about, and what is derived from them."""

from typing import Any

from sqlalchemy import Boolean, Column, ColumnElement, Float, Index, Integer, literal_column, true

from store.columns import (
    Choice,
    Choices,
    Erase,
    ExceptionCases,
    Id,
    Instant,
    Lines,
    MomentText,
    belongs_to,
    owner_text,
    refers_to,
)
from store.schema.of_meaning import vectors as vectors
from store.schema.parts import id_column, new_table, required
from store.vocabulary import (
    Action,
    Authority,
    Certainty,
    Consent,
    EntityKind,
    Flag,
    Kind,
    SourceFormat,
    SourceType,
    Status,
    Worth,
)


def _change() -> list[Column[Any]]:
    return [
        required("action", Choice(Action)),
        required("changed_by", Id),
        required("changed_at", Instant),
        required("created_at", Instant),
    ]


def _pair() -> list[Column[Any]]:
    return [
        id_column(),
        belongs_to("memory_id", "memories.id", index=True),
        belongs_to("other_memory_id", "memories.id", index=True),
        required("raised_at", Instant),
        Column("settled_at", Instant),
    ]


def _entity_state(names: Erase) -> list[Column[Any]]:
    return [
        *_change(),
        required("kind", Choice(EntityKind)),
        owner_text("name", names, required=True),
        owner_text("aliases", names, Lines),
        owner_text("note", Erase.BLANK),
        required("retired", Boolean),
        refers_to("merged_into", "entities.id"),
        required("consent", Choice(Consent)),
        required("closed", Boolean),
        owner_text("folders", Erase.BLANK, Lines),
        refers_to("source_id", "sources.id"),
    ]


def _memory_state(wording: Erase) -> list[Column[Any]]:
    return [
        *_change(),
        required("status", Choice(Status)),
        required("kind", Choice(Kind)),
        owner_text("statement", wording, required=True),
        # A hash of the wording, for finding duplicates.
        required("wording_key", Integer, index=True, info={"erase": Erase.REBUILD}),
        refers_to("subject_id", "entities.id"),
        owner_text("relation", wording),
        refers_to("object_id", "entities.id"),
        refers_to("project_id", "entities.id"),
        owner_text("attribute", wording),
        owner_text("value", wording),
        owner_text("exceptions", wording, ExceptionCases),
        required("source_type", Choice(SourceType)),
        required("authority", Choice(Authority)),
        required("certainty", Choice(Certainty)),
        required("sensitive", Boolean),
        required("pinned", Boolean),
        required("flags", Choices(Flag)),
        owner_text("reason", Erase.BLANK),
        Column("said_at", MomentText),
        Column("valid_from", MomentText),
        Column("valid_until", MomentText),
        Column("believed_from", Instant),
        Column("believed_until", Instant),
        # When it was said, or else stored: the order of lists.
        required("dated_at", Instant),
        required("base_confidence", Float),
        required("confirmed_at", Instant),
        Column("expires", MomentText),
        Column("review_on", MomentText),
        refers_to("milestone_id", "milestones.id"),
        Column("snoozed_until", Instant),
        Column("set_aside_at", Instant),
        Column("first_seen_at", Instant),
        refers_to("replaces_id", "memories.id"),
        refers_to("derived_from_id", "memories.id"),
        owner_text("link", Erase.BLANK),
        owner_text("triggers", Erase.BLANK, Lines),
        Column("salience", Float),
        owner_text("salience_reasons", Erase.BLANK, Lines),
        Column("carry", Float),
        owner_text("carry_reasons", Erase.BLANK, Lines),
        Column("worth", Choice(Worth)),
        refers_to("replaced_by_id", "memories.id"),
    ]


sources = new_table(
    "sources",
    id_column(),
    owner_text("path", Erase.BLANK, required=True),
    required("format", Choice(SourceFormat)),
    required("imported_at", Instant),
)


entities = new_table(
    "entities", id_column(), required("revision", Integer), *_entity_state(Erase.KEEP_NAME)
)


entity_revisions = new_table(
    "entity_revisions",
    belongs_to("id", "entities.id", primary_key=True),
    Column("revision", Integer, primary_key=True),
    *_entity_state(Erase.BLANK),
)


# Each name and alias in lower case, for look-up.
entity_names = new_table(
    "entity_names",
    belongs_to("entity_id", "entities.id", index=True),
    owner_text("name_key", Erase.REBUILD, required=True),
    Index("ix_entity_names_name_key", "name_key"),
)


milestones = new_table(
    "milestones",
    id_column(),
    belongs_to("project_id", "entities.id", index=True),
    owner_text("name", Erase.BLANK, required=True),
    Column("completed_at", Instant),
)


memories = new_table(
    "memories",
    # The search index's row number. AUTOINCREMENT keeps it from ever naming a later memory.
    Column("seq", Integer, primary_key=True),
    required("id", Id, unique=True),
    required("revision", Integer),
    *_memory_state(Erase.OFFER),
    Index("ix_memories_listing", "status", "dated_at", "seq", "id"),
    Index("ix_memories_changed", "changed_at", "revision", "status"),
    Index("ix_memories_counting", "status", "subject_id", "object_id", "project_id"),
    sqlite_autoincrement=True,
)
Index("ix_memories_sensitive", memories.c.sensitive, sqlite_where=memories.c.sensitive == true())
# What gives a memory a claim to a place in a brief, or may keep it out of one. SQLite uses these
# two indexes only for a query that has the very same words.
_STANDS_OUT = (
    "pinned OR sensitive OR triggers != '' OR authority = 'policy'"
    " OR coalesce(link, expires, valid_until, nullif(valid_from, said_at)) IS NOT NULL"
    " OR coalesce(subject_id, project_id) IS NULL"
)
SPECIAL: ColumnElement[bool] = literal_column(f"({_STANDS_OUT}) IS TRUE")
ORDINARY: ColumnElement[bool] = literal_column(f"({_STANDS_OUT}) IS FALSE")
Index("ix_memories_special", memories.c.status, memories.c.project_id, sqlite_where=SPECIAL)
Index(
    "ix_memories_ordinary",
    memories.c.status,
    memories.c.kind,
    memories.c.confirmed_at,
    sqlite_where=memories.c.project_id.is_(None) & ORDINARY,
)
Index(
    "ix_memories_expiring",
    memories.c.status,
    memories.c.expires,
    sqlite_where=memories.c.expires.is_not(None),
)
Index(
    "ix_memories_attributes",
    memories.c.subject_id,
    memories.c.project_id,
    memories.c.attribute,
    sqlite_where=memories.c.attribute.is_not(None),
)


memory_revisions = new_table(
    "memory_revisions",
    belongs_to("id", "memories.id", primary_key=True),
    Column("revision", Integer, primary_key=True),
    *_memory_state(Erase.BLANK),
)


evidence = new_table(
    "evidence",
    id_column(),
    belongs_to("memory_id", "memories.id", index=True),
    required("recorded_at", Instant),
    belongs_to("source_id", "sources.id", nullable=True, index=True),
    refers_to("agent_id", "agents.id"),
    refers_to("message_id", "messages.id"),
    owner_text("source_ref", Erase.BLANK),
    owner_text("speaker", Erase.BLANK),
    Column("said_at", MomentText),
    owner_text("quote", Erase.BLANK),
    Column("quote_found", Boolean),
)


conflicts = new_table("conflicts", *_pair())
duplicates = new_table("duplicates", *_pair())


# Current memories that are new or changed, and have not been compared with the others since.
uncompared = new_table("uncompared", belongs_to("memory_id", "memories.id", primary_key=True))


# People or projects with similar names that the owner has said are not the same.
told_apart = new_table(
    "told_apart",
    id_column(),
    belongs_to("entity_id", "entities.id"),
    belongs_to("other_entity_id", "entities.id"),
)


summary_lines = new_table(
    "summary_lines",
    belongs_to("entity_id", "entities.id", primary_key=True),
    Column("position", Integer, primary_key=True),
    belongs_to("memory_id", "memories.id", index=True),
    # The statement, then its exceptions.
    owner_text("texts", Erase.REBUILD, Lines),
)
