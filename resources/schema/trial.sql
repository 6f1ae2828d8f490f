CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- A text's paragraphs and how they are cut into segments, as JSON.
CREATE TABLE texts (id INTEGER PRIMARY KEY, paragraphs TEXT NOT NULL);

-- The machine translation to post-edit: a JSON list with a target for each segment.
CREATE TABLE machine (
    system TEXT NOT NULL,
    text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    targets TEXT NOT NULL,
    spell TEXT,
    PRIMARY KEY (system, text)
);

CREATE TABLE materials (name TEXT PRIMARY KEY, data BLOB NOT NULL);

-- Work on a text outside the translators' files. Without a translator it is charged to everyone
-- in `chains`.
CREATE TABLE preparation (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
    chains TEXT NOT NULL,
    translator TEXT,
    spell TEXT NOT NULL
);

CREATE TABLE withdrawn (translator TEXT PRIMARY KEY);

-- The latest copy of each translator's file.
CREATE TABLE returns (
    translator TEXT PRIMARY KEY,
    record TEXT NOT NULL,
    history TEXT NOT NULL,
    spells TEXT NOT NULL,
    circumstances TEXT NOT NULL,
    median_delay_ms REAL
);

CREATE TABLE segments (
    translator TEXT NOT NULL,
    id INTEGER NOT NULL,
    task INTEGER NOT NULL,
    machine TEXT,
    target TEXT NOT NULL,
    done INTEGER NOT NULL,
    PRIMARY KEY (translator, id)
);

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    translator TEXT NOT NULL,
    sitting TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    kind TEXT NOT NULL,
    segment INTEGER,
    task INTEGER,
    circumstances INTEGER,
    cause TEXT,
    position INTEGER,
    removed INTEGER NOT NULL,
    inserted INTEGER NOT NULL,
    data TEXT,
    removed_text TEXT,
    text TEXT
);
CREATE INDEX events_by_translator ON events (translator);
