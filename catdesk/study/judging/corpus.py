"""The translations that are judged, from a project, a trial or line-aligned files."""

import hashlib
import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.lines import read_aligned
from catdesk.progress import Progress, unwatched
from catdesk.stored import stored
from catdesk.study.data import Role, StudyKind, TaskStatus
from catdesk.study.judging.operations.alignment import EditAlignment, align
from catdesk.study.judging.operations.counts import Counts, count
from catdesk.study.judging.operations.tokens import MAX_TOKENS, is_too_long
from catdesk.study.measures.results import Results
from catdesk.text.words import count_words

POST_EDITING = "post-editing"


@stored("segment source text machine translator condition seconds")
@dataclass(frozen=True, slots=True)
class JudgedText:
    """One finished segment, without its tags."""

    segment: str
    """The same for everyone who translated this segment."""
    source: str
    text: str
    machine: str | None = None
    """The raw machine translation, if `text` is its post-edit."""
    translator: str = ""
    condition: str = POST_EDITING
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class PostEdit:
    """A raw machine translation with its post-edit."""

    id: str
    """Made from the content, so that judgements stay with their segment when others move."""
    number: int
    """From 1, for people to refer to."""
    translation: JudgedText
    alignment: EditAlignment
    source_words: int


@dataclass(frozen=True, slots=True)
class Bitext:
    """The translations that are judged, with the post-edits among them aligned."""

    source_language: str
    """Empty when it is not known."""
    language: str
    translations: tuple[JudgedText, ...]
    pairs: tuple[PostEdit, ...]
    too_long: int = 0
    """Post-edits that are not among the pairs because of their length."""


def build_corpus(
    source_language: str,
    language: str,
    translations: Sequence[JudgedText],
    progress: Progress = unwatched,
) -> Bitext:
    pairs: list[PostEdit] = []
    seen: Counter[str] = Counter()
    too_long = 0
    for done, each in enumerate(translations):
        progress(done, len(translations))
        if each.machine is None:
            continue
        if is_too_long(each.machine, language) or is_too_long(each.text, language):
            too_long += 1
            continue
        content = f"{each.translator}\n{each.source}\n{each.machine}"
        seen[content] += 1
        digest = hashlib.sha256(f"{content}\n{seen[content]}".encode()).hexdigest()[:20]
        alignment = align(each.machine, each.text, language)
        pairs.append(PostEdit(digest, len(pairs) + 1, each, alignment, count_words(each.source)))
    return Bitext(source_language, language, tuple(translations), tuple(pairs), too_long)


def study_translations(results: Results) -> list[JudgedText]:
    """The confirmed segments; in a trial, those of the finished, measured tasks that its rules
    keep. A task with a paste from another system says nothing of its condition's quality."""
    study, seconds = results.study, results.segment_seconds
    kept = [each.task for each in results.tasks if not study.rules.broken_by(each.deviations)]
    return [
        JudgedText(
            segment.key,
            tidy(segment.source.plain),
            tidy(segment.target.plain),
            None if segment.machine is None else tidy(segment.machine.plain),
            task.translator,
            task.condition,
            seconds.get((task.translator, segment.id)),
        )
        for task in kept
        if task.role is Role.MEASURED
        and (study.origin is StudyKind.PROJECT or task.completion is TaskStatus.FINISHED)
        for segment in task.segments
        if segment.confirmed and segment.source.plain.strip()
    ]


def read_post_edits(
    machine: Path,
    post_edit: Path,
    language: str,
    source: Path | None = None,
    seconds: Path | None = None,
    translator: str = "",
) -> list[JudgedText]:
    paths = [path for path in (machine, post_edit, source, seconds) if path]
    lines = dict(zip(paths, read_aligned(*paths), strict=True))
    for path in (machine, post_edit):
        refuse_long_lines(path, lines[path], language)
    return [
        JudgedText(
            str(index + 1),
            tidy(lines[source][index]) if source else "",
            tidy(lines[post_edit][index]),
            tidy(raw),
            translator.strip(),
            seconds=_seconds(seconds, index + 1, lines[seconds][index]) if seconds else None,
        )
        for index, raw in enumerate(lines[machine])
    ]


def read_translations(
    source: Path, translation: Path, condition: str, translator: str
) -> list[JudgedText]:
    if not condition.strip():
        raise CatdeskError("Name the condition: how these translations were made.")
    return [
        JudgedText(str(number), tidy(line), tidy(text), None, translator.strip(), condition.strip())
        for number, (line, text) in enumerate(
            zip(*read_aligned(source, translation), strict=True), 1
        )
    ]


def refuse_long_lines(path: Path, lines: Iterable[str], language: str) -> None:
    for number, line in enumerate(lines, 1):
        if is_too_long(line, language):
            raise CatdeskError(
                f"{path.name}, line {number} has more than {MAX_TOKENS:,} words and marks. "
                "Put one sentence or paragraph on each line."
            )


def count_pairs(pairs: Sequence[PostEdit], progress: Progress = unwatched) -> list[Counts]:
    counts = []
    for done, pair in enumerate(pairs):
        progress(done, len(pairs))
        counts.append(count(pair.alignment, pair.source_words))
    return counts


def tidy(text: str) -> str:
    """Without the differences that nobody sees: kinds of space, decomposed accents."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _seconds(path: Path, line: int, typed: str) -> float | None:
    if typed.upper() in ("", "NA"):
        return None
    try:
        # No segment takes a thousand seconds often enough to be written with a separator.
        seconds = float(typed.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise CatdeskError(
            f"{path.name}, line {line}: “{typed[:40]}” is not a number of seconds. "
            "Write one number on each line, such as 12.5, or NA."
        )
    return seconds
