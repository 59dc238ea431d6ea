"""The tables. Every column that can hold the owner's text says how it is erased."""

from typing import Any

from sqlalchemy import Boolean, Column, Float, Index, Integer, LargeBinary, MetaData, Table

from store.columns import (
    Choice,
    Choices,
    Digest,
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
from store.vocabulary import (
    Action,
    Answer,
    Authority,
    Certainty,
    Client,
    Consent,
    EntityKind,
    Flag,
    Kind,
    Rule,
    Setting,
    SourceFormat,
    SourceType,
    Status,
    Tool,
    Worth,
)

metadata = MetaData()


def _table(name: str, *columns: Any, **options: Any) -> Table:
    table = Table(name, metadata, *columns, **options)
    for column in table.columns:
        # Without an index, erasing each target would scan the whole table.
        if column.info.get("sparse_index"):
            Index(f"ix_{name}_{column.name}", column, sqlite_where=column.is_not(None))
    return table


def _id() -> Column[Any]:
    return Column("id", Id, primary_key=True)


def _required(name: str, type_: Any, **options: Any) -> Column[Any]:
    return Column(name, type_, nullable=False, **options)


def _change() -> list[Column[Any]]:
    return [
        _required("action", Choice(Action)),
        _required("changed_by", Id),
        _required("changed_at", Instant),
        _required("created_at", Instant),
    ]


def _pair() -> list[Column[Any]]:
    return [
        _id(),
        belongs_to("memory_id", "memories.id", index=True),
        belongs_to("other_memory_id", "memories.id", index=True),
        _required("raised_at", Instant),
        Column("settled_at", Instant),
    ]


def _entity_state(names: Erase) -> list[Column[Any]]:
    return [
        *_change(),
        _required("kind", Choice(EntityKind)),
        owner_text("name", names, required=True),
        owner_text("aliases", names, Lines),
        owner_text("note", Erase.BLANK),
        _required("retired", Boolean),
        refers_to("merged_into", "entities.id"),
        _required("consent", Choice(Consent)),
        _required("closed", Boolean),
        owner_text("folders", Erase.BLANK, Lines),
        refers_to("source_id", "sources.id"),
    ]


def _memory_state(wording: Erase) -> list[Column[Any]]:
    return [
        *_change(),
        _required("status", Choice(Status)),
        _required("kind", Choice(Kind)),
        owner_text("statement", wording, required=True),
        # A hash of the wording, for finding duplicates.
        _required("wording_key", Integer, index=True, info={"erase": Erase.REBUILD}),
        refers_to("subject_id", "entities.id"),
        owner_text("relation", wording),
        refers_to("object_id", "entities.id"),
        refers_to("project_id", "entities.id"),
        owner_text("attribute", wording),
        owner_text("value", wording),
        owner_text("exceptions", wording, ExceptionCases),
        _required("source_type", Choice(SourceType)),
        _required("authority", Choice(Authority)),
        _required("certainty", Choice(Certainty)),
        _required("sensitive", Boolean),
        _required("pinned", Boolean),
        _required("flags", Choices(Flag)),
        owner_text("reason", Erase.BLANK),
        Column("said_at", MomentText),
        Column("valid_from", MomentText),
        Column("valid_until", MomentText),
        Column("believed_from", Instant),
        Column("believed_until", Instant),
        # When it was said, or else stored: the order of lists.
        _required("dated_at", Instant),
        _required("base_confidence", Float),
        _required("confirmed_at", Instant),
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


# One row. `changes` counts transactions and `generation` erasures; windows watch both.
counters = _table("counters", _required("changes", Integer), _required("generation", Integer))

sources = _table(
    "sources",
    _id(),
    owner_text("path", Erase.BLANK, required=True),
    _required("format", Choice(SourceFormat)),
    _required("imported_at", Instant),
)

entities = _table(
    "entities", _id(), _required("revision", Integer), *_entity_state(Erase.KEEP_NAME)
)

entity_revisions = _table(
    "entity_revisions",
    belongs_to("id", "entities.id", primary_key=True),
    Column("revision", Integer, primary_key=True),
    *_entity_state(Erase.BLANK),
)

# Each name and alias in lower case, for look-up.
entity_names = _table(
    "entity_names",
    belongs_to("entity_id", "entities.id", index=True),
    owner_text("name_key", Erase.REBUILD, required=True),
    Index("ix_entity_names_name_key", "name_key"),
)

milestones = _table(
    "milestones",
    _id(),
    belongs_to("project_id", "entities.id", index=True),
    owner_text("name", Erase.BLANK, required=True),
    Column("completed_at", Instant),
)

memories = _table(
    "memories",
    # The search index's row number. AUTOINCREMENT keeps it from ever naming a later memory.
    Column("seq", Integer, primary_key=True),
    _required("id", Id, unique=True),
    _required("revision", Integer),
    *_memory_state(Erase.OFFER),
    Index("ix_memories_listing", "status", "dated_at", "seq", "id"),
    Index("ix_memories_counting", "status", "subject_id", "object_id", "project_id"),
    sqlite_autoincrement=True,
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

memory_revisions = _table(
    "memory_revisions",
    belongs_to("id", "memories.id", primary_key=True),
    Column("revision", Integer, primary_key=True),
    *_memory_state(Erase.BLANK),
)

agents = _table(
    "agents",
    _id(),
    owner_text("name", Erase.KEEP_NAME, required=True),
    _required("created_at", Instant),
    Column("token_hash", Digest),
    Column("paused_at", Instant),
    Column("revoked_at", Instant),
    # The grant. An empty one reads nothing.
    *(
        _required(name, Boolean, default=False)
        for name in ("all_projects", "personal", "sensitive", "conversations", "may_propose")
    ),
    Column("client", Choice(Client)),
)

agent_projects = _table(
    "agent_projects",
    belongs_to("agent_id", "agents.id", primary_key=True),
    belongs_to("project_id", "entities.id", primary_key=True),
)

# Sensitive memories that the owner lets one agent read.
shares = _table(
    "shares",
    belongs_to("memory_id", "memories.id", primary_key=True),
    belongs_to("agent_id", "agents.id", primary_key=True),
)

# Only the rules that the owner has changed.
rules = _table(
    "rules", Column("rule", Choice(Rule), primary_key=True), _required("setting", Choice(Setting))
)

promotion_rules = _table(
    "promotion_rules",
    _id(),
    belongs_to("agent_id", "agents.id"),
    # Empty means any.
    Column("kind", Choice(Kind)),
    belongs_to("project_id", "entities.id", nullable=True),
    _required("enabled", Boolean),
    # The row stays, so that history can still name it.
    _required("removed", Boolean),
    _required("created_at", Instant),
)

# One row for each agent that has proposed a memory.
proposals = _table(
    "proposals",
    _id(),
    belongs_to("memory_id", "memories.id", index=True),
    belongs_to("agent_id", "agents.id", index=True),
    _required("times", Integer),
    _required("promoted", Boolean),
    # A name that could mean several people.
    owner_text("unclear_name", Erase.BLANK),
    _required("created_at", Instant),
)

conversations = _table(
    "conversations",
    _id(),
    belongs_to("source_id", "sources.id", index=True),
    belongs_to("project_id", "entities.id", nullable=True, index=True),
    owner_text("source_ref", Erase.BLANK),
    owner_text("title", Erase.BLANK),
    Column("started_at", MomentText),
    _required("imported_at", Instant),
    _required("kept", Boolean, default=False),
)

messages = _table(
    "messages",
    _id(),
    belongs_to("conversation_id", "conversations.id", index=True),
    _required("position", Integer),
    _required("by_person", Boolean),
    owner_text("source_ref", Erase.BLANK),
    owner_text("speaker", Erase.BLANK),
    owner_text("content", Erase.BLANK, required=True),
    Column("said_at", MomentText),
)

evidence = _table(
    "evidence",
    _id(),
    belongs_to("memory_id", "memories.id", index=True),
    _required("recorded_at", Instant),
    belongs_to("source_id", "sources.id", nullable=True, index=True),
    refers_to("agent_id", "agents.id"),
    refers_to("message_id", "messages.id"),
    owner_text("source_ref", Erase.BLANK),
    owner_text("speaker", Erase.BLANK),
    Column("said_at", MomentText),
    owner_text("quote", Erase.BLANK),
    Column("quote_found", Boolean),
)

checkpoints = _table(
    "checkpoints",
    _id(),
    belongs_to("agent_id", "agents.id", index=True),
    belongs_to("project_id", "entities.id", nullable=True, index=True),
    refers_to("milestone_id", "milestones.id"),
    owner_text("thread", Erase.BLANK, required=True),
    owner_text("state", Erase.BLANK, required=True),
    _required("saved_at", Instant),
    _required("expires_at", Instant),
    # The state is JSON rather than plain text.
    Column("structured", Boolean),
)

conflicts = _table("conflicts", *_pair())
duplicates = _table("duplicates", *_pair())

# Current memories that are new or changed, and have not been compared with the others since.
uncompared = _table("uncompared", belongs_to("memory_id", "memories.id", primary_key=True))

# People or projects with similar names that the owner has said are not the same.
told_apart = _table(
    "told_apart",
    _id(),
    belongs_to("entity_id", "entities.id"),
    belongs_to("other_entity_id", "entities.id"),
)

# A status with no row is kept for ever.
retention = _table(
    "retention",
    Column("status", Choice(Status), primary_key=True),
    _required("months", Integer),
    Column("applied_at", Instant),
)

change_requests = _table(
    "change_requests",
    _id(),
    belongs_to("memory_id", "memories.id", index=True),
    belongs_to("agent_id", "agents.id", index=True),
    _required("seen_revision", Integer),
    _required("action", Choice(Action)),
    _required("status", Choice(Status)),
    owner_text("reason", Erase.BLANK),
    owner_text("statement", Erase.BLANK),
    _required("requested_at", Instant),
    owner_text("owner_reason", Erase.BLANK),
)

# What agents asked, and what they got.
reads = _table(
    "reads",
    _id(),
    belongs_to("agent_id", "agents.id", index=True),
    _required("read_at", Instant),
    owner_text("query", Erase.CLEAR),
    Column("tool", Choice(Tool)),
    Column("answer", Choice(Answer)),
    Column("refusal", Choice(Action)),
    # The memory that was proposed, or asked to be changed.
    refers_to("about_id", "memories.id"),
)

read_results = _table(
    "read_results",
    belongs_to("memory_id", "memories.id", primary_key=True),
    belongs_to("read_id", "reads.id", primary_key=True, index=True),
)

# Who has read each memory. The log above is cut to a length; this is not.
readers = _table(
    "readers",
    belongs_to("memory_id", "memories.id", primary_key=True),
    belongs_to("agent_id", "agents.id", primary_key=True),
    _required("read_at", Instant),
    _required("revision", Integer),
    _required("times", Integer),
)

summary_lines = _table(
    "summary_lines",
    belongs_to("entity_id", "entities.id", primary_key=True),
    Column("position", Integer, primary_key=True),
    belongs_to("memory_id", "memories.id", index=True),
    # The statement, then its exceptions.
    owner_text("texts", Erase.REBUILD, Lines),
)

vectors = _table(
    "vectors",
    belongs_to("memory_id", "memories.id", primary_key=True),
    _required("revision", Integer),
    _required("model_digest", Digest),
    owner_text("vector", Erase.REBUILD, LargeBinary, required=True),
)

exports = _table(
    "exports",
    _id(),
    owner_text("path", Erase.BLANK, required=True),
    _required("exported_at", Instant),
)

undo_steps = _table(
    "undo_steps",
    Column("seq", Integer, primary_key=True),
    _required("action", Choice(Action)),
    sqlite_autoincrement=True,
)

undo_items = _table(
    "undo_items",
    Column("step", Integer, primary_key=True),
    Column("record_id", Id, primary_key=True, index=True),
    # Empty when the step created the record.
    Column("revision_before", Integer),
    _required("revision_after", Integer),
    Column("time_before", Instant),
)

activity = _table(
    "activity",
    Column("seq", Integer, primary_key=True),
    _required("at", Instant),
    _required("actor", Id),
    _required("action", Choice(Action)),
    _required("count", Integer),
    _required("record_ids", Id),
    _required("chain", Digest),
)

# The erasures that this database has undergone. Their receipts are in the ledger.
erasures = _table("erasures", _id(), _required("erased_at", Instant))
