-- The file's own note on the unit. A segment's note starts as this, and may be rewritten.
ALTER TABLE units ADD COLUMN note TEXT NOT NULL DEFAULT '';
