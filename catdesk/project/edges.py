"""Keeping the segments of an edited paragraph, however it would be split today."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import fuzz, process

from catdesk.project.segments import Segment
from catdesk.text.segmentation import Span, trimmed
from catdesk.text.words import has_words

_EDITED_FROM = 50  # percent alike
_NEAR = 100  # paragraphs to either side
_BEYOND = 3  # characters past an edge that must be as they were

Paragraphs = list[list[Segment]]


def with_old_edges(olds: Paragraphs, news: Paragraphs) -> Paragraphs:
    """The new paragraphs, each cut so that the segments of its old version survive.

    Those may come from the translator's splits and merges, or from an earlier release's rules.
    """
    texts = [old[0].paragraph.source.plain for old in olds]
    result = []
    for number, new in enumerate(news):
        first = max(0, number * len(olds) // len(news) - _NEAR)
        found = process.extractOne(
            new[0].paragraph.source.plain,
            texts[first : first + 2 * _NEAR],
            scorer=fuzz.ratio,
            score_cutoff=_EDITED_FROM,
        )
        result.append(_recut(olds[first + found[2]], new) if found and not new[0].target else new)
    return result


def _recut(old: list[Segment], new: list[Segment]) -> list[Segment]:
    paragraph = new[0].paragraph
    today = [(segment.start, segment.end) for segment in new]
    spans = list(today)
    # A list mark that was in the old segment is in its target too, and must not be doubled.
    mark = paragraph.source[: today[0][0]].plain.strip()
    if mark and not old[0].paragraph.source[: old[0].start].plain.strip():
        old_start = old[0].source.plain[: len(mark) + 1]
        if old_start.startswith(mark) or not old_start[:1].isalpha():
            spans[0] = trimmed(paragraph.source, (0, spans[0][1]))
    for start, end in _unchanged(old, new):
        if (start, end) in spans:
            continue
        around = [(a, min(b, start)) for a, b in spans if a < start]
        around += [(max(a, end), b) for a, b in spans if b > end]
        rest = (span if span in today else trimmed(paragraph.source, span) for span in around)
        spans = sorted(
            [(start, end), *(s for s in rest if has_words(paragraph.source.coded[s[0] : s[1]]))]
        )
    if spans == today:
        return new
    return [replace(Segment.cut(0, paragraph, span), locked=new[0].locked) for span in spans]


def _unchanged(old: list[Segment], new: list[Segment]) -> Iterator[Span]:
    """Where old segments stand in the new text, between edges of today or their old neighbours."""
    was, now = old[0].paragraph.source.coded, new[0].paragraph.source.coded
    starts, ends = {0, *(each.start for each in new)}, {len(now), *(each.end for each in new)}
    done = 0
    for segment in old:
        start = now.find(was[segment.start : segment.end], done)
        end = start + segment.end - segment.start
        before = was[max(0, segment.start - _BEYOND) : segment.start]
        after = was[segment.end : segment.end + _BEYOND]
        if (
            start >= 0
            and (start in starts or (before and now.endswith(before, 0, start)))
            and (end in ends or (after and now.startswith(after, end)))
        ):
            yield start, end
            done = end
