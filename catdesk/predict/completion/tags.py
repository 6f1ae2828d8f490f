"""Where the source's tags and a cue's end belong in a suggestion, going by word alignment."""

from catdesk.predict.engine import Engine
from catdesk.predict.suggestion import PlacedTag, Spacing, letters_in
from catdesk.predict.translation.alignment import align
from catdesk.predict.translation.marks import PairedMark, PointMark, without_marks
from catdesk.predict.translation.placing import places
from catdesk.text.tagged import Tag, TagKind, Text
from catdesk.text.tags import repaired

MAX_TAGS = 100
"""A segment with more gets none suggested."""


def placed_tags(engine: Engine, source: Text, target: str) -> tuple[PlacedTag, ...]:
    """Every tag of the source, in the target's order."""
    plain, marks = without_marks(repaired(source, source))
    if not (plain.strip() and target.strip()):
        return ()
    alignment = align(engine, engine.source(plain), target, marks.edges())
    ends = [0, *(end for _, end in alignment.target_words)]
    placed = []
    for place, mark in places(alignment, marks):
        content = Text.join(mark.content.tags) if isinstance(mark, PointMark) else Text.of(mark)
        if content:
            after = letters_in(target[: ends[place]])
            placed.append(PlacedTag(content, after, _spacing(mark, plain)))
    return tuple(placed)


def cue_end(engine: Engine, source: str, cut: int, target: str) -> int:
    """Where the translation of `source[:cut]` ends in that of the whole."""
    alignment = align(engine, engine.source(source), target)
    divider = PointMark(cut, Text(), parts_words=True)
    ((place, _),) = places(alignment, PairedMark(0, len(source), None, [divider]))
    return alignment.target_words[place - 1][1] if place else 0


def _spacing(mark: Tag | PointMark, source: str) -> Spacing:
    if isinstance(mark, Tag):
        return Spacing.AFTER_SPACE if mark.kind is TagKind.OPEN else Spacing.BEFORE_SPACE
    if mark.parts_words:
        return Spacing.FOR_SPACE
    if not source[: mark.start][-1:].isspace():
        return Spacing.BEFORE_SPACE
    return Spacing.AFTER_SPACE if source[mark.start :][:1].isalnum() else Spacing.APART
