"""Glossary files: TBX, MultiTerm XML, CSV, TSV and XLSX in; TBX, CSV and XLSX out."""

import io
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from catdesk.errors import CatdeskError, about
from catdesk.files import MEGABYTE, read_file, write_file
from catdesk.formats.multiterm import multiterm_concepts
from catdesk.formats.tables.reading import read_sheets
from catdesk.formats.tables.writing import Table, write_table
from catdesk.formats.tbx import Concept, Designation, tbx_concepts, write_tbx
from catdesk.formats.tmx.controls import ControlFilter
from catdesk.formats.xml import local, parse_xml
from catdesk.memory.glossary.columns import bare_layout, headed_layout
from catdesk.memory.glossary.entries import KEEP_NOTE, ConceptEntries, Rated, TableEntries
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.statuses import Usage
from catdesk.memory.glossary.terms import Term, TermError, TermKind
from catdesk.progress import Progress, reported, unwatched
from catdesk.text.languages import LanguagePair

TERMBASE_SUFFIXES = (".tbx", ".xml", ".tbxm", ".mtf")
MAX_TERMBASE_BYTES = 200 * MEGABYTE
_READERS = {"mtf": multiterm_concepts} | dict.fromkeys(("martif", "tbx", "TBX"), tbx_concepts)


@dataclass(frozen=True, slots=True)
class TermFile:
    """What a glossary file gave."""

    entries: list[tuple[str, Rated]] = field(default_factory=list)
    """Each term with its place in the file and its status."""
    faults: list[str] = field(default_factory=list)
    """Where each entry that gave no term is, and why."""
    remarks: list[str] = field(default_factory=list)
    """Choices that were made in reading it, for the user to check."""
    approved: Collection[str] = ()
    """Unsettled statuses that the user has approved."""

    @property
    def terms(self) -> list[Term]:
        """Each pair once, with a source's preferred translations before its others."""
        taken = [rated for _, rated in self.entries if not self._is_held(rated)]
        first = {term.source: at for at, (term, _) in reversed(list(enumerate(taken)))}
        taken.sort(key=lambda each: (first[each[0].source], each[1].usage is not Usage.PREFERRED))
        return list({term.pair: term for term, _ in taken}.values())

    @property
    def unsettled(self) -> Counter[str]:
        """How many terms are left out for each status that neither approves nor forbids."""
        return Counter(rated[1].words for _, rated in self.entries if self._is_held(rated))

    @property
    def skipped(self) -> list[str]:
        return self.faults + [
            f"{place}: “{rated[0].target}” has the status “{rated[1].words}”, "
            "which is not known to mean approved."
            for place, rated in self.entries
            if self._is_held(rated)
        ]

    def _is_held(self, rated: Rated) -> bool:
        status, approved = rated[1], map(str.casefold, self.approved)
        return status.usage is Usage.UNSETTLED and status.words.casefold() not in approved

    def add(self, place: str, terms: Iterator[Rated]) -> None:
        try:
            self.entries.extend([(place, rated) for rated in terms])
        except TermError as error:
            self.faults.append(f"{place}: {error}")


def load_glossary(path: Path, languages: LanguagePair) -> Glossary:
    return Glossary(read_terms(path, languages).terms, languages)


def read_terms(
    path: Path, languages: LanguagePair, progress: Progress = unwatched, *, asking: bool = False
) -> TermFile:
    """A file without terms is refused. Unsettled ones count for a caller that is `asking`."""
    if path.suffix.lower() == ".sdltb":
        raise CatdeskError(
            f"{path.name} is MultiTerm's own database. Ask for an export as MultiTerm XML or TBX."
        )
    read = _from_termbase if path.suffix.lower() in TERMBASE_SUFFIXES else _from_table
    found = read(path, languages, progress)
    if not (found.entries if asking else found.terms):
        why = found.skipped[0] if found.skipped else "It has no entries."
        raise CatdeskError(f"{path.name} has no terms for {languages}. {why}")
    return found


def write_terms(path: Path, terms: Sequence[Term], languages: LanguagePair) -> None:
    """The file's suffix chooses the format."""
    header = (languages.source, languages.target, "kind", "note")
    rows = ((term.source, term.target, term.kind.value, term.note) for term in terms)
    match path.suffix.lower():
        case ".tbx":
            write_file(path, write_tbx(_concepts(terms, languages), languages.source))
        case ".csv" | ".xlsx":
            write_table(path, Table("Glossary", header, rows))
        case _:
            raise CatdeskError(f"{path.name}: give the glossary a name in .tbx, .csv or .xlsx.")


def _from_table(path: Path, languages: LanguagePair, progress: Progress) -> TermFile:
    sheets = read_sheets(path, [languages.source, languages.target])
    layouts = [headed_layout(sheet, languages) for sheet in sheets]
    if not any(layout and layout.sources and layout.targets for layout in layouts):
        layouts = [
            layout or bare_layout(sheet, languages)
            for sheet, layout in zip(sheets, layouts, strict=True)
        ]
    found = TermFile()
    for sheet, layout in zip(sheets, layouts, strict=True):
        if layout is None:
            found.faults.append(
                f"{sheet.place(sheet.rows[0])}: There are no columns of terms and translations."
            )
            continue
        entries = TableEntries(layout)
        found.remarks.extend(each for each in layout.remarks if each not in found.remarks)
        for row in reported(layout.rows, progress):
            found.add(sheet.place(row), entries.terms(row))
    return found


def _from_termbase(path: Path, languages: LanguagePair, progress: Progress) -> TermFile:
    source = ControlFilter(io.BytesIO(read_file(path, MAX_TERMBASE_BYTES)))
    with about(path.name):
        data = b"".join(iter(partial(source.read, MEGABYTE), b""))
        root = parse_xml(data.lstrip(), source.encoding)
        if local(root.tag) not in _READERS:
            raise CatdeskError(
                "It is neither TBX nor MultiTerm XML. Export the terms as one of those, or as CSV."
            )
    concepts = _READERS[local(root.tag)](root)
    found, entries = TermFile(), ConceptEntries(concepts, languages)
    for number, concept in enumerate(reported(concepts, progress), 1):
        codes = ", ".join(dict.fromkeys(each.language for each in concept.designations))
        found.add(f"{path.name}, entry {number} ({codes or 'empty'})", entries.terms(concept))
    found.remarks.extend(entries.remarks)
    return found


def _concepts(terms: Iterable[Term], languages: LanguagePair) -> Iterator[Concept]:
    def named(language: str, text: str, usage: str, *notes: str) -> Designation:
        status = ("administrativeStatus", f"{usage}Term-admn-sts")
        return Designation(language, text, (status, *(("note", note) for note in notes if note)))

    by_source: dict[str, list[Designation]] = {}
    for term in terms:
        targets = by_source.setdefault(term.source, [])
        usage = "admitted" if targets else "preferred"
        usage = "deprecated" if term.kind is TermKind.FORBIDDEN else usage
        keep = KEEP_NOTE if term.kind is TermKind.DO_NOT_TRANSLATE else ""
        targets.append(named(languages.target, term.target, usage, keep, term.note))
    yield from (Concept((target,)) for target in by_source.pop("", ()))
    for source, targets in by_source.items():
        yield Concept((named(languages.source, source, "preferred"), *targets))
