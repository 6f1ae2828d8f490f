"""Trados memories, made to the layout of real ones."""

import sqlite3
from contextlib import closing
from xml.sax.saxutils import escape

from catdesk.text.tagged import Tag

_SEGMENT = (
    '<Segment xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
    'xmlns:xsd="http://www.w3.org/2001/XMLSchema"><Elements>{}</Elements>'
    "<CultureName>en-US</CultureName></Segment>"
)


def segment(text):
    def element(part):
        if not isinstance(part, Tag):
            return f"<Text><Value>{escape(part)}</Value></Text>"
        kind = ("Start", "End", "Standalone")[part.kind]
        return (
            f"<Tag><Type>{kind}</Type><Anchor>{part.number}</Anchor><AlignmentAnchor>"
            f"{0 if kind == 'End' else part.number}</AlignmentAnchor><TagID>7</TagID></Tag>"
        )

    return _SEGMENT.format("".join(map(element, text.parts())))


def make_sdltm(path, segments, languages=("en-US", "de-DE"), journal="DELETE"):
    """`segments` are pairs of XML."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(f"PRAGMA journal_mode = {journal}")
        db.execute("CREATE TABLE translation_memories (source_language, target_language)")
        db.execute("INSERT INTO translation_memories VALUES (?, ?)", languages)
        db.execute(
            "CREATE TABLE translation_units (id INTEGER PRIMARY KEY, source_segment TEXT, "
            "target_segment TEXT, change_user DEFAULT 'OFFICE\\pm', "
            "change_date DEFAULT '2021-03-04 05:06:07')"
        )
        insert = "INSERT INTO translation_units (source_segment, target_segment) VALUES (?, ?)"
        db.executemany(insert, segments)
    return path
