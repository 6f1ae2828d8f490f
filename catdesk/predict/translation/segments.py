"""Translating segments a sentence at a time, since the models skip parts of longer texts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catdesk.predict.engine import Engine
from catdesk.predict.jobs import Job
from catdesk.predict.tokens.source import Source
from catdesk.predict.translation.alignment import align
from catdesk.predict.translation.beam import translate
from catdesk.predict.translation.marks import PairedMark, PointMark, without_marks
from catdesk.predict.translation.placing import with_marks
from catdesk.predict.translation.protection import missing_spans, most_faithful
from catdesk.progress import Progress, unwatched
from catdesk.text.placeholders import masked, protected_spans
from catdesk.text.segmentation import SegmentSpan, Span, joined, segment_spans, trimmed
from catdesk.text.tagged import Text
from catdesk.text.tags import repaired

_MAX_TOKENS = 160
"""A longer sentence is cut into clauses."""
_MAX_TAGS = 200
_CUTS = (r"[;:]\s+|[；：]", r",\s+|[，、]", r"\s+", r".")
"""Where a sentence may be cut, best first."""


@dataclass(frozen=True, slots=True)
class _MarkedSentence:
    """A sentence of a segment, as the model reads it, and the marks that were taken out."""

    piece: SegmentSpan
    source: Source
    marks: PairedMark


def translate_segments(
    engine: Engine, segments: Sequence[Text], progress: Progress = unwatched
) -> Job[list[Text]]:
    """Progress counts the different sentences. A text without words is copied."""
    cut: list[list[_MarkedSentence]] = []
    for segment in segments:
        cut.append([])
        for span in segment_spans(segment, engine.languages.source):
            cut[-1] += _sentences(engine, segment, span)
            yield
    sources = {sentence.source.text: sentence.source for each in cut for sentence in each}
    found = yield from translate(engine, list(sources.values()), progress)
    best = {text: most_faithful(text, one) for text, one in zip(sources, found, strict=True)}
    targets = []
    for segment, sentences in zip(segments, cut, strict=True):
        done = []
        for sentence in sentences:
            done.append((sentence.piece, _marked(engine, sentence, best[sentence.source.text])))
            yield
        whole = joined(segment, (0, len(segment)), done, engine.languages.target)
        targets.append(repaired(segment, whole))
    return targets


def _sentences(engine: Engine, segment: Text, span: Span) -> Iterator[_MarkedSentence]:
    piece = SegmentSpan.cut(segment, span)
    if not any(map(str.isalpha, masked(piece.source.plain))):
        return
    if len(piece.numbers) <= _MAX_TAGS:
        plain, marks = without_marks(repaired(piece.source, piece.source))
        source = engine.source(plain)
        if len(source.tokens) <= _MAX_TOKENS:
            yield _MarkedSentence(piece, source, marks)
            return
    middle = span[0] + _middle(segment[span[0] : span[1]].coded)
    for half in ((span[0], middle), (middle, span[1])):
        yield from _sentences(engine, segment, trimmed(segment, half))


def _middle(text: str) -> int:
    """The best place to cut in the middle half, or else the edge of what is protected there."""
    protected = protected_spans(text)
    inside = {place for start, end in protected for place in range(start + 1, end)}
    for pattern in _CUTS:
        found = re.compile(pattern).finditer(text, len(text) // 4, 3 * len(text) // 4)
        if places := [cut.end() for cut in found if cut.end() not in inside]:
            break
    else:
        places = [place for span in protected for place in span if 0 < place < len(text)]
    return min(places, key=lambda place: abs(2 * place - len(text)), default=len(text) // 2)


def _marked(engine: Engine, sentence: _MarkedSentence, target: str) -> Text:
    source, marks = sentence.source, sentence.marks
    if not target:
        return sentence.piece.source
    lost = [
        PointMark(start, Text.of(source.text[start:end]), alone=True)
        for start, end in missing_spans(source.text, target)
    ]
    if not (marks.inner or lost):
        return Text.of(target)
    marks = PairedMark(marks.start, marks.end, None, [*marks.inner, *lost])
    return with_marks(align(engine, source, target, marks.edges()), marks)
