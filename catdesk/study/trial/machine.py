"""The machine translation to post-edit, from another system's files or from catdesk's model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import read_file
from catdesk.formats.lines import read_lines
from catdesk.formats.registry import FORMATS, read_document
from catdesk.formats.tmx.reader import TmxReader
from catdesk.project.phases import PhaseTime
from catdesk.stored import from_plain, stored
from catdesk.study.data import grouped
from catdesk.study.judging.line_order import require_order
from catdesk.study.trial.conditions import Condition
from catdesk.study.trial.design import Design, TrialText
from catdesk.study.trial.file import Trial
from catdesk.study.trial.texts import Paragraphs, read_texts, sources_of
from catdesk.text.languages import LanguagePair
from catdesk.text.segmentation import SegmentSpan, segment_spans
from catdesk.text.tagged import Text
from catdesk.text.tags import repaired


@stored("targets", spent="spell")
@dataclass(frozen=True, slots=True)
class Output:
    """A system's translation of one text."""

    targets: list[Text]
    spent: PhaseTime | None = None
    """How long it took, if catdesk made it."""


def import_output(
    trial: Trial,
    condition_name: str,
    path: Path,
    system: str = "",
    text_name: str | None = None,
    *,
    trust_order: bool = False,
) -> list[TrialText]:
    """Have a condition post-edit another system's output. Returns the texts that it covers.

    A line-aligned file is for the text named, or else for all in their order. XLIFF and TMX are
    matched by their source, and serve each text that they cover whole.
    """
    condition = trial.design.condition(condition_name)
    if not condition.post_edits:
        raise CatdeskError(f"“{condition.name}” is not a post-editing condition.")
    texts = read_texts(trial)
    if text_name:
        name = trial.design.text(text_name).name
        texts = {name: texts[name]}
    if not texts:
        raise CatdeskError(f"{trial.path.name} has no texts yet. Add them first.")
    bilingual = path.suffix.lower() in (".tmx", *FORMATS["xliff"])
    found = (_matched if bilingual else _aligned)(path, texts, trial.design.languages)
    if not (bilingual or trust_order):
        _require_order(path, texts, trial.design.languages)
    system = system.strip() or proposed_system(trial.design, condition, path)
    covered = [trial.design.text(name) for name in found]
    with trial.designing() as db:
        for text in covered:
            pairs = zip(sources_of(texts[text.name]), found[text.name], strict=True)
            targets = [repaired(source, target) if target else target for source, target in pairs]
            db.add("machine", [Output(targets)], system=system, text=text.id)
        condition = trial.design.condition(condition_name)
        trial.design = trial.design.with_condition(condition, replace(condition, system=system))
    return covered


def proposed_system(design: Design, condition: Condition, path: Path) -> str:
    """A name under which the import leaves every other condition's output as it is."""
    taken = {"", *(each.system for each in design.conditions if each.name != condition.name)}
    numbered = (f"{path.stem} {number}" for number in count(2))
    return next(n for n in chain((condition.system, path.stem), numbered) if n not in taken)


def read_outputs(trial: Trial) -> dict[tuple[str | None, int], Output]:
    """By system and text id."""
    with trial.reading() as db:
        return {(row["system"], row["text"]): from_plain(row, Output) for row in db.rows("machine")}


def _require_order(path: Path, texts: dict[str, Paragraphs], languages: LanguagePair) -> None:
    """By the file's own lines, which are segments or paragraphs."""
    lines = read_lines(path, languages.target)
    sources = [each.plain for own in texts.values() for each in sources_of(own)]
    if len(lines) != len(sources):
        sources = [Text(each.source).plain for own in texts.values() for each in own]
    require_order(path, sources, lines)


def _aligned(
    path: Path, texts: dict[str, Paragraphs], languages: LanguagePair
) -> dict[str, list[Text]]:
    lines = [Text.of(line) for line in read_lines(path, languages.target)]
    paragraphs = [paragraph for own in texts.values() for paragraph in own]
    segments = sum(len(paragraph.spans) for paragraph in paragraphs)
    if len(lines) not in (segments, len(paragraphs)):
        which = f"“{next(iter(texts))}” has" if len(texts) == 1 else "the texts together have"
        raise CatdeskError(
            f"{path.name} has {len(lines):,} lines, but {which} {segments:,} segments. Save the "
            "trial's sources as lines, and have the system translate that file."
        )
    targets = lines
    if len(lines) != segments:
        targets = []
        for number, (paragraph, line) in enumerate(zip(paragraphs, lines, strict=True), 1):
            wanted = len(paragraph.spans)
            parts = [line] if wanted == 1 else _sentences(line, languages.target)
            if len(parts) != wanted:
                raise CatdeskError(
                    f"{path.name}, line {number}: its source has {wanted} sentences, and it has "
                    f"{len(parts)}. Add the text again with each paragraph as one segment, or "
                    "have the system translate the trial's sources, saved as lines."
                )
            targets += parts
    rest = iter(targets)
    return {name: list(islice(rest, len(sources_of(own)))) for name, own in texts.items()}


def _matched(
    path: Path, texts: dict[str, Paragraphs], languages: LanguagePair
) -> dict[str, list[Text]]:
    pairs = _with_sentences(_pairs(path, languages), languages)
    known = grouped(pairs, lambda pair: _key(pair[0]))
    found, gaps = {}, []
    for name, paragraphs in texts.items():
        sources = sources_of(paragraphs)
        if missing := [each for each in sources if _key(each) and _key(each) not in known]:
            gaps.append((len(missing) / len(sources), name, missing))
        else:
            found[name] = [_taken(known, source) for source in sources]
    if not found:
        _, name, missing = min(gaps, key=lambda gap: gap[0])
        raise CatdeskError(
            f"{path.name} does not cover any text whole. For “{name}” it lacks {len(missing):,} of "
            f"the segments, such as “{missing[0].plain[:80]}”. Have the system translate the "
            "trial's sources, saved as lines."
        )
    return found


def _taken(known: dict[str, list[tuple[Text, Text]]], source: Text) -> Text:
    """A source that recurs gets its translations in turn."""
    if not _key(source):
        return source
    pairs = known[_key(source)]
    their_source, target = pairs.pop(0) if len(pairs) > 1 else pairs[0]
    if [tag.kind for tag in their_source.tags] != [tag.kind for tag in source.tags]:
        return Text.of(target.plain)
    tags = zip(their_source.tags, source.tags, strict=True)
    return target.renumbered({theirs.number: ours.number for theirs, ours in tags})


def _pairs(path: Path, languages: LanguagePair) -> list[tuple[Text, Text]]:
    if path.suffix.lower() == ".tmx":
        return [(unit.source, unit.target) for unit in TmxReader(path, languages)]
    units = read_document(path.name, read_file(path), languages.target).units
    return [(unit.source, unit.target) for unit in units if unit.target]


def _with_sentences(
    pairs: Sequence[tuple[Text, Text]], languages: LanguagePair
) -> Iterator[tuple[Text, Text]]:
    """Each pair and, where a paragraph's two sides have as many sentences, those too."""
    for source, target in pairs:
        yield source, target
        sources = _sentences(source, languages.source)
        if len(sources) > 1 and len(targets := _sentences(target, languages.target)) == len(
            sources
        ):
            for each, its in zip(sources, targets, strict=True):
                # Cutting numbers each side's tags afresh, so they may no longer correspond.
                yield each, its if its.tags == each.tags else Text.of(its.plain)


def _sentences(text: Text, language: str) -> list[Text]:
    return [SegmentSpan.cut(text, span).source for span in segment_spans(text, language)]


def _key(source: Text) -> str:
    return " ".join(source.plain.split())
