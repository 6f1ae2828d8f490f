"""The rows of a reviewer's table, and how tagged text is spelled in its cells."""

import re
from dataclasses import dataclass

from catdesk.text.tagged import Text

PROJECT_LABEL = "catdesk project "
"""Hidden in the table's first cell, before the project's id."""

# Reviewers retype tags and type beside them, so formatting cannot tell a tag from text that
# looks like one. Such text gets an invisible word joiner after its bracket instead.
_JOINER = "\u2060"
_LIKE_A_TAG = re.compile(f"<(?=/?[0-9]+/?>|{_JOINER})")


@dataclass(frozen=True, slots=True)
class ReviewRow:
    """A segment as it goes to a reviewer or comes back."""

    id: int
    source: Text
    target: Text
    """Coming back, with tracked changes accepted, and its tags as they were left, faults too."""
    exported: str | None = None
    """The fingerprint of the target that was sent; None if a tool has dropped it."""
    comment: str = ""


@dataclass(frozen=True, slots=True)
class ReviewedFile:
    """A table or an XLIFF file that a reviewer has sent back."""

    project_id: str | None
    """None if the reviewer's tool dropped it; the sources then show whether the file belongs."""
    rows: list[ReviewRow]


def spelled(characters: str) -> str:
    return _LIKE_A_TAG.sub("<" + _JOINER, characters)


def from_cell(cell: str) -> Text:
    return Text(Text.from_markup(cell).coded.replace("<" + _JOINER, "<"))
