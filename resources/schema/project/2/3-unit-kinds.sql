ALTER TABLE units ADD COLUMN kind TEXT NOT NULL DEFAULT 'text';

-- Version 1 knew only what its contexts and the names of its documents say.
UPDATE units SET kind = CASE context
    WHEN 'Heading' THEN 'heading'
    WHEN 'Footnote' THEN 'footnote'
    WHEN 'Endnote' THEN 'footnote'
    ELSE 'cell'
END WHERE context IN ('Heading', 'Footnote', 'Endnote', 'Table', 'Table cell');

UPDATE units SET kind = 'string'
WHERE original IN (SELECT id FROM originals WHERE name LIKE '%.po' OR name LIKE '%.pot');
