"""Bringing documents into a project."""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from catdesk.errors import CatdeskError, require_utf8
from catdesk.files import read_file, replacing
from catdesk.formats.declared import declared_language
from catdesk.formats.registry import read_document
from catdesk.formats.units import Contents, NoTextError, Status, ToolState, Unit
from catdesk.outputs.record import note_original
from catdesk.progress import Progress, reported, unwatched
from catdesk.project import rows
from catdesk.project.clock import Clock
from catdesk.project.events import Cause
from catdesk.project.phases import Phase, PhaseTime, add_phase_time
from catdesk.project.project import Project
from catdesk.project.provenance import Origin, Provenance
from catdesk.project.segments import Document, Paragraph, Segment
from catdesk.text.edits import Edit
from catdesk.text.languages import LanguagePair, base_language, language_name
from catdesk.text.segmentation import Span, segment_spans, trimmed
from catdesk.text.tagged import Text
from catdesk.text.tags import tag_faults


@dataclass(frozen=True, slots=True)
class Incoming:
    """A document that has been read and cut into segments, and is in no project yet."""

    name: str
    data: bytes
    path: Path | None
    units: list[tuple[Unit, list[Span]]]
    duration_ms: int
    omegat_targets: Mapping[tuple[str, Span], Text] = field(default_factory=dict)
    """The work so far, by a unit's address and a segment's span."""

    @property
    def segment_count(self) -> int:
        return sum(len(spans) for _, spans in self.units)

    def like(self, sources: set[Text]) -> Incoming:
        """With markup left in the strings, where the `sources` of an older version have it so."""
        marked = [(unit, unit.literal) for unit, _ in self.units if unit.literal]
        kept = {unit.address for unit, literal in marked if literal.source in sources}
        if kept and not any(unit.source in sources for unit, _ in marked):
            kept = {unit.address for unit, _ in marked}
        units = [
            (unit.literal, _spans(unit.literal, ""))
            if unit.literal and unit.address in kept
            else (unit, spans)
            for unit, spans in self.units
        ]
        return replace(self, units=units)

    @staticmethod
    def from_file(path: Path, languages: LanguagePair, progress: Progress = unwatched) -> Incoming:
        incoming = Incoming.from_bytes(path.name, read_file(path), languages, progress)
        return replace(incoming, path=path.resolve())

    @staticmethod
    @rows.uncollected()
    def from_bytes(
        name: str,
        data: bytes,
        languages: LanguagePair,
        progress: Progress = unwatched,
        *,
        any_target: bool = False,
    ) -> Incoming:
        """With `any_target` its translations may be in another language, and must be dropped."""
        require_utf8(name)
        started = time.perf_counter()
        contents = read_document(name, data, languages.target, languages.source)
        if not any_target:
            _require_languages(name, contents, languages)
        units = []
        for unit in reported(contents.units, progress):
            if spans := _spans(unit, languages.source):
                units.append((unit, spans))
        if not units:
            raise NoTextError(f"{name}: There is no text to translate in it.")
        return Incoming(name, data, None, units, round((time.perf_counter() - started) * 1000))


def create_project(
    path: Path, documents: Sequence[Incoming], languages: LanguagePair, clock: Clock | None = None
) -> None:
    """Write a new project file, whole or not at all."""
    with replacing(path) as draft, Project.create(draft, languages, clock) as project:
        add_documents(project, documents)


@rows.uncollected()
def add_documents(
    project: Project,
    documents: Sequence[Incoming],
    adapt: Callable[[str, Segment], Segment] = lambda _, segment: segment,
) -> list[Document]:
    """`adapt` may change each new segment, and is told its document's name."""
    names = {document.name.casefold() for document in project.documents.values()}
    for incoming in documents:
        if incoming.name.casefold() in names:
            raise CatdeskError(
                f"The project already has a document named {incoming.name}. "
                "Rename the file or, if it is a revised source, update the project with it."
            )
        names.add(incoming.name.casefold())
    added, segments = [], []
    with project.together():
        for incoming in documents:
            document = Document(
                project.new_id("documents"), incoming.name, project.new_id("originals")
            )
            project.writer.put(rows.PUT_DOCUMENT, (document.id, document.name, 0, False))
            paragraphs = store_original(project, document, incoming)
            for paragraph, (unit, spans) in zip(paragraphs, incoming.units, strict=True):
                for span in spans:
                    segment = as_segment(project.new_id("segments"), paragraph, unit, span)
                    if saved := incoming.omegat_targets.get((unit.address, span)):
                        segment = _from_omegat(segment, saved)
                    segments.append(adapt(document.name, segment))
            started = project.clock.now_ms() - incoming.duration_ms
            spent = PhaseTime(Phase.TEXT_ENTRY, document.id, None, started, incoming.duration_ms)
            add_phase_time(project, spent)
            added.append(document)
        log_first_targets(project, segments, Cause.IMPORTED)
        project.rearrange((), segments, [*project.documents.values(), *added])
    return added


def document_named(project: Project, name: str) -> Document:
    """By its path in the job or, if no other has it, by its file name."""
    wanted, documents = name.replace("\\", "/").casefold(), project.documents.values()
    found = [d for d in documents if d.name.replace("\\", "/").casefold() == wanted] or [
        d for d in documents if d.name.casefold().endswith(f"/{wanted}")
    ]
    if len(found) == 1:
        return found[0]
    names = ", ".join(document.name for document in found or documents)
    count = "several documents" if found else "no document"
    raise CatdeskError(f"{project.path.name} has {count} named {name}. It has: {names}.")


def remove_document(project: Project, document: int) -> None:
    """Take a document out of the work. Its targets can still be recovered."""
    gone = [segment for segment in project.segments if segment.document == document]
    project.rearrange(gone, (), [d for d in project.documents.values() if d.id != document])


def store_original(
    project: Project,
    document: Document,
    incoming: Incoming,
    replaces: int | None = None,
    layout: str | None = None,
) -> list[Paragraph]:
    """Store a document's bytes and units."""
    if incoming.path:
        note_original(incoming.path, incoming.data)
    path = incoming.path and json.dumps(_ways_to(incoming.path, project.path.parent))
    original = (document.original, document.id, incoming.name, path, replaces, layout)
    project.writer.put(rows.PUT_ORIGINAL, (*original, incoming.data))
    units = (unit for unit, _ in incoming.units)
    paragraphs = [as_paragraph(project.new_id("units"), document, unit) for unit in units]
    project.writer.put(rows.PUT_PARAGRAPH, *map(rows.paragraph_row, paragraphs))
    return paragraphs


def as_paragraph(number: int, document: Document, unit: Unit) -> Paragraph:
    return Paragraph(
        number,
        document.id,
        document.original,
        unit.address,
        unit.source,
        json.dumps(dict(unit.tag_names)) if unit.tag_names else None,
        unit.target,
        unit.status,
        unit.context,
        unit.kind,
        unit.duration_ms,
        unit.draft,
        unit.note,
    )


def as_segment(number: int, paragraph: Paragraph, unit: Unit, span: Span) -> Segment:
    segment = Segment.cut(number, paragraph, span)
    target = segment.file_target
    if not (target or unit.locked or unit.note or unit.tool):
        return segment
    origin = Origin.IMPORTED if target else None
    status = Status.CONFIRMED if unit.status is Status.CONFIRMED else Status.DRAFT
    return replace(
        segment,
        target=target,
        status=status if target else Status.UNTRANSLATED,
        provenance=Provenance(origin, target, unit.percent if target else None, unit.tool),
        locked=unit.locked,
        note=unit.note,
    )


def log_first_targets(project: Project, segments: Sequence[Segment], cause: Cause) -> None:
    """Log the targets that new segments start with, so that replaying the log finds them."""
    for segment in segments:
        if segment.target:
            project.log.record_edit(segment.id, Edit(0, Text(), segment.target), cause)


def _from_omegat(segment: Segment, target: Text) -> Segment:
    """OmegaT has no drafts. A target that lacks some of our tags still needs work."""
    status = Status.DRAFT if tag_faults(segment.source, target) else Status.CONFIRMED
    provenance = Provenance(Origin.IMPORTED, target, tool=ToolState("OmegaT", "translated"))
    return replace(segment, target=target, status=status, provenance=provenance)


def _spans(unit: Unit, language: str) -> list[Span]:
    if not unit.whole:
        return segment_spans(unit.source, language)
    source, target = unit.source.coded, unit.target.coded
    start, end = trimmed(unit.source, (0, len(source)))
    same_edges = target.startswith(source[:start]) and target[start:].endswith(source[end:])
    if start == end or (target and not same_edges):
        start, end = 0, len(source)
    return [(start, end)] if source else []


def _require_languages(name: str, contents: Contents, languages: LanguagePair) -> None:
    """Another language's targets must not pass for this project's."""
    stated = declared_language(contents.target_language or "")
    translated = any(unit.target and unit.target != unit.source for unit in contents.units)
    if stated and translated and base_language(stated) != base_language(languages.target):
        raise CatdeskError(
            f"{name} holds translations into {language_name(stated)}, but the project's target "
            f"language is {language_name(languages.target)}. Make a project for that language."
        )


def _ways_to(path: Path, folder: Path) -> list[str]:
    """The original's place, also as seen from the project, in case both are moved."""
    ways = [str(path)]
    with suppress(ValueError):  # on another Windows drive
        ways.append(os.path.relpath(path, folder))
    return ways
