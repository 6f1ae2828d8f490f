"""Subtitle cues that are one sentence together, and so are translated together."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import regex

from catdesk.predict.suggestion import CueContext
from catdesk.project.project import Project
from catdesk.project.segments import Segment
from catdesk.text.tagged import MAX_TAGS, Tag, TagKind, Text
from catdesk.text.tags import repaired

_MOST_CUES = 4
"""Of one sentence. A longer run is text without punctuation, such as a song."""
_ENDED = regex.compile(r"[\p{Sentence_Terminal}…:♪\])][\p{Pf}\p{Pi}\"')]*\s*\Z")
_TRAILS_OFF = regex.compile(r"(?:\.\.\.|…)\s*\Z")
_TAKEN_UP = regex.compile(r"\s*(?:\.\.\.|…)?\s*\p{Ll}")
_NEW_VOICE = regex.compile(r"\s*(?:[\p{Pd}\[(♪>]|\p{Lu}{2,}:)")
_SPAN = 1000
"""The tag numbers of each cue, in a sentence made of several."""


def sentence_cues(segments: Sequence[Segment], row: int) -> Sequence[Segment]:
    """The cues of the sentence that this segment is part of; for most segments, itself."""

    def joined(at: int) -> bool:
        return 0 <= at < len(segments) - 1 and _runs_on(segments[at], segments[at + 1])

    first = last = row
    while joined(first - 1) and row - first < _MOST_CUES:
        first -= 1
    while joined(last) and last - row < _MOST_CUES:
        last += 1
    is_sentence = last - first < _MOST_CUES and _ENDED.search(segments[last].source.plain)
    return segments[first : last + 1] if is_sentence else [segments[row]]


def sentences_of(project: Project, segments: Iterable[Segment]) -> list[Sequence[Segment]]:
    """The cues of each sentence that these segments have a part in."""
    found = (sentence_cues(project.segments, project.row_of(each.id)) for each in segments)
    return list({cues[0].id: cues for cues in found}.values())


def cue_context(segments: Sequence[Segment], row: int) -> CueContext | None:
    cues = sentence_cues(segments, row)
    if len(cues) == 1:
        return None
    place = cues.index(segments[row])
    before, after = cues[:place], cues[place + 1 :]
    translated = [cue.target.spaced for cue in before if cue.target]
    return CueContext(
        " ".join(cue.source.spaced for cue in before),
        " ".join(translated) if len(translated) == len(before) else "",
        " ".join(cue.source.spaced for cue in after),
    )


def as_sentence(cues: Sequence[Segment]) -> Text:
    """Their sources as one, with a tag where each gives way to the next."""
    parts = [cues[0].source]
    for place, cue in enumerate(cues[1:], 1):
        numbers = {tag.number: tag.number + place * _SPAN for tag in cue.source.tags}
        parts += [Text.of(_divider(place)), cue.source.renumbered(numbers)]
    return Text.join(parts)


def as_cues(target: Text, cues: Sequence[Segment]) -> list[Text]:
    """The translation of `as_sentence(cues)`, shared out. Each has exactly its own cue's tags."""
    if len(cues) == 1:
        return [target]
    dividers = {_divider(place) for place in range(1, len(cues))}
    edges = [-1, *(at for at, tag in target.placed_tags() if tag in dividers), len(target)]
    targets = []
    for place, (cue, (start, end)) in enumerate(zip(cues, pairwise(edges), strict=True)):
        numbers = {tag.number + place * _SPAN: tag.number for tag in cue.source.tags}
        own = target[start + 1 : end].renumbered(numbers)
        targets.append(repaired(cue.source, Text(own.coded.strip())))
    return targets


def _divider(place: int) -> Tag:
    return Tag(MAX_TAGS - place, TagKind.SINGLE)


def _runs_on(cue: Segment, following: Segment) -> bool:
    if cue.paragraph.duration_ms is None or cue.document != following.document:
        return False
    text, after = cue.source.plain, following.source.plain
    if _NEW_VOICE.match(after) or text.isupper() != after.isupper():
        return False
    return not _ENDED.search(text) or bool(_TRAILS_OFF.search(text) and _TAKEN_UP.match(after))
