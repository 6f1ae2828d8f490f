"""A project as a DOCX table for a reviewer, and the same table read back by segment id."""

from catdesk.formats.review_table.reading import read_review_table
from catdesk.formats.review_table.rows import ReviewedRow, ReviewedTable, ReviewRow
from catdesk.formats.review_table.writing import write_review_table

__all__ = [
    "ReviewRow",
    "ReviewedRow",
    "ReviewedTable",
    "read_review_table",
    "write_review_table",
]
