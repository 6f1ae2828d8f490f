-- A translation of the unit's very source that its file offered, without tags.
ALTER TABLE units ADD COLUMN draft TEXT NOT NULL DEFAULT '';
