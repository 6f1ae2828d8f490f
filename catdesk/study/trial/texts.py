"""A trial's texts. They are cut into segments once, so that everyone meets the same ones.

Only the source is kept. A document's own bytes may hold names, paths and translations.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.units import Unit, UnitKind
from catdesk.outputs.record import note_original
from catdesk.progress import Progress, reported, unwatched
from catdesk.project.documents import Incoming
from catdesk.project.phases import Phase
from catdesk.stored import from_plain, stored, to_json
from catdesk.study.data import Role
from catdesk.study.judging.corpus import write_source_lines
from catdesk.study.trial.design import TrialText
from catdesk.study.trial.file import Trial
from catdesk.study.trial.preparation import OutsideWork, evaluator_time
from catdesk.text.segmentation import SegmentSpan, Span
from catdesk.text.tagged import Text
from catdesk.text.words import count_words


@stored("source spans tag_names context duration_ms kind")
@dataclass(frozen=True, slots=True)
class SourceParagraph:
    """A paragraph of a trial's text, with how it is cut into segments."""

    source: str
    """As Text.coded."""
    spans: tuple[Span, ...]
    tag_names: tuple[tuple[int, str], ...] = ()
    context: str = ""
    duration_ms: int | None = None
    kind: UnitKind = UnitKind.TEXT

    @property
    def sources(self) -> list[Text]:
        return [SegmentSpan.cut(Text(self.source), span).source for span in self.spans]


Paragraphs = tuple[SourceParagraph, ...]


def add_texts(
    trial: Trial,
    paths: Sequence[Path],
    text_type: str = "",
    role: Role = Role.MEASURED,
    whole_paragraphs: bool = False,
    progress: Progress = unwatched,
) -> None:
    """All or none. With `whole_paragraphs`, lines and paragraphs are not cut into sentences."""
    trial.require_unfrozen()
    known = {_wording(own): name for name, own in read_texts(trial).items()}
    new = []
    for path in reported(paths, progress):
        incoming = Incoming.from_file(path, trial.design.languages)
        paragraphs = _paragraphs(incoming, whole_paragraphs)
        if (wording := _wording(paragraphs)) in known:
            raise CatdeskError(
                f"{path.name} is the same text as “{known[wording]}”, and nobody may meet a text "
                "twice. Add another one."
            )
        known[wording] = path.stem
        new.append((path, paragraphs, incoming))
    with trial.designing() as db:
        for path, paragraphs, incoming in new:
            sources = sources_of(paragraphs)
            words = sum(count_words(source.plain) for source in sources)
            if not words:
                raise CatdeskError(f"{path.name} has no words to translate, or all are locked.")
            number = db.table("texts").insert({"paragraphs": to_json(paragraphs)}).last_rowid
            assert number
            name = Text.of(path.stem).plain  # A file's name need not be valid Unicode.
            text = TrialText(number, name, words, len(sources), text_type.strip(), role)
            trial.design = replace(trial.design, texts=(*trial.design.texts, text))
            spent = evaluator_time(Phase.TEXT_ENTRY, incoming.duration_ms)
            note_original(path, incoming.data)
            db.add("preparation", [OutsideWork(number, spent)])


def remove_text(trial: Trial, text: TrialText) -> None:
    with trial.designing() as db:
        db.delete("texts", id=text.id)
        kept = tuple(each for each in trial.design.texts if each.id != text.id)
        trial.design = replace(trial.design, texts=kept)


def read_texts(trial: Trial) -> dict[str, Paragraphs]:
    """By the text's name."""
    with trial.reading() as db:
        found = {row["id"]: row["paragraphs"] for row in db.rows("texts")}
    return {text.name: from_plain(found[text.id], Paragraphs) for text in trial.design.texts}


def sources_of(paragraphs: Paragraphs) -> list[Text]:
    return [source for paragraph in paragraphs for source in paragraph.sources]


def as_document(name: str, paragraphs: Paragraphs) -> Incoming:
    units = []
    for number, each in enumerate(paragraphs):
        unit = Unit(str(number), Text(each.source), dict(each.tag_names))
        unit = replace(unit, context=each.context, duration_ms=each.duration_ms, kind=each.kind)
        units.append((unit, list(each.spans)))
    return Incoming(name, b"", None, units, 0)


def write_sources(trial: Trial, path: Path) -> int:
    """Every text's segments, one on each line, for another system to translate."""
    sources = [source for own in read_texts(trial).values() for source in sources_of(own)]
    if not sources:
        raise CatdeskError(f"{trial.path.name} has no texts yet. Add them first.")
    write_source_lines(path, (source.plain for source in sources))
    return len(sources)


def _paragraphs(incoming: Incoming, whole: bool) -> Paragraphs:
    return tuple(
        SourceParagraph(
            unit.source.coded,
            ((spans[0][0], spans[-1][1]),) if whole else tuple(spans),
            tuple(unit.tag_names.items()),
            unit.context,
            unit.duration_ms,
            unit.kind,
        )
        for unit, spans in incoming.units
        if not unit.locked
    )


def _wording(paragraphs: Paragraphs) -> str:
    return "".join(word for each in paragraphs for word in Text(each.source).plain.split())
