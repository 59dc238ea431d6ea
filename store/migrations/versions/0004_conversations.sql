ALTER TABLE conversations ADD COLUMN "key" BLOB;
ALTER TABLE conversations ADD COLUMN dated_at INTEGER;
ALTER TABLE conversations ADD COLUMN turns INTEGER;
ALTER TABLE conversations ADD COLUMN tokens INTEGER;
ALTER TABLE conversations ADD COLUMN read_to INTEGER;
ALTER TABLE conversations ADD COLUMN read_mark BLOB;
ALTER TABLE conversations ADD COLUMN unsummarised_from INTEGER;
CREATE INDEX ix_conversations_key ON conversations ("key");

ALTER TABLE messages ADD COLUMN seq INTEGER;
ALTER TABLE messages ADD COLUMN "key" BLOB;
ALTER TABLE messages ADD COLUMN imported_at INTEGER;
ALTER TABLE messages ADD COLUMN carry FLOAT;
ALTER TABLE messages ADD COLUMN offered BOOLEAN;
CREATE UNIQUE INDEX ix_messages_seq ON messages (seq);
CREATE INDEX ix_messages_key ON messages ("key");
CREATE INDEX ix_messages_source_ref ON messages (source_ref);
CREATE INDEX ix_messages_imported_at ON messages (imported_at);

CREATE VIRTUAL TABLE message_search USING fts5(ordinary, sensitive, tokenize = 'ascii');
INSERT INTO message_search (message_search, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE message_search_terms USING fts5vocab(message_search, row);

CREATE TABLE unclaimed_folders (
    id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    folder TEXT NOT NULL,
    transcript TEXT,
    project_id TEXT,
    read_bytes INTEGER,
    saved_at INTEGER NOT NULL,
    ignored BOOLEAN NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE,
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE CASCADE
);

CREATE TABLE language_models (
    id TEXT NOT NULL,
    endpoint TEXT NOT NULL,
    model TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE brief_files (
    id TEXT NOT NULL,
    project_id TEXT NOT NULL,
    path TEXT NOT NULL,
    budget INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    stopped_at INTEGER,
    trouble INTEGER,
    PRIMARY KEY (id),
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE CASCADE
);

CREATE TABLE brief_lines (
    file_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    role INTEGER NOT NULL,
    digest BLOB NOT NULL,
    slot BLOB,
    memory_id TEXT,
    reworded_id TEXT,
    seen_revision INTEGER,
    untold BOOLEAN NOT NULL,
    PRIMARY KEY (file_id, position),
    FOREIGN KEY(file_id) REFERENCES brief_files (id) ON DELETE CASCADE,
    FOREIGN KEY(memory_id) REFERENCES memories (id)
        ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY(reworded_id) REFERENCES memories (id)
        ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ix_brief_lines_memory_id ON brief_lines (memory_id) WHERE memory_id IS NOT NULL;
CREATE INDEX ix_brief_lines_reworded_id ON brief_lines (reworded_id) WHERE reworded_id IS NOT NULL;
