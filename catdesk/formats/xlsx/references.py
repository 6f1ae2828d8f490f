"""A workbook's formulas, and the texts in the cells that they refer to."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from catdesk.formats.xlsx.formulas import BRACKETS, SHEET, STRING, sheets_named
from catdesk.formats.xlsx.strings import text_of, unescaped
from catdesk.formats.xlsx.workbook import Workbook
from catdesk.formats.xml import Element, local, namespace

_ROWS, _COLUMNS = 1_048_576, 16_384
FORMULAS = (
    *("f", "formula", "formula1", "formula2", "definedName"),
    *("calculatedColumnFormula", "totalsRowFormula"),
)
_CELL, _LETTERS, _DIGITS = r"\$?[A-Z]{1,3}\$?\d{1,7}", r"\$?[A-Z]{1,3}", r"\$?\d{1,7}"
_AREA = rf"{_CELL}(?::{_CELL})?|{_LETTERS}:{_LETTERS}|{_DIGITS}:{_DIGITS}"
_REFERENCE = re.compile(
    rf"{STRING}|{BRACKETS}[\w.:!$]*+|(?P<sheet>{SHEET})?"
    rf"(?:(?P<area>{_AREA})(?![\w.(\[])|(?P<name>[\w.\\]++)(?P<columns>{BRACKETS})?)",
    re.S | re.I,
)
_CORNER = re.compile(r"(\$?)([A-Z]*)(\$?)(\d*)", re.I)
_MAX_NAME_DEPTH = 4
# Once ranges have covered this many texts, each new one counts as its whole columns. Running
# totals would otherwise take time by the square of the rows.
_MAX_COVERED = 200_000


class CellArea(NamedTuple):
    """A rectangle of a worksheet."""

    part: str
    left: int
    top: int
    right: int
    bottom: int

    def whole_columns(self) -> "CellArea":
        return self._replace(top=1, bottom=_ROWS)


@dataclass(frozen=True, slots=True)
class CellFormula:
    """A formula of a cell, rule, table column or defined name, as it was before translation."""

    part: str
    element: Element
    text: str
    sheet: str
    """The part that its references without a sheet's name mean."""
    cells: str
    """Those that it stands for. Its relative references are those of the first."""


@dataclass(frozen=True, slots=True)
class TextCell:
    """A cell that showed a text before translation."""

    row: int
    text: str
    cell: Element
    string: Element | None
    """None for the result of a formula."""


class WorkbookReferences:
    """Finds formulas, and resolves what they refer to. Made before anything is translated."""

    def __init__(self, workbook: Workbook) -> None:
        self._workbook, package = workbook, workbook.package
        self._parts = {name.casefold(): part for part, name in workbook.sheets.items()}
        tables = [
            (sheet, part) for sheet in workbook.sheets for part in package.related(sheet, "table")
        ]
        self._tables = {
            package.root(part).get("displayName", "").casefold(): (sheet, package.root(part))
            for sheet, part in tables
        }
        homes = [("", workbook.main), *((sheet, sheet) for sheet in workbook.sheets), *tables]
        self.formulas = [
            CellFormula(part, element, element.text, sheet, _cells_of(element))
            for sheet, part in homes
            for element in package.root(part).iter(*(f"{{*}}{n}" for n in FORMULAS))
            if element.text and not element.text.isspace()
        ]
        self._names: defaultdict[str, list[CellFormula]] = defaultdict(list)
        for formula in self.formulas:
            if local(formula.element.tag) == "definedName":
                self._names[formula.element.get("name", "").casefold()].append(formula)
        self._bounded: dict[CellArea, CellArea] = {}
        self._covered = 0
        self.cells = cache(self._find_cells)
        """The texts in an area, column by column."""
        self._named = cache(self._resolve_name)

    def areas(self, formula: CellFormula, stretch: str, depth: int = 0) -> Iterator[CellArea]:
        """Those that a stretch of the formula refers to, from any of the cells it stands for."""
        spread = (
            area_of("", formula.cells) if ":" in formula.cells or " " in formula.cells else None
        )
        for found in _REFERENCE.finditer(stretch):
            if found["area"]:
                for part in self._sheets(found["sheet"]) if found["sheet"] else [formula.sheet]:
                    yield area_of(part, found["area"], spread)
            elif (name := (found["name"] or "").casefold()) in self._tables:
                yield from _table_areas(*self._tables[name], found["columns"] or "")
            elif name in self._names and depth < _MAX_NAME_DEPTH:
                yield from self._named(name, depth + 1)

    def bounded(self, area: CellArea) -> CellArea:
        """The area or, where there are too many to tell apart, one that holds it."""
        if area not in self._bounded:
            is_exact = area.top == area.bottom or self._covered < _MAX_COVERED
            self._bounded[area] = area if is_exact else area.whole_columns()
            self._covered += len(self.cells(area)) if is_exact and area.top < area.bottom else 0
        return self._bounded[area]

    def has_numbers(self, area: CellArea) -> bool:
        return any(
            bisect_left(rows, area.top) < bisect_right(rows, area.bottom)
            for (part, column), rows in self._numbers.items()
            if part == area.part and area.left <= column <= area.right
        )

    def place(self, formula: CellFormula) -> str:
        name = self._workbook.sheets.get(formula.sheet) or formula.element.get("name", "")
        return f"{name} {formula.cells}".strip()

    def _resolve_name(self, name: str, depth: int) -> set[CellArea]:
        return {area for each in self._names[name] for area in self.areas(each, each.text, depth)}

    def _sheets(self, prefix: str) -> list[str]:
        order = list(self._workbook.sheets)
        parts = [self._parts.get(name.casefold()) for name in sheets_named(prefix)]
        ends = [order.index(part) for part in parts if part]
        return order[min(ends) : max(ends) + 1] if ends else []

    def _find_cells(self, area: CellArea) -> list[TextCell]:
        found = []
        for number, cells in self._columns.get(area.part, {}).items():
            if area.left <= number <= area.right:
                start = bisect_left(cells, area.top, key=_row)
                found += cells[start : bisect_right(cells, area.bottom, key=_row)]
        return found

    @cached_property
    def _numbers(self) -> dict[tuple[str, int], list[int]]:
        """By part and column, the rows that hold a number."""
        rows = defaultdict(list)
        for part in self._workbook.sheets:
            for cell in self._workbook.package.root(part).iterfind("{*}sheetData/{*}row/{*}c"):
                if cell.get("t", "n") == "n" and len(cell):
                    place = area_of(part, cell.get("r", ""))
                    rows[part, place.left].append(place.top)
        return rows

    @cached_property
    def _columns(self) -> dict[str, dict[int, list[TextCell]]]:
        sheets = {}
        for part in self._workbook.sheets:
            root, columns = self._workbook.package.root(part), defaultdict(list)
            for cell in root.iter(namespace(root) + "c"):
                string = self._workbook.string_of(cell)
                if string is not None or cell.get("t") == "str":
                    text = (
                        unescaped(cell.findtext("{*}v", "")) if string is None else text_of(string)
                    )
                    place = area_of(part, cell.get("r", ""))
                    columns[place.left].append(TextCell(place.top, text, cell, string))
            sheets[part] = {at: sorted(columns[at], key=_row) for at in sorted(columns)}
        return sheets


def area_of(part: str, reference: str, spread: CellArea | None = None) -> CellArea:
    """Around one reference or several, and wherever relative ones go when copied over `spread`."""
    columns, rows = [], []
    for corner in filter(None, re.split("[: ]", reference)):
        if found := _CORNER.fullmatch(corner[:14]):
            fixed_column, letters, fixed_row, digits = found.groups()
            across, down = (
                (spread.right - spread.left, spread.bottom - spread.top) if spread else (0, 0)
            )
            if letters:
                columns += [
                    column_number(letters) + step for step in (0, 0 if fixed_column else across)
                ]
            if digits:
                rows += [int(digits) + step for step in (0, 0 if fixed_row else down)]
    columns, rows = columns or [1, _COLUMNS], rows or [1, _ROWS]
    return CellArea(part, min(columns), min(rows), max(columns), max(rows))


def column_number(letters: str) -> int:
    return sum((ord(each) - 64) * 26**power for power, each in enumerate(letters.upper()[::-1]))


def _table_areas(sheet: str, table: Element, specifier: str) -> Iterator[CellArea]:
    area = area_of(sheet, table.get("ref", "A1"))
    if (
        table.get("headerRowCount") != "0"
        and "#All" not in specifier
        and "#Headers" not in specifier
    ):
        area = area._replace(top=area.top + 1)
    wanted = re.sub("'(.)", r"\1", specifier).casefold()
    columns = enumerate(table.iterfind("{*}tableColumns/{*}tableColumn"), area.left)
    named = [
        at for at, each in columns if f"[{unescaped(each.get('name', '')).casefold()}]" in wanted
    ]
    yield area._replace(left=min(named), right=max(named)) if named else area


def _cells_of(formula: Element) -> str:
    if cells := formula.get("ref"):
        return cells
    for holder in formula.iterancestors():
        if cells := holder.get("r") or holder.get("sqref") or holder.findtext("{*}sqref"):
            return cells
        if local(holder.tag) in ("c", "dataValidation", "conditionalFormatting"):
            break
    return ""


def _row(cell: TextCell) -> int:
    return cell.row
