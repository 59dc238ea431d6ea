CREATE TABLE backup_settings (
    automatic BOOLEAN NOT NULL,
    days INTEGER NOT NULL
);

ALTER TABLE exports ADD COLUMN kind TEXT DEFAULT 'export' NOT NULL;
