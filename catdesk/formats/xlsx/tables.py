"""Excel tables. Each column's name must equal its header cell, and formulas use that name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from lxml import etree

from catdesk.formats.office.elements import remove_children
from catdesk.formats.xlsx.formulas import BRACKETS, STRING
from catdesk.formats.xlsx.references import (
    CellArea,
    WorkbookReferences,
    area_of,
)
from catdesk.formats.xlsx.strings import add_text, escaped, text_of, unescaped
from catdesk.formats.xlsx.workbook import Workbook
from catdesk.formats.xml import Element, namespace

MAX_NAME_LENGTH = 255
_NAME = r"(?:'.|[^\[\]'])*+"
_REFERENCE = re.compile(rf"{STRING}|(?<![\w.\\])([\w.\\]++)({BRACKETS})", re.DOTALL)
_COLUMN = re.compile(rf"\[({_NAME})\]", re.DOTALL)


@dataclass(frozen=True, slots=True)
class _TableHeader:
    """A column of an Excel table, with its header cell and that cell's first text."""

    column: Element
    cell: Element
    text: str


class ExcelTables:
    """The tables of a workbook. Made before anything is translated."""

    def __init__(self, workbook: Workbook, references: WorkbookReferences) -> None:
        self._workbook, self._formulas = workbook, references.formulas
        self._tables: list[tuple[str, str, list[_TableHeader]]] = []
        for sheet in workbook.sheets:
            for part in workbook.package.related(sheet, "table"):
                headers = _headers(sheet, workbook.package.root(part), references)
                self._tables.append((sheet, part, list(headers)))

    def follow_headers(self) -> None:
        package = self._workbook.package
        renamed: dict[str, dict[str, str]] = {}
        for sheet, part, headers in self._tables:
            if names := self._rename(sheet, package.root(part), headers):
                renamed[package.root(part).get("displayName", "").casefold()] = names
                package.touch(part)
        for formula in self._formulas if renamed else ():
            old = formula.element.text or ""
            if (text := _with_names(old, renamed)) != old:
                formula.element.text = text
                package.touch(formula.part)

    def _text(self, cell: Element) -> str:
        string = self._workbook.string_of(cell)
        return "" if string is None else text_of(string)

    def _rename(self, sheet: str, table: Element, headers: list[_TableHeader]) -> dict[str, str]:
        """The new names, by the old ones in lower case."""
        changed = {each.column: each for each in headers if self._text(each.cell) != each.text}
        columns = table.iterfind("{*}tableColumns/{*}tableColumn")
        taken = {_name(column).casefold() for column in columns if column not in changed}
        names = {}
        for column, header in changed.items():
            text = self._text(header.cell)
            # Two headers may have one translation. Excel numbers the second, and so does this.
            numbered = (f"{text[: MAX_NAME_LENGTH - 5]}{number}" for number in count(2))
            name = text[:MAX_NAME_LENGTH]
            while not name or name.casefold() in taken:
                name = next(numbered)
            taken.add(name.casefold())
            if len(text) <= MAX_NAME_LENGTH and name != text:
                remove_children(header.cell)
                header.cell.set("t", "inlineStr")
                add_text(etree.SubElement(header.cell, namespace(header.cell) + "is"), name)
                self._workbook.package.touch(sheet)
            names[_name(column).casefold()] = name
            column.set("name", escaped(name).replace("\n", "_x000a_").replace("\t", "_x0009_"))
        return names


def _headers(sheet: str, table: Element, references: WorkbookReferences) -> Iterator[_TableHeader]:
    area = area_of(sheet, table.get("ref", ""))
    columns = table.iterfind("{*}tableColumns/{*}tableColumn")
    for at, column in enumerate(columns if table.get("headerRowCount") != "0" else (), area.left):
        for found in references.cells(CellArea(sheet, at, area.top, at, area.top)):
            if found.string is not None:
                yield _TableHeader(column, found.cell, found.text)


def _name(column: Element) -> str:
    return unescaped(column.get("name", ""))


def _with_names(formula: str, renamed: dict[str, dict[str, str]]) -> str:
    def reference(found: re.Match[str]) -> str:
        names = found[1] and renamed.get(found[1].casefold())
        if not names:
            return found[0]

        def column(old: re.Match[str]) -> str:
            new = names.get(re.sub("'(.)", r"\1", old[1]).casefold())
            return old[0] if new is None else "[" + re.sub(r"[\[\]#'@]", r"'\g<0>", new) + "]"

        return found[1] + _COLUMN.sub(column, found[2])

    return _REFERENCE.sub(reference, formula) if "[" in formula else formula
