"""Cutting a paragraph into segments that each have whole tag pairs, and joining their targets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from catdesk.text.sentences import sentence_spans
from catdesk.text.spacing import sentence_gap
from catdesk.text.tagged import Tag, TagKind, Text

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class SegmentSpan:
    """A span of a paragraph as a segment: tags numbered from 1, and cut pairs made whole."""

    span: Span
    source: Text
    numbers: dict[int, int]
    """The paragraph's number for each of the segment's tag numbers."""
    entering: tuple[Tag, ...]
    """Opening tags that stand before the span and are closed in it, outermost first."""
    leaving: tuple[Tag, ...]
    """Opening tags in the span that are closed after it, outermost first."""

    @staticmethod
    def cut(paragraph: Text, span: Span) -> SegmentSpan:
        text = paragraph[span[0] : span[1]]
        if not text.has_tags:
            return SegmentSpan(span, text, {}, (), ())
        tags = text.tags
        present = set(tags)
        halves = [tag for tag in tags if tag.partner not in present]
        entering = tuple(tag.partner for tag in reversed(halves) if tag.kind is TagKind.CLOSE)
        leaving = tuple(tag for tag in halves if tag.kind is TagKind.OPEN)
        whole = Text.of(*entering, text, *_closing(leaving))
        numbers = dict(enumerate(dict.fromkeys(tag.number for tag in whole.tags), 1))
        source = whole.renumbered({outer: own for own, outer in numbers.items()})
        return SegmentSpan(span, source, numbers, entering, leaving)

    def into_paragraph(self, target: Text) -> Text:
        """What stands in the span's place when the segment reads `target`."""
        return Text.of(*_closing(self.entering), target.renumbered(self.numbers), *self.leaving)

    def from_paragraph(self, text: Text) -> Text:
        """The segment's form of a text that stands in the span's place."""
        whole = _tidied(Text.of(*self.entering, text, *_closing(self.leaving)))
        return whole.renumbered({outer: own for own, outer in self.numbers.items()})


def segment_spans(paragraph: Text, language: str) -> list[Span]:
    """The paragraph's sentences. Single tags belong to a sentence, so that they can be moved."""
    if not paragraph.has_tags:
        return sentence_spans(paragraph.coded, language)
    tags = dict(paragraph.placed_tags())
    letters = [position for position in range(len(paragraph)) if position not in tags]
    plain = paragraph.plain
    sentences = sentence_spans(plain, language)
    spans, cut, done = [], 0, 0
    for number, (start, end) in enumerate(sentences, 1):
        mark = plain[done:start].rstrip()
        first = letters[done + len(mark) - 1] + 1 if mark else cut
        cut, done = letters[end - 1] + 1, end
        while cut in tags and tags[cut].kind is not TagKind.OPEN:
            cut += 1
        spans.append(
            trimmed(paragraph, (first, cut if number < len(sentences) else len(paragraph)))
        )
    return spans


def trimmed(paragraph: Text, span: Span) -> Span:
    """The span without outer spaces, and without the tags of pairs that cover all or none of it."""
    text = paragraph[span[0] : span[1]]
    tags = dict(text.placed_tags())
    inside = set(tags.values())
    start, end = 0, len(text)
    while start < end:
        first, last = tags.get(start), tags.get(end - 1)
        if text.coded[start].isspace() or (first and first.partner not in inside):
            start += 1
        elif text.coded[end - 1].isspace() or (last and last.partner not in inside):
            end -= 1
        elif first and last and first.kind is TagKind.OPEN and last == first.partner:
            start, end = start + 1, end - 1
        else:
            break
    return span[0] + start, span[0] + end


def joined(
    paragraph: Text, span: Span, targets: Iterable[tuple[SegmentSpan, Text]], language: str
) -> Text:
    """The span of the paragraph with each piece, in order, replaced by its target.

    The space between two targets is that of `language` or, with none, the source's.
    """
    parts: list[Text] = []
    position = span[0]
    before: tuple[Text, Text] | None = None
    for piece, target in targets:
        gap = paragraph[position : piece.span[0]]
        if before and language:
            gap = sentence_gap(before, gap, (piece.source, target), language)
        parts += [gap, piece.into_paragraph(target)]
        position, before = piece.span[1], (piece.source, target)
    return _tidied(Text.of(*parts, paragraph[position : span[1]]))


def _closing(opening: tuple[Tag, ...]) -> list[Tag]:
    return [tag.partner for tag in reversed(opening)]


def _tidied(text: Text) -> Text:
    """Without pairs closed and at once reopened, or empty repeats of a pair."""
    if not text.has_tags:
        return text
    left = Counter(text.tags)
    parts: list[str | Tag] = []
    for part in text.parts():
        if (
            isinstance(part, Tag)
            and part.kind is not TagKind.SINGLE
            and parts[-1:] == [part.partner]
            and (part.kind is TagKind.OPEN or left[part] > 1)
        ):
            parts.pop()
            left.subtract([part, part.partner])
        else:
            parts.append(part)
    return Text.join(parts)
