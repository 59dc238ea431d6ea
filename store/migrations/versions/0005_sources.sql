CREATE TABLE source_links (
    source_id TEXT NOT NULL,
    read_at INTEGER NOT NULL,
    mark BLOB,
    unreadable BOOLEAN NOT NULL,
    PRIMARY KEY (source_id),
    FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE
);

CREATE TABLE source_items (
    seq INTEGER NOT NULL,
    source_id TEXT NOT NULL,
    memory_id TEXT NOT NULL,
    digest BLOB NOT NULL,
    slot BLOB,
    gone BOOLEAN NOT NULL,
    PRIMARY KEY (seq),
    FOREIGN KEY(source_id) REFERENCES sources (id) ON DELETE CASCADE,
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE
);
CREATE INDEX ix_source_items_source_id ON source_items (source_id);
CREATE INDEX ix_source_items_memory_id ON source_items (memory_id);
