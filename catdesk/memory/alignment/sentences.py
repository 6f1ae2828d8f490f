"""A document as a list of sentences, and two runs of sentences as one source and target."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import regex

from catdesk.errors import CatdeskError
from catdesk.formats.emphasis import emphasis_of
from catdesk.formats.registry import read_document
from catdesk.formats.units import Contents
from catdesk.text.languages import base_language
from catdesk.text.segmentation import SegmentSpan, segment_spans
from catdesk.text.tagged import TagKind, Text
from catdesk.text.words import has_words

MAX_SENTENCES = 100_000

_TAKES_NO_SPACE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\u3000-\u303f\uff01-\uff65]")


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of one document, or several joined, with its tags numbered from 1."""

    text: Text
    tag_names: Mapping[int, str] = field(default_factory=dict)
    ends_paragraph: bool = True


def read_sentences(name: str, data: bytes, language: str) -> list[Sentence]:
    """Of a bilingual file, the side that is in `language`."""
    contents = read_document(name, data, source_language=language)
    translated = _is_target(contents, language)
    sentences: list[Sentence] = []
    for unit in contents.units:
        paragraph = unit.target if translated else unit.source
        spans = segment_spans(paragraph, language)
        for span in spans:
            cut = SegmentSpan.cut(paragraph, span)
            if has_words(cut.source.plain):
                names = {own: unit.tag_names.get(outer, "") for own, outer in cut.numbers.items()}
                sentences.append(Sentence(cut.source, names, span == spans[-1]))
        if len(sentences) > MAX_SENTENCES:
            raise CatdeskError(
                f"{name} has more than {MAX_SENTENCES:,} sentences. Align it in parts."
            )
    if not sentences:
        raise CatdeskError(f"{name} has no text in this language. Is it the right file?")
    return sentences


def joined(sentences: Sequence[Sentence]) -> Sentence:
    if len(sentences) == 1:
        return sentences[0]
    text, names = Text(), dict[int, str]()
    for each in sentences:
        numbers = {own: own + max(names, default=0) for own in each.tag_names}
        names |= {numbers[own]: name for own, name in each.tag_names.items()}
        gap = " " if text and not _TAKES_NO_SPACE.match(text.plain[-1:]) else ""
        text = Text.of(text, gap, each.text.renumbered(numbers))
    return Sentence(text, names)


def with_shared_tags(source: Sentence, target: Sentence) -> tuple[Text, Text]:
    """Tags that stand for the same thing get the same number, and the others go.

    Names that are equal pair first. Then those of a sort do: bold in two formats, or links to
    pages in each document's own language.
    """
    if not (source.tag_names or target.tag_names):
        return source.text, target.text
    partners: dict[int, int] = {}
    for likeness in (str, _sort_of):
        theirs = _grouped(target, likeness, set(partners.values()))
        for key, own in _grouped(source, likeness, set(partners)).items():
            if len(own) == len(theirs[key]):
                partners.update(zip(own, theirs[key], strict=True))
    numbers = {own: number for number, own in enumerate(sorted(partners), 1)}
    return (
        source.text.renumbered(numbers),
        target.text.renumbered({partners[own]: number for own, number in numbers.items()}),
    )


def _grouped(
    sentence: Sentence, likeness: Callable[[str], str], taken: set[int]
) -> dict[tuple[TagKind, str], list[int]]:
    groups = defaultdict[tuple[TagKind, str], list[int]](list)
    for tag in sentence.text.tags:
        if tag.kind is not TagKind.CLOSE and tag.number not in taken:
            groups[tag.kind, likeness(sentence.tag_names.get(tag.number, ""))].append(tag.number)
    return groups


def _sort_of(name: str) -> str:
    if emphasis := emphasis_of(name):
        return str(emphasis)
    return found[0].lower() if (found := re.search(r"\w+", name)) else name


def _is_target(contents: Contents, language: str) -> bool:
    source, target = contents.source_language or "", contents.target_language or ""
    if not target or language == source:
        return False
    return language == target or (
        base_language(language) == base_language(target) != (source and base_language(source))
    )
