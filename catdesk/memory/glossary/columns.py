"""What the columns of a glossary table hold, judged by their headings."""

import re
from dataclasses import dataclass, field
from functools import cache

import langcodes

from catdesk.errors import CatdeskError
from catdesk.formats.tables.header import header_key
from catdesk.formats.tables.sheet import Row, Sheet
from catdesk.formats.tmx.languages import closest_variants
from catdesk.text.languages import LanguagePair, base_language, language_name

_HEADINGS = {
    "source": "source sourceterm sourcetext sourcelanguage src term terms original word quelle "
    "ausgangssprache begriff benennung terme termesource término origen",
    "target": "target targetterm targettext targetlanguage tgt translation translations approved "
    "approvedtranslation equivalent ziel zielsprache übersetzung traduction cible termecible "
    "traducción destino",
    "note": "note notes comment comments remark remarks definition description context usage "
    "explanation kommentar anmerkung hinweis bemerkung commentaire remarque définition nota notas",
    "kind": "kind status type termstatus statut estado",
    "forbidden": "forbidden forbiddenterm forbiddenterms forbiddentranslation donotuse dontuse "
    "avoid deprecated verboten interdit",
    "keep": "donottranslate donttranslate dnt untranslatable nichtübersetzen nepastraduire",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_CODE = re.compile(r"([a-z]{2})(?:[-_](?:[a-z]{2}|[a-z]{4}|\d{3}))*", re.IGNORECASE)
_WORDS = re.compile(r"[^\s()\[\],:/]+")
_REGIONS = "AT AU BE BR CA CH CN DE ES FR GB MX PT TW US"
_SIDES = ("source", "target")
_HEADER_WITHIN = 20


@dataclass(slots=True)
class GlossaryLayout:
    """Which column of a sheet holds what."""

    rows: list[Row]
    source: int | None = None
    target: int | None = None
    kind: int | None = None
    forbidden: int | None = None
    keep: int | None = None
    notes: list[int] = field(default_factory=list)


def headed_layout(sheet: Sheet, languages: LanguagePair) -> GlossaryLayout | None:
    """The layout that the sheet's header gives; None if it has no header."""
    for index, row in enumerate(sheet.rows[:_HEADER_WITHIN]):
        layout = _layout(row, languages)
        is_list = layout.keep is not None and len(_filled(row)) == 1 and _is_list(sheet)
        paired = layout.target is not None or layout.keep is not None
        if is_list or (layout.source is not None and paired):
            layout.rows = [later for later in sheet.rows[index + 1 :] if later.cells != row.cells]
            return layout
    if _ROLES.get(header_key(sheet.title)) == "keep" and _is_list(sheet):
        return GlossaryLayout(sheet.rows, keep=_filled(sheet.rows[0])[0])
    return None


def bare_layout(sheet: Sheet, languages: LanguagePair) -> GlossaryLayout | None:
    """For a sheet with no header: source, target, then notes. None if it has one column."""
    rows = [row for row in sheet.rows if len(_filled(row)) > 1]
    if not rows:
        return None
    cells = [rows[0].cell(column) for column in _filled(rows[0])]
    named = {base_language(code) for cell in cells if (code := _language(cell))}
    if len(named) > 1 or (named and any(header_key(cell) in _ROLES for cell in cells[:2])):
        raise CatdeskError(
            f"{sheet.place(rows[0])}: the columns are {', '.join(cells[:12])}, but terms are "
            f"needed for {languages}. Name their columns {language_name(languages.source)} "
            f"and {language_name(languages.target)}."
        )
    used = sorted({column for row in rows for column in _filled(row)})
    if len(used) > 2 and all(row.cell(used[0]).rstrip(".").isdigit() for row in rows[1:] or rows):
        del used[0]  # a running number
    below_title = [row for row in sheet.rows if row.line >= rows[0].line]
    return GlossaryLayout(below_title, used[0], used[1], notes=used[2:])


def _layout(row: Row, languages: LanguagePair) -> GlossaryLayout:
    roles: dict[str, list[int]] = {role: [] for role in _HEADINGS}
    codes: dict[int, str] = {}
    for column in _filled(row):
        code, role = _heading(row.cell(column))
        if code and role in (None, *_SIDES):
            codes[column] = code
        elif role:
            roles[role].append(column)

    def first(role: str) -> int | None:
        return next(iter(roles[role]), None)

    source, target = (
        list(codes)[found[0]] if found else first(role)
        for found, role in zip(
            closest_variants(tuple(codes.values()), languages), _SIDES, strict=True
        )
    )
    return GlossaryLayout(
        [], source, target, first("kind"), first("forbidden"), first("keep"), roles["note"]
    )


def _heading(cell: str) -> tuple[str | None, str | None]:
    """The language and the role that a heading names: "Definition (EN)" has both."""
    if role := _ROLES.get(header_key(cell)):
        return None, role
    if code := _language(cell):
        return code, None
    words = _WORDS.findall(cell if " " in cell else cell.replace("_", " ", 1))
    if 2 <= len(words) <= 4:
        for index, word in enumerate(words):
            rest = header_key("".join(words[:index] + words[index + 1 :]))
            if rest in _ROLES and (code := _language(word)):
                return code, _ROLES[rest]
    return None, None


@cache
def _language(cell: str) -> str | None:
    """The language that a cell names, by a two-letter code or by its name in any language."""
    if _CODE.fullmatch(cell):
        return cell if langcodes.tag_is_valid(cell) else None
    name, _, region = cell.partition("(")
    code = _names().get(header_key(name))
    if code and (region := region.strip(" )")):
        for tag in (f"{code}-{region}", region, f"{code}-{_regions().get(header_key(region))}"):
            if _CODE.fullmatch(tag) and base_language(tag) == code:
                return tag
    return code


@cache
def _names() -> dict[str, str]:
    from language_data.names import code_to_names  # type: ignore[import-untyped]

    letters = "abcdefghijklmnopqrstuvwxyz"
    return {
        header_key(name): code
        for code in (first + second for first in letters for second in letters)
        if langcodes.tag_is_valid(code) and langcodes.standardize_tag(code) == code
        for spoken, name in code_to_names(code).items()
        if spoken in (code, "en", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "ru")
    }


@cache
def _regions() -> dict[str | None, str]:
    return {
        header_key(langcodes.get(f"und-{code}").territory_name()): code for code in _REGIONS.split()
    }


def _filled(row: Row) -> list[int]:
    return [column for column in range(len(row.cells)) if row.cell(column)]


def _is_list(sheet: Sheet) -> bool:
    return all(len(_filled(row)) == 1 for row in sheet.rows)
