"""A project as a DOCX table for a reviewer, and the same table read back by segment id."""
