"""Translating segments a sentence at a time, since the models skip parts of longer texts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

from catdesk.predict.adaptation.typography import Habits, usual_habits
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import Job
from catdesk.predict.steering import Guide
from catdesk.predict.tokens.pieces import PIECE_TOKENS, middle_cut
from catdesk.predict.tokens.source import Source
from catdesk.predict.translation.alignment import AttentionAlignment, align
from catdesk.predict.translation.beam import translate
from catdesk.predict.translation.guided import guided_translation
from catdesk.predict.translation.marks import PairedMark, PointMark, without_marks
from catdesk.predict.translation.placing import with_marks
from catdesk.predict.translation.protection import missing_parts, most_faithful
from catdesk.progress import Progress, unwatched
from catdesk.text.placeholders import masked
from catdesk.text.segmentation import SegmentSpan, Span, joined, segment_spans, trimmed
from catdesk.text.tagged import Text
from catdesk.text.tags import repaired

_MAX_TAGS = 200


@dataclass(frozen=True, slots=True)
class _MarkedSentence:
    """A sentence of a segment, as the model reads it, and the marks that were taken out."""

    piece: SegmentSpan
    source: Source
    marks: PairedMark


def translate_segments(
    engine: Engine,
    segments: Sequence[Text],
    progress: Progress = unwatched,
    *,
    guided: bool = False,
    typeset: Sequence[bool] = (),
) -> Job[list[Text]]:
    """Progress counts the different sentences. A text without words is copied.

    Only a `guided` translation uses the engine's steering. The segments that are also to be
    `typeset` get the language's own marks wherever no other habit has been learned.
    """
    cut: list[list[_MarkedSentence]] = []
    for segment in segments:
        cut.append([])
        for span in segment_spans(segment, engine.languages.source):
            cut[-1] += _sentences(engine, segment, span)
            yield
        if guided and len(cut[-1]) > 1:
            cut[-1] = (yield from _if_known_whole(engine, segment)) or cut[-1]
    sources = {sentence.source.text: sentence.source for each in cut for sentence in each}
    habits = usual_habits(engine.languages.target)
    usual = {one.source.text: habits for own in compress(cut, typeset) for one in own}
    best = yield from _translations(engine, list(sources.values()), progress, guided, usual)
    targets = []
    for segment, sentences in zip(segments, cut, strict=True):
        done = []
        for sentence in sentences:
            done.append((sentence.piece, _marked(engine, sentence, best[sentence.source.text])))
            yield
        whole = joined(segment, (0, len(segment)), done, engine.languages.target)
        targets.append(repaired(segment, whole))
    return targets


def _translations(
    engine: Engine,
    sources: Sequence[Source],
    progress: Progress,
    guided: bool,
    usual: Mapping[str, Habits],
) -> Job[dict[str, str]]:
    """Beam search takes the sentences that no guide has given a sound translation."""
    found: dict[Source, list[str]] = {source: [] for source in sources}
    styles = dict.fromkeys(sources, Guide.typography)
    left = [] if guided else list(sources)
    for done, source in enumerate(sources if guided else ()):
        progress(done - len(left), len(sources))
        guide = yield from engine.guide(source)
        if target := (
            yield from guided_translation(engine, source, guide, usual.get(source.text, {}))
        ):
            found[source].append(target)
        if not target or missing_parts(source, target):
            left.append(source)
            styles[source] = guide.typography

    def report(done: int, _total: int) -> None:
        progress(len(sources) - len(left) + done, len(sources))

    for source, beams in zip(left, (yield from translate(engine, left, report)), strict=True):
        restyled = partial(styles[source].restyled, usual=usual.get(source.text, {}))
        found[source] += map(restyled, beams) if guided else beams
    return {source.text: most_faithful(source, found[source]) for source in sources}


def _if_known_whole(engine: Engine, segment: Text) -> Job[list[_MarkedSentence]]:
    """The segment as one sentence, if it has an exact match; otherwise nothing."""
    piece = SegmentSpan.cut(segment, trimmed(segment, (0, len(segment))))
    if len(piece.numbers) > _MAX_TAGS:
        return []
    plain, marks = without_marks(repaired(piece.source, piece.source))
    source = engine.source(plain)
    known = source.fits() and (yield from engine.guide(source)).recall("")
    return [_MarkedSentence(piece, source, marks)] if known else []


def _sentences(engine: Engine, segment: Text, span: Span) -> Iterator[_MarkedSentence]:
    piece = SegmentSpan.cut(segment, span)
    if not any(map(str.isalpha, masked(piece.source.plain))):
        return
    if len(piece.numbers) <= _MAX_TAGS:
        plain, marks = without_marks(repaired(piece.source, piece.source))
        source = engine.source(plain)
        if len(source.tokens) <= PIECE_TOKENS:
            yield _MarkedSentence(piece, source, marks)
            return
    middle = span[0] + middle_cut(segment[span[0] : span[1]].coded)
    for half in ((span[0], middle), (middle, span[1])):
        yield from _sentences(engine, segment, trimmed(segment, half))


def _with_capitals(alignment: AttentionAlignment, source: Source) -> str:
    """The target, with capitals for the words that come from words in capitals."""
    target, stressed = alignment.target, []
    words = [target[start:end].upper() for start, end in alignment.target_words]
    copies = {source.text[start:end] for start, end in source.stand_ins.capitals} & set(words)
    for start, end in alignment.source_words:
        in_capitals = any(first <= start < last for first, last in source.stand_ins.capitals)
        stressed.append(in_capitals and source.text[start:end] not in copies)
    origins = zip(alignment.target_words, words, alignment.shares.argmax(1), strict=True)
    for (start, end), word, origin in reversed(list(origins)):
        copied = target[start:end] in source.stand_ins.copied.values()
        if (stressed[origin] or word in copies) and not copied:
            target = target[:start] + target[start:end].upper() + target[end:]
    return target


def _marked(engine: Engine, sentence: _MarkedSentence, target: str) -> Text:
    source, marks = sentence.source, sentence.marks
    if not target:
        return sentence.piece.source
    if source.clause_mark and target.endswith("."):
        target = target[:-1] + source.clause_mark
    if source.capital_tokens and not source.all_capitals:
        target = _with_capitals(align(engine, source, target), source)
    lost = [PointMark(at, Text.of(part), alone=True) for at, part in missing_parts(source, target)]
    if not (marks.inner or lost):
        return Text.of(target)
    marks = PairedMark(marks.start, marks.end, None, [*marks.inner, *lost])
    return with_marks(align(engine, source, target, marks.edges()), marks)
