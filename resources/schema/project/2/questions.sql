-- Whether the note is a question for the client.
ALTER TABLE segments ADD COLUMN question INTEGER NOT NULL DEFAULT 0;
