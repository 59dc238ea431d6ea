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
ALTER TABLE messages ADD COLUMN unoffered FLOAT;
CREATE UNIQUE INDEX ix_messages_seq ON messages (seq);
CREATE INDEX ix_messages_key ON messages ("key");
CREATE INDEX ix_messages_imported_at ON messages (imported_at);

CREATE VIRTUAL TABLE message_search USING fts5(ordinary, sensitive, tokenize = 'ascii');
INSERT INTO message_search (message_search, rank) VALUES ('secure-delete', 1);
CREATE VIRTUAL TABLE message_search_terms USING fts5vocab(message_search, row);

CREATE TABLE unclaimed_folders (
    id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    folder TEXT NOT NULL,
    transcripts TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    ignored BOOLEAN NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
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
    written TEXT,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE CASCADE
);
