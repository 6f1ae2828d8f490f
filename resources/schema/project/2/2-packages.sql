-- A Trados package that documents came in. `member` and `data` are those of its project file.
CREATE TABLE packages (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    member TEXT NOT NULL,
    data BLOB NOT NULL
);

-- What its return package holds. A row goes back with its `document`, or always if it has none.
-- `data` is NULL for the document's own translation.
CREATE TABLE package_files (
    package INTEGER NOT NULL REFERENCES packages,
    document INTEGER REFERENCES documents,
    member TEXT NOT NULL,
    data BLOB
);
CREATE INDEX package_files_by_document ON package_files (document);

CREATE TRIGGER purge_package AFTER DELETE ON package_files
WHEN OLD.document IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM package_files WHERE package = OLD.package AND document IS NOT NULL)
BEGIN
    DELETE FROM package_files WHERE package = OLD.package;
    DELETE FROM packages WHERE id = OLD.package;
END;
