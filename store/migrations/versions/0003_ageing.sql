ALTER TABLE memories ADD COLUMN replaced_by_id TEXT
    REFERENCES memories (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;
ALTER TABLE memory_revisions ADD COLUMN replaced_by_id TEXT
    REFERENCES memories (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED;
UPDATE memories SET replaced_by_id = (
    SELECT later.id FROM memories AS later
    WHERE later.replaces_id = memories.id AND later.believed_from IS NOT NULL
    ORDER BY later.believed_from DESC LIMIT 1
) WHERE status = 'superseded';
CREATE INDEX ix_memories_replaced_by_id ON memories (replaced_by_id)
    WHERE replaced_by_id IS NOT NULL;
CREATE INDEX ix_memory_revisions_replaced_by_id ON memory_revisions (replaced_by_id)
    WHERE replaced_by_id IS NOT NULL;

ALTER TABLE undo_items ADD COLUMN time_before INTEGER;

CREATE TABLE duplicates (
    id TEXT NOT NULL,
    memory_id TEXT NOT NULL,
    other_memory_id TEXT NOT NULL,
    raised_at INTEGER NOT NULL,
    settled_at INTEGER,
    PRIMARY KEY (id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(other_memory_id) REFERENCES memories (id) ON DELETE CASCADE
);
CREATE INDEX ix_duplicates_memory_id ON duplicates (memory_id);
CREATE INDEX ix_duplicates_other_memory_id ON duplicates (other_memory_id);

CREATE TABLE uncompared (
    memory_id TEXT NOT NULL,
    PRIMARY KEY (memory_id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE
);
INSERT INTO uncompared SELECT id FROM memories WHERE status = 'current' ORDER BY seq;

CREATE TABLE told_apart (
    id TEXT NOT NULL,
    entity_id TEXT NOT NULL,
    other_entity_id TEXT NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(entity_id) REFERENCES entities (id) ON DELETE CASCADE,
    FOREIGN KEY(other_entity_id) REFERENCES entities (id) ON DELETE CASCADE
);

CREATE TABLE retention (
    status TEXT NOT NULL,
    months INTEGER NOT NULL,
    applied_at INTEGER,
    PRIMARY KEY (status)
);
