"""Glossary files: TBX, CSV, TSV and XLSX in; TBX, CSV and XLSX out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from catdesk.errors import CatdeskError, about
from catdesk.files import MEGABYTE, read_file, write_file
from catdesk.formats.tables.header import header_key
from catdesk.formats.tables.reading import read_sheets
from catdesk.formats.tables.sheet import Row
from catdesk.formats.tables.writing import Table, write_table
from catdesk.formats.tbx import Concept, Designation, Usage, read_tbx, write_tbx
from catdesk.formats.tmx.languages import closest_variants
from catdesk.memory.glossary.columns import (
    GlossaryLayout,
    bare_layout,
    headed_layout,
)
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.terms import Term, TermError, TermKind
from catdesk.progress import Progress, reported, unwatched
from catdesk.text.languages import LanguagePair

TBX_SUFFIXES = (".tbx", ".xml", ".tbxm")
MAX_TBX_BYTES = 200 * MEGABYTE
MAX_SYNONYMS = 50

_KEEP_NOTE = "Do not translate"  # TBX has no field for it
_YES = {"x", "y", "yes", "true", "1", "ja", "oui", "si", "sí", "wahr", "vrai", "✓", "✔"}
_NO = {"", "n", "no", "false", "0", "nein", "non", "falsch", "faux", "-"}
_FORBIDDING = re.compile(
    "forbid|deprecated|donotuse|dontuse|reject|notrecommended|notapproved|obsolete|superseded"
    "|banned|prohibited|avoid|verboten|interdit|prohibido"
)
_KEEPING = re.compile("donottranslate|donttranslate|dnt$|untranslatable|nichtübers|nepastraduire")
_BETWEEN_SYNONYMS = re.compile(r"\||; ")


@dataclass(frozen=True, slots=True)
class TermFile:
    """The terms that a glossary file gave."""

    terms: list[Term]
    skipped: list[str]
    """Where each entry that gave no term is, and why."""


def load_glossary(path: Path, languages: LanguagePair) -> Glossary:
    return Glossary(read_terms(path, languages).terms, languages)


def read_terms(path: Path, languages: LanguagePair, progress: Progress = unwatched) -> TermFile:
    read = _from_tbx if path.suffix.lower() in TBX_SUFFIXES else _from_table
    found = read(path, languages, progress)
    if not found.terms:
        why = found.skipped[0] if found.skipped else "It has no entries."
        raise CatdeskError(f"{path.name} has no terms for {languages}. {why}")
    return TermFile(list({term.pair: term for term in found.terms}.values()), found.skipped)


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
    if all(layout is None or layout.target is None for layout in layouts):
        layouts = [
            layout or bare_layout(sheet, languages)
            for sheet, layout in zip(sheets, layouts, strict=True)
        ]
    found = TermFile([], [])
    for sheet, layout in zip(sheets, layouts, strict=True):
        if layout is None:
            found.skipped.append(
                f"{sheet.place(sheet.rows[0])}: There are no columns of terms and translations."
            )
            continue
        for row in reported(layout.rows, len(layout.rows), progress):
            try:
                found.terms.extend(_row_terms(row, layout))
            except TermError as error:
                found.skipped.append(f"{sheet.place(row)}: {error}")
    return found


def _row_terms(row: Row, layout: GlossaryLayout) -> list[Term]:
    if layout.source is None:
        return [Term.typed(row.cell(layout.keep), "", TermKind.DO_NOT_TRANSLATE)]
    status, avoided = header_key(row.cell(layout.kind)), row.cell(layout.forbidden)
    note = " – ".join(filter(None, map(row.cell, layout.notes)))
    kind = TermKind.APPROVED
    if row.cell(layout.keep).lower() not in _NO or _KEEPING.match(status):
        kind = TermKind.DO_NOT_TRANSLATE
    elif avoided.lower() in _YES or _FORBIDDING.match(status):
        kind = TermKind.FORBIDDEN
    elif header_key(row.cell(layout.target)) in ("dnt", "donottranslate") and not status:
        kind = TermKind.DO_NOT_TRANSLATE

    def synonyms(cell: str) -> list[str]:
        # A row that states its kind, as exported rows do, is one term.
        parts = [cell] if status else _BETWEEN_SYNONYMS.split(cell, MAX_SYNONYMS)
        return [part for part in parts if part.strip()] or [""]

    targets = [(target, kind) for target in synonyms(row.cell(layout.target))]
    if avoided.lower() not in _YES | _NO:
        targets = [pair for pair in targets if pair[0] or kind is TermKind.DO_NOT_TRANSLATE]
        targets += ((target, TermKind.FORBIDDEN) for target in synonyms(avoided))
    return [
        Term.typed(source, target, kind, note)
        for source in synonyms(row.cell(layout.source))
        for target, kind in targets
    ]


def _from_tbx(path: Path, languages: LanguagePair, progress: Progress) -> TermFile:
    data = read_file(path, MAX_TBX_BYTES)
    with about(path.name):
        concepts = read_tbx(data)
    found = TermFile([], [])
    for done, concept in enumerate(reported(concepts, len(concepts), progress)):
        try:
            found.terms.extend(_concept_terms(concept, languages))
        except TermError as error:
            codes = ", ".join(dict.fromkeys(each.language for each in concept.designations))
            found.skipped.append(f"{path.name}, entry {done + 1} ({codes or 'empty'}): {error}")
    return found


def _concept_terms(concept: Concept, languages: LanguagePair) -> list[Term]:
    named, absent = concept.designations, [Designation("", "")]
    sides = closest_variants(tuple(each.language for each in named), languages)
    sources, targets = ([named[index] for index in side] for side in sides)
    terms = []
    for source in sources[:MAX_SYNONYMS] or absent:
        for target in sorted(targets, key=lambda each: each.usage)[:MAX_SYNONYMS] or absent:
            notes = dict.fromkeys((*target.notes, *source.notes, *concept.notes))
            kind = TermKind.FORBIDDEN if target.usage is Usage.DEPRECATED else TermKind.APPROVED
            if _KEEP_NOTE in notes and target.text in ("", source.text):
                kind = TermKind.DO_NOT_TRANSLATE
                del notes[_KEEP_NOTE]
            terms.append(Term.typed(source.text, target.text, kind, " – ".join(notes)))
    return terms


def _concepts(terms: Iterable[Term], languages: LanguagePair) -> Iterator[Concept]:
    by_source: dict[str, list[Designation]] = {}
    for term in terms:
        targets = by_source.setdefault(term.source, [])
        usage = Usage.ADMITTED if targets else Usage.PREFERRED
        notes: tuple[str, ...] = (term.note,) if term.note else ()
        if term.kind is TermKind.FORBIDDEN:
            usage = Usage.DEPRECATED
        elif term.kind is TermKind.DO_NOT_TRANSLATE:
            notes = (_KEEP_NOTE, *notes)
        targets.append(Designation(languages.target, term.target, usage, notes))
    yield from (Concept((target,)) for target in by_source.pop("", ()))
    for source, targets in by_source.items():
        yield Concept((Designation(languages.source, source, Usage.PREFERRED), *targets))
