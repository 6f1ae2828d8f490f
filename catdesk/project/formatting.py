"""Which of a segment's text is bold, italic and so on."""

import json
from dataclasses import dataclass
from functools import lru_cache

from catdesk.formats.emphasis import LOCKED_TEXT, NO_EMPHASIS, Emphasis, emphasis_of
from catdesk.project.segments import Segment
from catdesk.text.tagged import Tag, TagKind, Text


@dataclass(frozen=True, slots=True)
class Formatting:
    """The emphasis that a segment's pairs of tags give, in its source and in any target."""

    pairs: tuple[tuple[int, Emphasis], ...] = ()
    """By tag number; only the pairs that have any."""
    whole: Emphasis = NO_EMPHASIS
    """From pairs around the segment, which are not among its tags."""
    locked: tuple[tuple[int, str], ...] = ()
    """By tag number, the words that a tag of locked content shows."""

    def __bool__(self) -> bool:
        return bool(self.pairs or self.whole or self.locked)

    def runs(self, text: Text) -> list[tuple[str | Tag, Emphasis]]:
        """Each part with the emphasis in force. A pair that is not closed yet runs to the end."""
        pairs, runs = dict(self.pairs), []
        within: dict[int, Emphasis] = {}
        emphasis = self.whole
        for part in text.parts():
            if isinstance(part, Tag) and part.number in pairs:
                if part.kind is TagKind.OPEN:
                    within[part.number] = pairs[part.number]
                else:
                    within.pop(part.number, None)
                emphasis = self.whole
                for each in within.values():
                    emphasis |= each
            runs.append((part, emphasis))
        return runs


UNFORMATTED = Formatting()


def formatting_of(segment: Segment) -> Formatting:
    paragraph = segment.paragraph
    names = paragraph.tag_names or ""
    if not names or not ((known := _emphases(names)) or LOCKED_TEXT in names):
        return UNFORMATTED
    numbers = segment.piece.numbers
    opening = (tag.number for tag in segment.source.tags if tag.kind is TagKind.OPEN)
    pairs = tuple((own, known[numbers[own]]) for own in opening if numbers.get(own) in known)
    before, after = paragraph.source.coded[: segment.start], paragraph.source.coded[segment.end :]
    whole = NO_EMPHASIS
    for number, emphasis in known.items():
        if Tag(number, TagKind.OPEN).code in before and Tag(number, TagKind.CLOSE).code in after:
            whole |= emphasis
    named = segment.tag_names.items() if LOCKED_TEXT in names else ()
    locked = (
        (n, name.removeprefix(LOCKED_TEXT)) for n, name in named if name.startswith(LOCKED_TEXT)
    )
    return Formatting(pairs, whole, tuple(locked))


@lru_cache(maxsize=256)
def _emphases(tag_names: str) -> dict[int, Emphasis]:
    named = json.loads(tag_names).items()
    return {int(number): found for number, name in named if (found := emphasis_of(name))}
