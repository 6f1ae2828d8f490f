"""What the columns of a glossary table hold, judged by their headings and their cells."""

from collections import Counter
from dataclasses import dataclass, field, replace

from catdesk.errors import CatdeskError
from catdesk.formats.tables.header import header_key
from catdesk.formats.tables.sheet import Row, Sheet
from catdesk.memory.glossary.headings import ColumnHeading, read_heading, sides
from catdesk.memory.glossary.statuses import FieldRole, GlossaryField, answer, role_named
from catdesk.text.languages import LanguagePair, base_language, language_name

_HEADER_WITHIN = 20
_TERM_ROLES = (None, FieldRole.SOURCE, FieldRole.TARGET, FieldRole.TERM, FieldRole.SYNONYM)
_Headings = dict[int, ColumnHeading]


@dataclass(slots=True)
class GlossaryLayout:
    """Which column of a sheet holds what."""

    rows: list[Row]
    sources: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    fields: dict[int, GlossaryField] = field(default_factory=dict)
    owners: dict[int, list[int]] = field(default_factory=dict)
    """The columns of terms that a field speaks of, where that is not the whole row."""
    remarks: list[str] = field(default_factory=list)
    is_own: bool = False
    """It is headed as catdesk exports it, so a cell is one term, whatever is in it."""


def headed_layout(sheet: Sheet, languages: LanguagePair) -> GlossaryLayout | None:
    """The layout that the sheet's header gives; None if it has no header."""
    for index, row in enumerate(sheet.rows[:_HEADER_WITHIN]):
        headings, header = _headings(row), [row]
        for below in sheet.rows[index + 1 : index + 2]:
            if merged := _merged_headings(row, below):
                headings, header = merged, [row, below]
        repeats = [each.cells for each in header]
        rows = [each for each in sheet.rows[index + len(header) :] if each.cells not in repeats]
        layout = _layout(headings, rows, languages)
        keeps = any(each.role is FieldRole.KEEP for each in headings.values())
        if layout.sources and (layout.targets or keeps):
            layout.is_own = row.cells[2:] == ("kind", "note")
            return layout
        if keeps and _is_list(sheet):
            return GlossaryLayout(rows, targets=list(headings))
    if role_named(sheet.title) is FieldRole.KEEP and _is_list(sheet):
        return GlossaryLayout(sheet.rows, targets=_filled(sheet.rows[0]))
    return None


def bare_layout(sheet: Sheet, languages: LanguagePair) -> GlossaryLayout | None:
    """For a sheet with no header: source, target, then notes. None if it has one column."""
    # OmegaT's comments.
    entries = [row for row in sheet.rows if not row.cell(0).startswith("# ")]
    rows = [row for row in entries if len(_filled(row)) > 1]
    if not rows:
        return None
    headings = list(_headings(rows[0]).values())
    named = {base_language(each.language) for each in headings if each.language and each.understood}
    if len(named) > 1 or (named and any(each.role for each in headings[:2])):
        raise CatdeskError(
            f"{sheet.place(rows[0])}: the columns are "
            f"{', '.join(each.text for each in headings[:12])}, but terms are "
            f"needed for {languages}. Name their columns {language_name(languages.source)} "
            f"and {language_name(languages.target)}."
        )
    used = sorted({column for row in rows for column in _filled(row)})
    if len(used) > 2 and _is_numbering(rows[1:] or rows, used[0]):
        del used[0]
    fields = {at: GlossaryField.of("", None, (row.cell(at) for row in rows)) for at in used[2:]}
    fields = {at: replace(each, role=each.role or FieldRole.NOTE) for at, each in fields.items()}
    below_title = [row for row in entries if row.line >= rows[0].line]
    return GlossaryLayout(below_title, used[:1], used[1:2], fields)


def _headings(row: Row) -> _Headings:
    return {column: read_heading(row.cell(column)[:100]) for column in _filled(row)}


def _merged_headings(top: Row, below: Row) -> _Headings | None:
    """For a header of two rows, in which a cell of the first may span several of the second."""
    upper, lower = _headings(top), _headings(below)
    groups = [at for at, each in upper.items() if each.language or each.role in _TERM_ROLES[1:3]]
    if len(groups) < 2:
        return None
    merged, above = dict(upper), ""
    for column in range(len(below.cells)):
        above = top.cell(column) or above
        if column in lower:
            both, own = read_heading(f"{above} {lower[column].text}"[:100]), lower[column]
            if not both.language and own.role is FieldRole.TERM:
                both = replace(read_heading(above), text=both.text)
            elif not both.language:
                both = own
            merged[column] = replace(both, text=own.text)
    # A first entry such as "term, Begriff" is no header, so it takes more than knowing the words.
    under = {at: lower[at] for at in groups if at in lower}
    known = all(
        each.role or each.language or merged[at].language != upper[at].language
        for at, each in under.items()
    )
    gaps = [at for at in lower if at not in upper]
    spans = any(
        at < groups[-1] or (merged[at].language and merged[at].understood and not lower[at].role)
        for at in gaps
    )
    repeats = len({upper[at].text for at in groups}) < len(groups)
    alike = len(under) > 1 and {(each.text, each.role) for each in under.values()} == {
        (lower[min(under)].text, FieldRole.TERM)
    }
    named = all(each.language and not upper[at].language for at, each in under.items())
    return merged if under and known and (spans or repeats or alike or named) else None


def _layout(headings: _Headings, rows: list[Row], languages: LanguagePair) -> GlossaryLayout:
    def having(*roles: FieldRole) -> list[int]:
        return [at for at, each in headings.items() if each.role in roles and not each.language]

    # "ID" and "No" are Indonesian and Norwegian too.
    named = {
        at: each.language
        for at, each in headings.items()
        if each.language and each.role in _TERM_ROLES and not _is_numbering(rows, at)
    }
    clear = {base_language(code) for at, code in named.items() if headings[at].understood}
    named = {
        at: code
        for at, code in named.items()
        if headings[at].understood or base_language(code) not in clear
    }
    sources, targets = (
        [list(named)[n] for n in side] for side in sides([*named.values()], languages)
    )
    remarks = [_choice(named, side[0]) for side in (sources, targets) if side]
    terms = having(FieldRole.TERM)
    sources = sources or having(FieldRole.SOURCE)[:1] or terms[:1]
    targets = targets or having(FieldRole.TARGET)[:1]
    if not targets:
        # As in "Term, Approved, Forbidden", where it holds translations and not yes or no.
        chosen = having(FieldRole.APPROVED, FieldRole.PREFERRED) + terms[1:] * (
            sources == terms[:1]
        )
        targets = [at for at in chosen if all(answer(row.cell(at)) is None for row in rows)][:1]
    layout = GlossaryLayout(rows, sources, targets, remarks=list(filter(None, remarks)))
    if sources:
        _add_fields(layout, headings, sorted({*named, *sources, *targets}))
    return layout


def _add_fields(layout: GlossaryLayout, headings: _Headings, term_columns: list[int]) -> None:
    repeats = Counter(header_key(each.text) for each in headings.values())
    for at, heading in headings.items():
        if at in term_columns:
            continue
        layout.fields[at] = GlossaryField.of(
            heading.text, heading.role, (row.cell(at) for row in layout.rows)
        )
        before = [column for column in term_columns if column < at][-1:]
        own = [column for column in term_columns if _agree(headings[column], heading)]
        if repeats[header_key(heading.text)] > 1 and before and (own == [] or before[0] in own):
            # memoQ and Phrase repeat a term's fields after each column of terms.
            layout.owners[at] = before
        elif heading.language:
            layout.owners[at] = own


def _agree(terms: ColumnHeading, other: ColumnHeading) -> bool:
    """Whether a field's language is that of the terms, or their language without its region."""
    return bool(terms.language) and other.language in (
        terms.language,
        base_language(terms.language or ""),
    )


def _choice(named: dict[int, str], taken: int) -> str:
    """Says which regional column was taken, if there was a choice."""
    language = base_language(named[taken])
    others = [code for code in named.values() if base_language(code) == language]
    return regional_remark(named[taken], others)


def regional_remark(taken: str, offered: list[str]) -> str:
    left = ", ".join(dict.fromkeys(code for code in offered if code != taken))
    return left and f"Took the terms in {taken}, {language_name(taken)}, and not those in {left}."


def _is_numbering(rows: list[Row], column: int) -> bool:
    return bool(rows) and all(row.cell(column).rstrip(".").isdigit() for row in rows)


def _filled(row: Row) -> list[int]:
    return [column for column in range(len(row.cells)) if row.cell(column)]


def _is_list(sheet: Sheet) -> bool:
    return all(len(_filled(row)) == 1 for row in sheet.rows)
