CREATE TABLE meaning_models (
    id TEXT NOT NULL,
    digest BLOB NOT NULL,
    folder TEXT,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE message_vectors (
    message_id TEXT NOT NULL,
    part INTEGER NOT NULL,
    sensitive BOOLEAN NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (message_id, part),
    FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE
);

CREATE TABLE due_memories (
    ticket INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    memory_id TEXT NOT NULL,
    failures INTEGER DEFAULT '0' NOT NULL,
    UNIQUE (memory_id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE
);

CREATE TABLE due_messages (
    ticket INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    message_id TEXT NOT NULL,
    failures INTEGER DEFAULT '0' NOT NULL,
    UNIQUE (message_id),
    FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE
);

CREATE TABLE vector_counters (
    memory_additions INTEGER NOT NULL,
    memory_stamp INTEGER NOT NULL,
    message_additions INTEGER NOT NULL,
    message_stamp INTEGER NOT NULL
);

INSERT INTO vector_counters VALUES (0, 0, 0, 0);

CREATE TRIGGER memories_added AFTER INSERT ON memories
WHEN EXISTS (SELECT 1 FROM meaning_models) BEGIN
    INSERT INTO due_memories (memory_id) VALUES (new.id);
END;

CREATE TRIGGER memories_reworded AFTER UPDATE OF statement ON memories
WHEN new.statement IS NOT old.statement BEGIN
    DELETE FROM vectors WHERE memory_id = new.id;
    DELETE FROM due_memories WHERE memory_id = new.id;
    INSERT INTO due_memories (memory_id) SELECT new.id FROM meaning_models;
END;

CREATE TRIGGER memories_revised AFTER UPDATE OF revision ON memories BEGIN
    UPDATE vectors SET revision = new.revision WHERE memory_id = new.id;
END;

CREATE TRIGGER messages_added AFTER INSERT ON messages
WHEN EXISTS (SELECT 1 FROM meaning_models) BEGIN
    INSERT INTO due_messages (message_id) VALUES (new.id);
END;

CREATE TRIGGER messages_reworded AFTER UPDATE OF content ON messages
WHEN new.content IS NOT old.content BEGIN
    DELETE FROM message_vectors WHERE message_id = new.id;
    DELETE FROM due_messages WHERE message_id = new.id;
    INSERT INTO due_messages (message_id) SELECT new.id FROM meaning_models;
END;

CREATE TRIGGER vectors_added AFTER INSERT ON vectors BEGIN
    UPDATE vector_counters SET memory_additions = memory_additions + 1;
END;

CREATE TRIGGER vectors_dropped AFTER DELETE ON vectors BEGIN
    UPDATE vector_counters SET memory_stamp = random();
END;

CREATE TRIGGER message_vectors_added AFTER INSERT ON message_vectors BEGIN
    UPDATE vector_counters SET message_additions = message_additions + 1;
END;

CREATE TRIGGER message_vectors_dropped AFTER DELETE ON message_vectors BEGIN
    UPDATE vector_counters SET message_stamp = random();
END;

CREATE INDEX ix_messages_layout ON messages (conversation_id, seq, position, by_person, said_at);
CREATE INDEX ix_messages_speaker ON messages (speaker, seq) WHERE speaker IS NOT NULL;
CREATE INDEX ix_memories_changed ON memories (changed_at, revision, status);
CREATE INDEX ix_memories_sensitive ON memories (sensitive) WHERE sensitive = 1;
CREATE INDEX ix_memories_special ON memories (status, project_id)
    WHERE (pinned OR sensitive OR triggers != '' OR authority = 'policy'
        OR coalesce(link, expires, valid_until, nullif(valid_from, said_at)) IS NOT NULL
        OR coalesce(subject_id, project_id) IS NULL) IS TRUE;
CREATE INDEX ix_memories_ordinary ON memories (status, kind, confirmed_at)
    WHERE project_id IS NULL AND (pinned OR sensitive OR triggers != '' OR authority = 'policy'
        OR coalesce(link, expires, valid_until, nullif(valid_from, said_at)) IS NOT NULL
        OR coalesce(subject_id, project_id) IS NULL) IS FALSE;
