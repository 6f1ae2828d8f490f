-- Whatever quotes a translator's text has a translator column, by which withdrawal erases it.
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE translations (
    segment TEXT NOT NULL, source TEXT NOT NULL, text TEXT NOT NULL, machine TEXT,
    translator TEXT NOT NULL, condition TEXT NOT NULL, seconds REAL
);
CREATE TABLE terms (source TEXT NOT NULL, target TEXT NOT NULL, PRIMARY KEY (source, target));
CREATE TABLE categories (
    taxonomy TEXT NOT NULL, id TEXT NOT NULL, code TEXT NOT NULL, name TEXT NOT NULL,
    "group" TEXT NOT NULL, explanation TEXT NOT NULL, example TEXT NOT NULL, rules TEXT NOT NULL,
    PRIMARY KEY (taxonomy, id)
);
CREATE TABLE labels (
    analyst INTEGER NOT NULL, taxonomy TEXT NOT NULL, pair TEXT NOT NULL, operations TEXT NOT NULL,
    translator TEXT NOT NULL, category TEXT, impact TEXT, dictionary_fix INTEGER,
    note TEXT NOT NULL, proposed TEXT,
    PRIMARY KEY (analyst, taxonomy, pair, operations)
);
CREATE TABLE versions (name TEXT PRIMARY KEY, origin TEXT NOT NULL);
CREATE TABLE outputs (
    version TEXT NOT NULL REFERENCES versions ON DELETE CASCADE, pair TEXT NOT NULL,
    translator TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (version, pair)
);
CREATE TABLE verdicts (
    version TEXT NOT NULL, pair TEXT NOT NULL, earlier INTEGER NOT NULL, operation TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (version, pair, earlier, operation),
    FOREIGN KEY (version, pair) REFERENCES outputs ON DELETE CASCADE
);
CREATE TABLE new_errors (
    version TEXT NOT NULL, pair TEXT NOT NULL, operation TEXT NOT NULL, taxonomy TEXT NOT NULL,
    category TEXT, impact TEXT,
    PRIMARY KEY (version, pair, operation, taxonomy),
    FOREIGN KEY (version, pair) REFERENCES outputs ON DELETE CASCADE
);
CREATE TABLE items (
    id INTEGER PRIMARY KEY, segment TEXT NOT NULL, source TEXT NOT NULL, text TEXT NOT NULL,
    translator TEXT NOT NULL, condition TEXT NOT NULL
);
CREATE TABLE raters (code TEXT PRIMARY KEY, translator TEXT NOT NULL, changed INTEGER);
CREATE TABLE assignments (
    rater TEXT NOT NULL REFERENCES raters ON DELETE CASCADE, position INTEGER NOT NULL,
    item INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (rater, position)
);
CREATE TABLE scores (
    rater TEXT NOT NULL, position INTEGER NOT NULL, scale TEXT NOT NULL, score INTEGER NOT NULL,
    PRIMARY KEY (rater, position, scale),
    FOREIGN KEY (rater, position) REFERENCES assignments ON DELETE CASCADE
);
CREATE TABLE copies (path TEXT PRIMARY KEY);
