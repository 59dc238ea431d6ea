"""Agents: what they may do, what they asked for, and what they got."""

from sqlalchemy import Boolean, Column, Integer

from store.columns import (
    Choice,
    Digest,
    Erase,
    Instant,
    belongs_to,
    owner_text,
    refers_to,
)
from store.schema.parts import id_column, new_table, required
from store.vocabulary import (
    Action,
    Answer,
    Client,
    Kind,
    Status,
    Tool,
)

agents = new_table(
    "agents",
    id_column(),
    owner_text("name", Erase.KEEP_NAME, required=True),
    required("created_at", Instant),
    Column("token_hash", Digest),
    Column("paused_at", Instant),
    Column("revoked_at", Instant),
    # The grant. An empty one reads nothing.
    *(
        required(name, Boolean, default=False)
        for name in ("all_projects", "personal", "sensitive", "conversations", "may_propose")
    ),
    Column("client", Choice(Client)),
)


agent_projects = new_table(
    "agent_projects",
    belongs_to("agent_id", "agents.id", primary_key=True),
    belongs_to("project_id", "entities.id", primary_key=True),
)


# Sensitive memories that the owner lets one agent read.
shares = new_table(
    "shares",
    belongs_to("memory_id", "memories.id", primary_key=True),
    belongs_to("agent_id", "agents.id", primary_key=True),
)


promotion_rules = new_table(
    "promotion_rules",
    id_column(),
    belongs_to("agent_id", "agents.id"),
    # Empty means any.
    Column("kind", Choice(Kind)),
    belongs_to("project_id", "entities.id", nullable=True),
    required("enabled", Boolean),
    # The row stays, so that history can still name it.
    required("removed", Boolean),
    required("created_at", Instant),
)


# One row for each agent that has proposed a memory.
proposals = new_table(
    "proposals",
    id_column(),
    belongs_to("memory_id", "memories.id", index=True),
    belongs_to("agent_id", "agents.id", index=True),
    required("times", Integer),
    required("promoted", Boolean),
    # A name that could mean several people.
    owner_text("unclear_name", Erase.BLANK),
    required("created_at", Instant),
)


checkpoints = new_table(
    "checkpoints",
    id_column(),
    belongs_to("agent_id", "agents.id", index=True),
    belongs_to("project_id", "entities.id", nullable=True, index=True),
    refers_to("milestone_id", "milestones.id"),
    owner_text("thread", Erase.BLANK, required=True),
    owner_text("state", Erase.BLANK, required=True),
    required("saved_at", Instant),
    required("expires_at", Instant),
    # The state is JSON rather than plain text.
    Column("structured", Boolean),
)


change_requests = new_table(
    "change_requests",
    id_column(),
    belongs_to("memory_id", "memories.id", index=True),
    belongs_to("agent_id", "agents.id", index=True),
    required("seen_revision", Integer),
    required("action", Choice(Action)),
    required("status", Choice(Status)),
    owner_text("reason", Erase.BLANK),
    owner_text("statement", Erase.BLANK),
    required("requested_at", Instant),
    owner_text("owner_reason", Erase.BLANK),
)


# What agents asked, and what they got.
reads = new_table(
    "reads",
    id_column(),
    belongs_to("agent_id", "agents.id", index=True),
    required("read_at", Instant),
    owner_text("query", Erase.CLEAR),
    Column("tool", Choice(Tool)),
    Column("answer", Choice(Answer)),
    Column("refusal", Choice(Action)),
    # The memory that was proposed, or asked to be changed.
    refers_to("about_id", "memories.id"),
)


read_results = new_table(
    "read_results",
    belongs_to("memory_id", "memories.id", primary_key=True),
    belongs_to("read_id", "reads.id", primary_key=True, index=True),
)


# Who has read each memory. The log above is cut to a length; this is not.
readers = new_table(
    "readers",
    belongs_to("memory_id", "memories.id", primary_key=True),
    belongs_to("agent_id", "agents.id", primary_key=True),
    required("read_at", Instant),
    required("revision", Integer),
    required("times", Integer),
)
