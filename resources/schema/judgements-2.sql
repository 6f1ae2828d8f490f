ALTER TABLE items ADD COLUMN source_before TEXT NOT NULL DEFAULT '';
ALTER TABLE items ADD COLUMN source_after TEXT NOT NULL DEFAULT '';
ALTER TABLE items ADD COLUMN text_before TEXT NOT NULL DEFAULT '';
ALTER TABLE items ADD COLUMN text_after TEXT NOT NULL DEFAULT '';
-- For an attention check, the item of which it is a damaged copy.
ALTER TABLE items ADD COLUMN original INTEGER;
CREATE TABLE spans (
    rater TEXT NOT NULL, position INTEGER NOT NULL, start INTEGER NOT NULL, stop INTEGER NOT NULL,
    severity TEXT NOT NULL, category TEXT NOT NULL, in_source INTEGER NOT NULL,
    FOREIGN KEY (rater, position) REFERENCES assignments ON DELETE CASCADE
);
