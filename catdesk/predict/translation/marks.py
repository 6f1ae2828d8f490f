"""Parting a sentence into the words that a model reads and the marks that go back in afterwards."""

import re
from dataclasses import dataclass, field

from catdesk.text.tagged import Tag, TagKind, Text

_BREAK = re.compile(r"(\s*[\t\n\r\u2028]\s*)")


@dataclass(frozen=True, slots=True)
class PointMark:
    """What stands between two words: a single tag, an empty pair, a line break."""

    start: int
    content: Text
    parts_words: bool = False
    """It does the work of a space, and takes one's place."""
    alone: bool = False
    """It has a space on either side, whatever the source has."""


@dataclass(slots=True)
class PairedMark:
    """A pair of tags around `plain[start:end]`; without a tag, the whole sentence."""

    start: int
    end: int
    tag: Tag | None = None
    inner: list["PairedMark | PointMark"] = field(default_factory=list)

    def edges(self) -> set[int]:
        """Where this pair and those inside it begin and end."""
        inner = (mark.edges() for mark in self.inner if isinstance(mark, PairedMark))
        return {self.start, self.end}.union(*inner)


def without_marks(sentence: Text) -> tuple[str, PairedMark]:
    """The words and the marks of a sentence whose tags are well nested."""
    plain, open_pairs = "", [PairedMark(0, 0)]
    parts = list(sentence.parts())
    for index, part in enumerate(parts):
        inner = open_pairs[-1].inner
        if isinstance(part, str):
            for place, run in enumerate(_BREAK.split(part)):
                if place % 2:
                    inner.append(PointMark(len(plain), Text.of(run), parts_words=True))
                plain += " " if place % 2 else run
        elif part.kind is TagKind.OPEN:
            open_pairs.append(PairedMark(len(plain), 0, part))
        elif part.kind is TagKind.CLOSE:
            pair = open_pairs.pop()
            pair.end = len(plain)
            open_pairs[-1].inner.append(pair if plain[pair.start :].strip() else _emptied(pair))
        else:
            following = next((p for p in parts[index : index + 20] if isinstance(p, str)), "")
            parting = bool(plain[-1:].strip()) and following[:1].isalnum()
            inner.append(PointMark(len(plain), Text.of(part), parting))
            plain += " " * parting
    open_pairs[0].end = len(plain)
    return plain, open_pairs[0]


def _emptied(pair: PairedMark) -> PointMark:
    assert pair.tag
    inside = [mark.content for mark in pair.inner if isinstance(mark, PointMark)]
    return PointMark(pair.start, Text.of(pair.tag, *inside, pair.tag.partner))
