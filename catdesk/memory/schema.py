"""The memory file's format."""

from catdesk.database import FileKind
from catdesk.memory.rows import index_again

SUFFIX = ".catmem"

_VERSION_1 = """
CREATE TABLE memory (
    uuid TEXT NOT NULL,
    source_language TEXT NOT NULL,
    target_language TEXT NOT NULL
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sketch BLOB NOT NULL,
    source_hash INTEGER NOT NULL,
    unit_hash INTEGER NOT NULL,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    previous_source TEXT,
    next_source TEXT,
    origin TEXT NOT NULL,
    author TEXT NOT NULL,
    changed TEXT NOT NULL,
    note TEXT NOT NULL,
    codes TEXT,
    segment TEXT
);
CREATE INDEX entries_by_source ON entries (source_hash, unit_hash);
CREATE INDEX entries_by_segment ON entries (segment) WHERE segment IS NOT NULL;
CREATE VIRTUAL TABLE concordance USING fts5 (
    text, tokenize = trigram, content = '', detail = none, columnsize = 0
);
"""
_VERSION_2 = "ALTER TABLE entries ADD COLUMN target_language TEXT NOT NULL DEFAULT '';"
MEMORY = FileKind("memory", b"CDtm", ((_VERSION_1,), (_VERSION_2, index_again)))
