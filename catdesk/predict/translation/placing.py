"""Putting a source's marks into its translation. Pairs keep their nesting, and never cross.

Places are numbers of words: place 0 is before the first word, and a span [a, b) has b - a words.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from catdesk.predict.translation.alignment import AttentionAlignment
from catdesk.predict.translation.marks import PairedMark, PointMark
from catdesk.text.segmentation import Span
from catdesk.text.tagged import Tag, TagKind, Text

_INSIDE_FROM = 0.5
"""A target word is worth enclosing if more than this share of it comes from inside the pair."""


def with_marks(alignment: AttentionAlignment, marks: PairedMark) -> Text:
    """The target with every one of the marks, and otherwise only its spaces changed."""
    at_place: dict[int, list[Tag | PointMark]] = defaultdict(list)
    for place, mark in places(alignment, marks):
        at_place[place].append(mark)
    source, target = alignment.source, alignment.target
    parts: list[str | Tag | Text] = []
    done = 0
    for place, (start, end) in enumerate([*alignment.target_words, (len(target), len(target))]):
        gap, word = target[done:start], target[start:end]
        spaced = not place
        for mark in at_place[place]:
            if isinstance(mark, Tag):
                if mark.kind is TagKind.OPEN:
                    parts.append(gap)
                    spaced, gap = spaced or bool(gap), ""
                parts.append(mark)
            elif mark.alone:
                parts += ["" if spaced else " ", mark.content]
                spaced, gap = False, " " if word else ""
            elif mark.parts_words:
                parts.append(mark.content)
                spaced, gap = True, ""
            else:
                before, after = source[: mark.start][-1:], source[mark.start :][:1]
                if before.isspace():
                    parts.append("" if spaced else " ")
                    wanted = (gap or word.isalnum()) if after.isspace() else word.isalnum()
                    gap = " " if wanted and not after.isalnum() else ""
                elif after.isspace() and word.isalnum():
                    gap = " "
                parts.append(mark.content)
                spaced = False
        parts += [gap, word]
        done = end
    return Text.join(parts)


def places(alignment: AttentionAlignment, marks: PairedMark) -> list[tuple[int, Tag | PointMark]]:
    """Each mark with its place in the target, in their new order."""
    return list(_placed(alignment, marks, (0, len(alignment.target_words))))


def _placed(
    alignment: AttentionAlignment, pair: PairedMark, span: Span
) -> Iterator[tuple[int, Tag | PointMark]]:
    """The marks inside `pair`, which encloses `span` of the target, in their new order."""
    free = np.zeros(len(alignment.target_words), dtype=bool)
    free[span[0] : span[1]] = True
    whole = _source_span(alignment, pair)
    gains = {
        index: alignment.shares[:, slice(*_source_span(alignment, mark))].sum(1) - _INSIDE_FROM
        for index, mark in enumerate(pair.inner)
        if isinstance(mark, PairedMark)
    }
    spans: dict[int, Span] = {}
    for index in sorted(gains, key=lambda index: -gains[index].max()):
        if _source_span(alignment, pair.inner[index]) == whole:
            spans[index] = span
        else:
            spans[index] = _best_run(gains[index], free) or (span[1], span[1])
        free[slice(*spans[index])] = False
    enclosed = {place for start, end in spans.values() for place in range(start + 1, end)}
    open_places = [place for place in range(span[0], span[1] + 1) if place not in enclosed]
    for index, mark in enumerate(pair.inner):
        if isinstance(mark, PointMark):
            place = _best_place(alignment, mark, whole, open_places)
            spans[index] = (place, place)
    for index in sorted(spans, key=lambda index: (spans[index], index)):
        mark, (start, end) = pair.inner[index], spans[index]
        if isinstance(mark, PointMark):
            yield start, mark
        elif mark.tag:
            yield start, mark.tag
            yield from _placed(alignment, mark, (start, end))
            yield end, mark.tag.partner


def _source_span(alignment: AttentionAlignment, mark: PairedMark | PointMark) -> Span:
    end = mark.end if isinstance(mark, PairedMark) else mark.start
    words = alignment.source_words
    return sum(last <= mark.start for _, last in words), sum(first < end for first, _ in words)


def _best_run(gains: NDArray[np.float64], free: NDArray[np.bool_]) -> Span | None:
    """The run of free words with the largest sum, if any word is free."""
    best, most = None, -np.inf
    start, total = 0, 0.0
    for place, gain in enumerate(gains.tolist()):
        if not free[place]:
            total = 0.0
            continue
        start, total = (start, total + gain) if total > 0 else (place, gain)
        if total > most:
            best, most = (start, place + 1), total
    return best


def _best_place(
    alignment: AttentionAlignment, point: PointMark, whole: Span, places: list[int]
) -> int:
    """Where the words before the point best part from those after it. An edge stays an edge."""
    cut = _source_span(alignment, point)[0]
    if cut <= whole[0] or cut >= whole[1]:
        return places[0 if cut <= whole[0] else -1]
    shares, words = alignment.shares, alignment.target_words
    earlier = np.concatenate([[0], (shares[:, :cut].sum(1) - 0.5).cumsum()])
    # Where words have changed places, it stays with the neighbour that it touched.
    around = alignment.source[point.start - 1 : point.start + 1]
    left, right = (0.5 if side.isspace() or point.parts_words else 3.0 for side in around)
    scores = (
        earlier + left * np.append(0, shares[:, cut - 1]) + right * np.append(shares[:, cut], 0)
    )
    if point.parts_words:  # Lines should stay about as long as they were.
        scores -= 0.5 * np.abs(np.arange(len(scores)) - cut / shares.shape[1] * len(words))
    spaces = [p for p in places if 0 < p < len(words) and words[p - 1][1] < words[p][0]]
    return max(spaces if spaces and point.parts_words else places, key=scores.__getitem__)
