-- Erasing the log leaves these times NULL.
CREATE TABLE new_versions (
    id INTEGER PRIMARY KEY,
    segment INTEGER NOT NULL REFERENCES segments,
    time_ms INTEGER,
    target TEXT NOT NULL,
    status TEXT NOT NULL,
    origin TEXT
);
INSERT INTO new_versions (id, segment, time_ms, target, status, origin)
    SELECT id, segment, time_ms, target, status, origin FROM versions;
DROP TABLE versions;
ALTER TABLE new_versions RENAME TO versions;
CREATE INDEX versions_by_segment ON versions (segment);

CREATE TABLE new_machine_translations (
    id INTEGER PRIMARY KEY,
    segment INTEGER NOT NULL REFERENCES segments,
    time_ms INTEGER,
    target TEXT NOT NULL,
    model TEXT NOT NULL,
    revision TEXT NOT NULL,
    settings TEXT NOT NULL
);
INSERT INTO new_machine_translations (id, segment, time_ms, target, model, revision, settings)
    SELECT id, segment, time_ms, target, model, revision, settings FROM machine_translations;
DROP TABLE machine_translations;
ALTER TABLE new_machine_translations RENAME TO machine_translations;
