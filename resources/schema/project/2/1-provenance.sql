-- With `origin`, a target's provenance. A `draft` of NULL equals the target.
ALTER TABLE segments ADD COLUMN draft TEXT;
ALTER TABLE segments ADD COLUMN percent INTEGER;
ALTER TABLE segments ADD COLUMN tool TEXT;
ALTER TABLE segments ADD COLUMN tool_status TEXT;
ALTER TABLE segments ADD COLUMN tool_origin TEXT;
UPDATE segments SET draft = '' WHERE edited AND origin != 'review';
ALTER TABLE segments DROP COLUMN edited;

ALTER TABLE versions ADD COLUMN draft TEXT;
ALTER TABLE versions ADD COLUMN percent INTEGER;
ALTER TABLE versions ADD COLUMN tool TEXT;
ALTER TABLE versions ADD COLUMN tool_status TEXT;
ALTER TABLE versions ADD COLUMN tool_origin TEXT;
CREATE INDEX machine_translations_by_segment ON machine_translations (segment);
UPDATE versions SET draft = '' WHERE origin = 'typed';
UPDATE versions SET draft = ifnull((
    SELECT raw.target FROM machine_translations AS raw
    WHERE raw.segment = versions.segment AND raw.time_ms <= versions.time_ms
    ORDER BY raw.id DESC LIMIT 1), '')
WHERE origin = 'machine';
