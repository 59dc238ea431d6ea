ALTER TABLE memories ADD COLUMN worth TEXT;
ALTER TABLE memory_revisions ADD COLUMN worth TEXT;
CREATE INDEX ix_memories_attributes ON memories (subject_id, project_id, attribute)
    WHERE attribute IS NOT NULL;

ALTER TABLE agents ADD COLUMN client TEXT;
ALTER TABLE checkpoints ADD COLUMN structured BOOLEAN;
ALTER TABLE change_requests ADD COLUMN owner_reason TEXT;

-- Nothing wrote to this table before, and only a new one can be given another foreign key.
DROP TABLE reads;
CREATE TABLE reads (
    id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    read_at INTEGER NOT NULL,
    "query" TEXT,
    tool TEXT,
    answer TEXT,
    refusal TEXT,
    about_id TEXT,
    PRIMARY KEY (id),
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE,
    FOREIGN KEY(about_id) REFERENCES memories (id) ON DELETE SET NULL DEFERRABLE INITIALLY DEFERRED
);
CREATE INDEX ix_reads_agent_id ON reads (agent_id);
CREATE INDEX ix_reads_about_id ON reads (about_id) WHERE about_id IS NOT NULL;

CREATE TABLE readers (
    memory_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    read_at INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    times INTEGER NOT NULL,
    PRIMARY KEY (memory_id, agent_id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
);

CREATE TABLE shares (
    memory_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    PRIMARY KEY (memory_id, agent_id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
);

CREATE TABLE rules (
    rule TEXT NOT NULL,
    setting TEXT NOT NULL,
    PRIMARY KEY (rule)
);

CREATE TABLE promotion_rules (
    id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    kind TEXT,
    project_id TEXT,
    enabled BOOLEAN NOT NULL,
    removed BOOLEAN NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE,
    FOREIGN KEY(project_id) REFERENCES entities (id) ON DELETE CASCADE
);

CREATE TABLE proposals (
    id TEXT NOT NULL,
    memory_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    times INTEGER NOT NULL,
    promoted BOOLEAN NOT NULL,
    unclear_name TEXT,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY(memory_id) REFERENCES memories (id) ON DELETE CASCADE,
    FOREIGN KEY(agent_id) REFERENCES agents (id) ON DELETE CASCADE
);
CREATE INDEX ix_proposals_memory_id ON proposals (memory_id);
CREATE INDEX ix_proposals_agent_id ON proposals (agent_id);
