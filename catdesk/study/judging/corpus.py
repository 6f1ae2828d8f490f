"""The translations that are judged, from a project, a trial or line-aligned files."""

import hashlib
import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import write_file
from catdesk.formats.lines import read_aligned
from catdesk.progress import Progress, reported, unwatched
from catdesk.stored import stored
from catdesk.study.data import Role, StudyKind, TaskStatus
from catdesk.study.judging.line_order import require_order
from catdesk.study.judging.operations.alignment import EditAlignment, align
from catdesk.study.judging.operations.counts import Counts, count
from catdesk.study.judging.operations.tokens import MAX_TOKENS, is_too_long
from catdesk.study.measures.results import Results
from catdesk.text.languages import LanguagePair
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

    @property
    def document(self) -> str:
        """The name of the text that it is from; empty where texts are not named."""
        return self.segment.rpartition(":")[0]

    @property
    def row(self) -> int:
        """Neighbours in a text have neighbouring rows."""
        return int(self.segment.rpartition(":")[2])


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

    @property
    def languages(self) -> LanguagePair:
        return LanguagePair(self.source_language, self.language)


def build_corpus(
    source_language: str,
    language: str,
    translations: Sequence[JudgedText],
    progress: Progress = unwatched,
) -> Bitext:
    pairs: list[PostEdit] = []
    seen: Counter[str] = Counter()
    too_long = 0
    for each in reported(translations, progress):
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
    languages: LanguagePair,
    source: Path | None = None,
    seconds: Path | None = None,
    translator: str = "",
    *,
    trust_order: bool = False,
) -> list[JudgedText]:
    language = languages.target
    lines = _lines_by_file(
        (machine, language), (post_edit, language), (source, languages.source), (seconds, "")
    )
    for path in (machine, post_edit):
        refuse_long_lines(path, lines[path], language)
    if not trust_order:
        if source:
            require_order(machine, lines[source], lines[machine])
        require_order(post_edit, lines[machine], lines[post_edit])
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
    source: Path | Mapping[str, str],
    translation: Path,
    languages: LanguagePair,
    condition: str,
    translator: str,
    texts: Path | None = None,
    *,
    trust_order: bool = False,
) -> list[JudgedText]:
    """`source` is a file, or the sources by segment. `texts` names the text of each line."""
    if not condition.strip():
        raise CatdeskError("Name the condition: how these translations were made.")
    lines = _lines_by_file(
        (source, languages.source), (translation, languages.target), (texts, languages.source)
    )
    if isinstance(source, Path):
        names = [f"{tidy(name)}:" for name in lines[texts]] if texts else [""] * len(lines[source])
        source = {f"{names[n]}{n + 1}": tidy(line) for n, line in enumerate(lines[source])}
    elif len(source) != len(lines[translation]):
        raise CatdeskError(
            f"{translation.name} has {len(lines[translation]):,} lines, but the source has "
            f"{len(source):,}. Give the source that it translates."
        )
    if not trust_order:
        require_order(translation, list(source.values()), lines[translation])
    return [
        JudgedText(segment, line, tidy(text), None, translator.strip(), condition.strip())
        for (segment, line), text in zip(source.items(), lines[translation], strict=True)
    ]


def _lines_by_file(*given: tuple[object, str]) -> dict[Path, list[str]]:
    """Each is a file with its language. What is no path is passed over."""
    files = {path: language for path, language in given if isinstance(path, Path)}
    return dict(zip(files, read_aligned(*files, languages=list(files.values())), strict=True))


def write_source_lines(path: Path, sources: Iterable[str]) -> None:
    # A segment of tags alone still needs a line that no system drops.
    write_file(path, "".join(f"{tidy(source) or '-'}\n" for source in sources).encode())


def refuse_long_lines(path: Path, lines: Iterable[str], language: str) -> None:
    for number, line in enumerate(lines, 1):
        if is_too_long(line, language):
            raise CatdeskError(
                f"{path.name}, line {number} has more than {MAX_TOKENS:,} words and marks. "
                "Put one sentence or paragraph on each line."
            )


def count_pairs(pairs: Sequence[PostEdit], progress: Progress = unwatched) -> list[Counts]:
    return [count(pair.alignment, pair.source_words) for pair in reported(pairs, progress)]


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
