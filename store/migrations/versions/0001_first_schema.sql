-- The first schema. It never changes: later ones are reached by migration.

CREATE TABLE counters (
    changes INTEGER NOT NULL,
    generation INTEGER NOT NULL
);

CREATE TABLE sources (
    id TEXT NOT NULL,
    path TEXT NOT NULL,
    format TEXT NOT NULL,
    imported_at INTEGER NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE entities (
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    action TEXT NOT NULL,
    changed_by TEXT NOT NULL,
    changed_at INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    aliases TEXT NOT NULL,
    note TEXT,
    retired BOOLEAN NOT NULL,
    merged_into TEXT,
    consent TEXT NOT NULL,
    closed BOOLEAN NOT NULL,
    folders TEXT NOT NULL,
    source_id TEXT,
    PRIMARY KEY (id),
    FOREIGN KEY(merged_into) REFERENCES entities (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ix_entities_merged_into ON entities (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX ix_entities_source_id ON entities (source_id) WHERE source_id IS NOT NULL;

CREATE TABLE entity_revisions (
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    action TEXT NOT NULL,
    changed_by TEXT NOT NULL,
    changed_at INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    aliases TEXT NOT NULL,
    note TEXT,
    retired BOOLEAN NOT NULL,
    merged_into TEXT,
    consent TEXT NOT NULL,
    closed BOOLEAN NOT NULL,
    folders TEXT NOT NULL,
    source_id TEXT,
    PRIMARY KEY (id, revision),
    FOREIGN KEY(id) REFERENCES entities (id) ON DELETE CASCADE,
    FOREIGN KEY(merged_into) REFERENCES entities (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ix_entity_revisions_merged_into ON entity_revisions (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX ix_entity_revisions_source_id ON entity_revisions (source_id) WHERE source_id IS NOT NULL;

CREATE TABLE entity_names (
    entity_id TEXT NOT NULL,
    name_key TEXT NOT NULL,
    FOREIGN KEY(entity_id) REFERENCES entities (id) ON DELETE CASCADE
);
CREATE INDEX ix_entity_names_entity_id ON entity_names (entity_id);
CREATE INDEX ix_entity_names_name_key ON entity_names (name_key);

CREATE TABLE milestones (
    id TEXT NOT NULL,
    project_id TEXT NOT NULL,
    name TEXT NOT NULL,
    completed_at INTEGER,
    PRIMARY KEY (id),
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE CASCADE
);
CREATE INDEX ix_milestones_project_id ON milestones (project_id);

CREATE TABLE memories (
    seq INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    action TEXT NOT NULL,
    changed_by TEXT NOT NULL,
    changed_at INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    statement TEXT NOT NULL,
    wording_key INTEGER NOT NULL,
    subject_id TEXT,
    relation TEXT,
    object_id TEXT,
    project_id TEXT,
    attribute TEXT,
    value TEXT,
    exceptions TEXT NOT NULL,
    source_type TEXT NOT NULL,
    authority TEXT NOT NULL,
    certainty TEXT NOT NULL,
    sensitive BOOLEAN NOT NULL,
    pinned BOOLEAN NOT NULL,
    flags TEXT NOT NULL,
    reason TEXT,
    said_at TEXT,
    valid_from TEXT,
    valid_until TEXT,
    believed_from INTEGER,
    believed_until INTEGER,
    dated_at INTEGER NOT NULL,
    base_confidence FLOAT NOT NULL,
    confirmed_at INTEGER NOT NULL,
    expires TEXT,
    review_on TEXT,
    milestone_id TEXT,
    snoozed_until INTEGER,
    set_aside_at INTEGER,
    first_seen_at INTEGER,
    replaces_id TEXT,
    derived_from_id TEXT,
    link TEXT,
    triggers TEXT NOT NULL,
    salience FLOAT,
    salience_reasons TEXT NOT NULL,
    carry FLOAT,
    carry_reasons TEXT NOT NULL,
    UNIQUE (id),
    FOREIGN KEY(subject_id) REFERENCES entities (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(object_id) REFERENCES entities (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(milestone_id) REFERENCES milestones (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(replaces_id) REFERENCES memories (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(derived_from_id) REFERENCES memories (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ix_memories_counting ON memories (status, subject_id, object_id, project_id);
CREATE INDEX ix_memories_derived_from_id ON memories (derived_from_id) WHERE derived_from_id IS NOT NULL;
CREATE INDEX ix_memories_expiring ON memories (status, expires) WHERE expires IS NOT NULL;
CREATE INDEX ix_memories_listing ON memories (status, dated_at, seq, id);
CREATE INDEX ix_memories_milestone_id ON memories (milestone_id) WHERE milestone_id IS NOT NULL;
CREATE INDEX ix_memories_object_id ON memories (object_id) WHERE object_id IS NOT NULL;
CREATE INDEX ix_memories_project_id ON memories (project_id) WHERE project_id IS NOT NULL;
CREATE INDEX ix_memories_replaces_id ON memories (replaces_id) WHERE replaces_id IS NOT NULL;
CREATE INDEX ix_memories_subject_id ON memories (subject_id) WHERE subject_id IS NOT NULL;
CREATE INDEX ix_memories_wording_key ON memories (wording_key);

CREATE TABLE memory_revisions (
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    action TEXT NOT NULL,
    changed_by TEXT NOT NULL,
    changed_at INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    statement TEXT NOT NULL,
    wording_key INTEGER NOT NULL,
    subject_id TEXT,
    relation TEXT,
    object_id TEXT,
    project_id TEXT,
    attribute TEXT,
    value TEXT,
    exceptions TEXT NOT NULL,
    source_type TEXT NOT NULL,
    authority TEXT NOT NULL,
    certainty TEXT NOT NULL,
    sensitive BOOLEAN NOT NULL,
    pinned BOOLEAN NOT NULL,
    flags TEXT NOT NULL,
    reason TEXT,
    said_at TEXT,
    valid_from TEXT,
    valid_until TEXT,
    believed_from INTEGER,
    believed_until INTEGER,
    dated_at INTEGER NOT NULL,
    base_confidence FLOAT NOT NULL,
    confirmed_at INTEGER NOT NULL,
    expires TEXT,
    review_on TEXT,
    milestone_id TEXT,
    snoozed_until INTEGER,
    set_aside_at INTEGER,
    first_seen_at INTEGER,
    replaces_id TEXT,
    derived_from_id TEXT,
    link TEXT,
    triggers TEXT NOT NULL,
    salience FLOAT,
    salience_reasons TEXT NOT NULL,
    carry FLOAT,
    carry_reasons TEXT NOT NULL,
    PRIMARY KEY (id, revision),
    FOREIGN KEY(id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(subject_id) REFERENCES entities (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(object_id) REFERENCES entities (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(milestone_id) REFERENCES milestones (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(replaces_id) REFERENCES memories (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(derived_from_id) REFERENCES memories (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ix_memory_revisions_derived_from_id ON memory_revisions (derived_from_id) WHERE derived_from_id IS NOT NULL;
CREATE INDEX ix_memory_revisions_milestone_id ON memory_revisions (milestone_id) WHERE milestone_id IS NOT NULL;
CREATE INDEX ix_memory_revisions_object_id ON memory_revisions (object_id) WHERE object_id IS NOT NULL;
CREATE INDEX ix_memory_revisions_project_id ON memory_revisions (project_id) WHERE project_id IS NOT NULL;
CREATE INDEX ix_memory_revisions_replaces_id ON memory_revisions (replaces_id) WHERE replaces_id IS NOT NULL;
CREATE INDEX ix_memory_revisions_subject_id ON memory_revisions (subject_id) WHERE subject_id IS NOT NULL;
CREATE INDEX ix_memory_revisions_wording_key ON memory_revisions (wording_key);

CREATE TABLE agents (
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    token_hash BLOB,
    paused_at INTEGER,
    revoked_at INTEGER,
    all_projects BOOLEAN NOT NULL,
    personal BOOLEAN NOT NULL,
    sensitive BOOLEAN NOT NULL,
    conversations BOOLEAN NOT NULL,
    may_propose BOOLEAN NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE agent_projects (
    agent_id TEXT NOT NULL,
    project_id TEXT NOT NULL,
    PRIMARY KEY (agent_id, project_id),
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE,
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE CASCADE
);

CREATE TABLE conversations (
    id TEXT NOT NULL,
    source_id TEXT NOT NULL,
    project_id TEXT,
    source_ref TEXT,
    title TEXT,
    started_at TEXT,
    imported_at INTEGER NOT NULL,
    kept BOOLEAN NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE,
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE CASCADE
);
CREATE INDEX ix_conversations_project_id ON conversations (project_id);
CREATE INDEX ix_conversations_source_id ON conversations (source_id);

CREATE TABLE messages (
    id TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    by_person BOOLEAN NOT NULL,
    source_ref TEXT,
    speaker TEXT,
    content TEXT NOT NULL,
    said_at TEXT,
    PRIMARY KEY (id),
    FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
CREATE INDEX ix_messages_conversation_id ON messages (conversation_id);

CREATE TABLE evidence (
    id TEXT NOT NULL,
    memory_id TEXT NOT NULL,
    recorded_at INTEGER NOT NULL,
    source_id TEXT,
    agent_id TEXT,
    message_id TEXT,
    source_ref TEXT,
    speaker TEXT,
    said_at TEXT,
    quote TEXT,
    quote_found BOOLEAN,
    PRIMARY KEY (id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE,
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ix_evidence_agent_id ON evidence (agent_id) WHERE agent_id IS NOT NULL;
CREATE INDEX ix_evidence_memory_id ON evidence (memory_id);
CREATE INDEX ix_evidence_message_id ON evidence (message_id) WHERE message_id IS NOT NULL;
CREATE INDEX ix_evidence_source_id ON evidence (source_id);

CREATE TABLE checkpoints (
    id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    project_id TEXT,
    milestone_id TEXT,
    thread TEXT NOT NULL,
    state TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE,
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE CASCADE,
    FOREIGN KEY(milestone_id) REFERENCES milestones (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ix_checkpoints_agent_id ON checkpoints (agent_id);
CREATE INDEX ix_checkpoints_milestone_id ON checkpoints (milestone_id) WHERE milestone_id IS NOT NULL;
CREATE INDEX ix_checkpoints_project_id ON checkpoints (project_id);

CREATE TABLE conflicts (
    id TEXT NOT NULL,
    memory_id TEXT NOT NULL,
    other_memory_id TEXT NOT NULL,
    raised_at INTEGER NOT NULL,
    settled_at INTEGER,
    PRIMARY KEY (id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(other_memory_id) REFERENCES memories (id) ON DELETE CASCADE
);
CREATE INDEX ix_conflicts_memory_id ON conflicts (memory_id);
CREATE INDEX ix_conflicts_other_memory_id ON conflicts (other_memory_id);

CREATE TABLE change_requests (
    id TEXT NOT NULL,
    memory_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    seen_revision INTEGER NOT NULL,
    action TEXT NOT NULL,
    status TEXT NOT NULL,
    reason TEXT,
    statement TEXT,
    requested_at INTEGER NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
);
CREATE INDEX ix_change_requests_agent_id ON change_requests (agent_id);
CREATE INDEX ix_change_requests_memory_id ON change_requests (memory_id);

CREATE TABLE reads (
    id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    read_at INTEGER NOT NULL,
    "query" TEXT,
    PRIMARY KEY (id),
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
);
CREATE INDEX ix_reads_agent_id ON reads (agent_id);

CREATE TABLE read_results (
    memory_id TEXT NOT NULL,
    read_id TEXT NOT NULL,
    PRIMARY KEY (memory_id, read_id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(read_id) REFERENCES reads (id) ON DELETE CASCADE
);
CREATE INDEX ix_read_results_read_id ON read_results (read_id);

CREATE TABLE summary_lines (
    entity_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    memory_id TEXT NOT NULL,
    texts TEXT NOT NULL,
    PRIMARY KEY (entity_id, position),
    FOREIGN KEY(entity_id) REFERENCES entities (id) ON DELETE CASCADE,
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE
);
CREATE INDEX ix_summary_lines_memory_id ON summary_lines (memory_id);

CREATE TABLE vectors (
    memory_id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    model_digest BLOB NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (memory_id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE
);

CREATE TABLE exports (
    id TEXT NOT NULL,
    path TEXT NOT NULL,
    exported_at INTEGER NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE undo_steps (
    seq INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    action TEXT NOT NULL
);

CREATE TABLE undo_items (
    step INTEGER NOT NULL,
    record_id TEXT NOT NULL,
    revision_before INTEGER,
    revision_after INTEGER NOT NULL,
    PRIMARY KEY (step, record_id)
);
CREATE INDEX ix_undo_items_record_id ON undo_items (record_id);

CREATE TABLE activity (
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    count INTEGER NOT NULL,
    record_ids TEXT NOT NULL,
    chain BLOB NOT NULL,
    PRIMARY KEY (seq)
);

CREATE TABLE erasures (
    id TEXT NOT NULL,
    erased_at INTEGER NOT NULL,
    PRIMARY KEY (id)
);

INSERT INTO counters (changes, generation) VALUES (0, 0);

CREATE VIRTUAL TABLE memory_search USING fts5(statement, context, tokenize = 'ascii');
INSERT INTO memory_search (memory_search, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE memory_search_terms USING fts5vocab(memory_search, row);
