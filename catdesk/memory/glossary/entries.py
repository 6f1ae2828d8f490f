"""The terms that the rows of a table, or the concepts of a termbase, give."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from catdesk.formats.tables.sheet import Row
from catdesk.formats.tbx import Concept, Fields
from catdesk.memory.glossary.columns import GlossaryLayout, regional_remark
from catdesk.memory.glossary.headings import language_named, read_heading, sides
from catdesk.memory.glossary.statuses import (
    FieldRole,
    GlossaryField,
    TermStatus,
    Usage,
    answer,
    role_named,
)
from catdesk.memory.glossary.terms import Term, TermError, TermKind
from catdesk.text.languages import LanguagePair, base_language

MAX_SYNONYMS = 50
KEEP_NOTE = "Do not translate"
"""TBX has no field for it."""

_KINDS = {Usage.DEPRECATED: TermKind.FORBIDDEN, Usage.UNTRANSLATED: TermKind.DO_NOT_TRANSLATE}
_BETWEEN_SYNONYMS = re.compile(r"\||; |；")
# What a formula that failed shows, in Excel's languages and in LibreOffice: #REF!, #N/A, Err:502.
_ERROR = re.compile(
    r"#[¡¿]?[^\W\da-z][^\Wa-z]*+(?:[/_. ][^\Wa-z]++)*+[!?]|#[^\W\da-z]/[^\W\da-z]"
    r"|#(?:NV|NB|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|GETTING_DATA)|#{4,}|Err:\d{3}"
)
Rated = tuple[Term, TermStatus]
_Values = list[tuple[GlossaryField, str]]


@dataclass(frozen=True, slots=True)
class _Cell:
    """The terms in one column of a row, with the fields that speak of them."""

    text: str
    values: _Values


class TableEntries:
    """Reads the rows of one sheet."""

    def __init__(self, layout: GlossaryLayout) -> None:
        self._layout = layout
        ids = [at for at, each in layout.fields.items() if each.role is FieldRole.CONCEPT]
        self._id = ids[0] if ids else None
        self._concepts: defaultdict[str, list[Row]] = defaultdict(list)
        for row in layout.rows if ids else ():
            if row.cell(self._id) and len(self._concepts[row.cell(self._id)]) < MAX_SYNONYMS:
                self._concepts[row.cell(self._id)].append(row)
        of_targets = (
            each.role
            for at, each in layout.fields.items()
            if set(layout.owners.get(at, layout.targets)) & set(layout.targets)
        )
        # A source term's own status says nothing of its translation, unless it is the only one.
        self._rated_by_source = not {FieldRole.STATUS, FieldRole.APPROVED} & set(of_targets)

    def terms(self, row: Row) -> Iterator[Rated]:
        layout = self._layout
        if not layout.sources:
            kept = Term.typed(row.cell(layout.targets[0]), "", TermKind.DO_NOT_TRANSLATE)
            yield kept, TermStatus()
            return
        sources, targets = (self._cells(row, side) for side in (layout.sources, layout.targets))
        for source, target in product(sources, targets):
            rating = (FieldRole.STATUS, FieldRole.APPROVED) if self._rated_by_source else ()
            own = [pair for pair in source.values if pair[0].role in (*rating, FieldRole.KEEP)]
            status = _status(target.values + own, target.text, layout.is_own)
            note = _note(source.values + target.values, (FieldRole.NOTE, FieldRole.CONTEXT))
            avoided = [
                value
                for field, value in target.values
                if field.role is FieldRole.FORBIDDEN and _is_term(value)
            ]
            if target.text or not avoided or status.usage is Usage.UNTRANSLATED:
                for pair in self._pairs(source.text, target.text):
                    yield _rated(*pair, status, note)
            for pair in (pair for value in avoided for pair in self._pairs(source.text, value)):
                yield _rated(*pair, TermStatus(Usage.DEPRECATED), note)

    def _cells(self, row: Row, columns: list[int]) -> list[_Cell]:
        """Phrase gives a synonym a row of its own, with the other language left empty."""
        for rows in ([row], self._concepts.get(row.cell(self._id), ())):
            if cells := [self._cell(each, at) for each in rows for at in columns if each.cell(at)]:
                return cells[:MAX_SYNONYMS]
        return [self._cell(row, columns[0] if columns else None)]

    def _cell(self, row: Row, column: int | None) -> _Cell:
        layout, text = self._layout, row.cell(column)
        if _ERROR.fullmatch(text) and not layout.is_own:
            raise TermError(f"A cell shows the spreadsheet error {text}.")
        fields = layout.fields.items()
        own = [
            (each, at)
            for at, each in fields
            if each.role and column in layout.owners.get(at, [column])
        ]
        return _Cell(text, [(each, row.cell(at)) for each, at in own])

    def _pairs(self, source: str, target: str) -> list[tuple[str, str]]:
        """A list on one side is of synonyms. Two lists may be "On | Off", so are not crossed."""
        if self._layout.is_own:
            return [(source, target)]
        sources, targets = (
            [part for part in _BETWEEN_SYNONYMS.split(cell, MAX_SYNONYMS) if part.strip()] or [""]
            for cell in (source, target)
        )
        if len(sources) == len(targets):
            return list(zip(sources, targets, strict=True))
        single = source if len(sources) == 1 else target if len(targets) == 1 else "/"
        return [(source, target)] if "/" in single else list(product(sources, targets))


class ConceptEntries:
    """Reads the concepts of one termbase."""

    def __init__(self, concepts: Sequence[Concept], languages: LanguagePair) -> None:
        self._languages = languages
        self.remarks: dict[str, None] = {}
        values = defaultdict(list)
        for concept in concepts:
            for level in (concept.fields, *(each.fields for each in concept.designations)):
                for name, value in level:
                    values[name].append(value)
        self._fields = {
            name: GlossaryField.of(name, role_named(name), held) for name, held in values.items()
        }

    def terms(self, concept: Concept) -> Iterator[Rated]:
        named = concept.designations
        codes = [_code(each.language) for each in named]
        chosen = sides(codes, self._languages)
        for taken in (codes[side[0]] for side in chosen if side):
            offered = [code for code in codes if base_language(code) == base_language(taken)]
            if remark := regional_remark(taken, offered):
                self.remarks[remark] = None
        sources, targets = (
            [_Cell(named[at].text, self._values(named[at].fields)) for at in side[:MAX_SYNONYMS]]
            or [_Cell("", [])]
            for side in chosen
        )
        shared = self._values(concept.fields)
        for source, target in product(sources, targets):
            values = target.values + source.values + shared
            stated = any(field.role is FieldRole.STATUS for field, _ in target.values)
            status = _status(target.values + shared, "", stated)
            marks = [pair for pair in values if pair[1] == KEEP_NOTE]
            if marks and target.text in ("", source.text):
                status = TermStatus(Usage.UNTRANSLATED)
                values = [pair for pair in values if pair not in marks]
            yield _rated(source.text, target.text, status, _note(values, (FieldRole.NOTE,)))

    def _values(self, fields: Fields) -> _Values:
        return [(self._fields[name], value) for name, value in fields]


def _code(label: str) -> str:
    return language_named(label) or read_heading(label[:100]).language or label


def _status(values: _Values, target: str, is_stated: bool) -> TermStatus:
    """Where the status `is_stated`, neither a note nor the target can be taken for one."""
    if not is_stated and target.lower() in ("dnt", "do not translate"):
        return TermStatus(Usage.UNTRANSLATED)
    told = (pair for pair in values if not (is_stated and pair[0].role is FieldRole.NOTE))
    return max((field.status(value) for field, value in told), default=TermStatus())


def _is_term(value: str) -> bool:
    """Whether a cell under "Forbidden" is a translation to avoid, and no verdict on the row's."""
    is_verdict = answer(value) is not None or role_named(value) is FieldRole.FORBIDDEN
    return bool(value) and not is_verdict and not _ERROR.fullmatch(value)


def _note(values: _Values, roles: tuple[FieldRole, ...]) -> str:
    notes = (value for field, value in values if field.role in roles and value)
    return " – ".join(note for note in dict.fromkeys(notes) if not _ERROR.fullmatch(note))


def _rated(source: str, target: str, status: TermStatus, note: str) -> Rated:
    return Term.typed(source, target, _KINDS.get(status.usage, TermKind.APPROVED), note), status
