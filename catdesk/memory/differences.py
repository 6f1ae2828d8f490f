"""What differs between two texts, word by word."""

from dataclasses import dataclass
from enum import StrEnum

import regex
from rapidfuzz.distance import Indel

from catdesk.memory.numbers import NUMBER
from catdesk.text.tagged import TAG_CODES, Text
from catdesk.text.words import SPACELESS

_TOKEN = regex.compile(
    rf"{NUMBER.pattern}|\s+|{TAG_CODES}|{SPACELESS}\p{{M}}*|[\w--\d--{SPACELESS}]+|\X",
    regex.VERSION1,
)


class Difference(StrEnum):
    """What became of a stretch of text."""

    SAME = "same"
    REMOVED = "removed"
    ADDED = "added"


@dataclass(frozen=True, slots=True)
class DiffSpan:
    """A stretch of text that was kept, removed or added."""

    kind: Difference
    text: Text


def differences(old: Text, new: Text) -> list[DiffSpan]:
    """The pieces that are not ADDED make up `old`; those that are not REMOVED make up `new`."""
    before, after = tokens(old), tokens(new)
    pieces: list[DiffSpan] = []
    removed = added = ""
    steps = Indel.opcodes(before, after).as_list()
    for index, (step, old_start, old_end, new_start, new_end) in enumerate(steps):
        gone, come = "".join(before[old_start:old_end]), "".join(after[new_start:new_end])
        # A space between two changed words reads better as part of one change.
        if step == "equal" and not (gone.isspace() and 0 < index < len(steps) - 1):
            pieces += [*_change(removed, added), DiffSpan(Difference.SAME, Text(gone))]
            removed = added = ""
        else:
            removed, added = removed + gone, added + come
    return pieces + _change(removed, added)


def tokens(text: Text) -> list[str]:
    """Words, numbers, tags, spaces and other single characters. Joined, they are the text."""
    return _TOKEN.findall(text.coded)


def _change(removed: str, added: str) -> list[DiffSpan]:
    halves = ((Difference.REMOVED, removed), (Difference.ADDED, added))
    return [DiffSpan(kind, Text(coded)) for kind, coded in halves if coded]
