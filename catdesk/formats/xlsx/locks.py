"""Texts that cannot be translated without changing what a workbook computes."""

import re
from collections.abc import Iterator

from catdesk.formats.xlsx.formulas import FunctionCall, parse_formula, sheet_prefixes
from catdesk.formats.xlsx.joined_keys import joined_keys
from catdesk.formats.xlsx.patterns import is_criterion, is_search, searched_by
from catdesk.formats.xlsx.references import CellArea, CellFormula, TextCell, WorkbookReferences
from catdesk.formats.xml import Element

# Each with the argument whose characters it works on.
_READ_CHARACTERS = {
    **dict.fromkeys(("LEFT", "RIGHT", "MID", "LEFTB", "RIGHTB", "MIDB", "LEN", "LENB"), 0),
    **dict.fromkeys(("SUBSTITUTE", "REPLACE", "CODE", "UNICODE", "INDIRECT", "VALUE"), 0),
    **dict.fromkeys(("TEXTBEFORE", "TEXTAFTER", "TEXTSPLIT", "NUMBERVALUE", "DATEVALUE"), 0),
    **dict.fromkeys(("REGEXTEST", "REGEXEXTRACT", "REGEXREPLACE", "TIMEVALUE", "ARABIC"), 0),
    **dict.fromkeys(("FIND", "SEARCH", "FINDB", "SEARCHB", "TEXT"), 1),
}
_MAY_LOCK = re.compile(
    rf'(?:{"|".join(_READ_CHARACTERS)}|HYPERLINK|(?<![VHX])LOOKUP)\(|\*"|"=?[<>]', re.I
)
# LEN(A1)=0 only asks whether a cell is empty.
_AGAINST_ZERO = re.compile(r"\s*(?:(?:[=>]|<>)\s*0|(?:<|>=)\s*1)(?![\d.])")
_BY_ALPHABET = re.compile(r"(?!<>)[<>]=?[^\W\d]")


class WorkbookLocks:
    """The cells whose very characters a formula depends on, and whether sheets' names are fixed."""

    def __init__(self, references: WorkbookReferences, has_macros: bool) -> None:
        self._references = references
        self.strings: dict[Element, str] = {}
        """Each with the reason, for the translator."""
        self.sheets = "Macros may use this name of a sheet." if has_macros else ""
        self._seen: set[CellArea] = set()
        for formula in references.formulas:
            if _MAY_LOCK.search(formula.text):
                for cell in self._cells_read(formula):
                    self._lock(cell, formula)
        for formula, cell in joined_keys(references):
            self._lock(cell, formula)

    def _lock(self, cell: TextCell, formula: CellFormula) -> None:
        if cell.string is not None:
            self.strings.setdefault(cell.string, self._reason(formula))

    def _reason(self, formula: CellFormula) -> str:
        return f"The formula in {self._references.place(formula)} depends on these very letters."

    def _cells_read(self, formula: CellFormula) -> Iterator[TextCell]:
        text, parsed, reason = formula.text, parse_formula(formula.text), self._reason(formula)
        for call in parsed.calls:
            if call.name == "LOOKUP":
                # It relies on the alphabetical order of what it searches.
                yield from self._cells(formula, call.argument(text, 0))
                areas = self._references.areas(formula, call.argument(text, 1))
                for area in areas if "/" not in call.argument(text, 1) else ():
                    yield from self._once(area._replace(right=area.left))
            elif call.name in _READ_CHARACTERS and not _survives(call, text):
                cells = list(self._cells(formula, call.argument(text, _READ_CHARACTERS[call.name])))
                yield from cells
                if call.name.startswith(("FIND", "SEARCH")):
                    yield from self._cells(formula, call.argument(text, 0))
                if call.name == "INDIRECT" and any("!" in cell.text for cell in cells):
                    self.sheets = reason
        for string in parsed.strings:
            is_link = string.function == "HYPERLINK" and string.argument == 0
            builds = (is_link or string.function == "INDIRECT") and "!" in string.value
            if (
                builds
                and "://" not in string.value
                and not any(sheet_prefixes(string.value.lstrip("#")))
            ):
                yield from self._cells(
                    formula, string.call.argument(text, 0) if string.call else ""
                )
                self.sheets = reason
            if string.call and is_criterion(string):
                whole = string.call.argument(text, string.argument)
                is_joined = "*" in string.value and whole != text[string.start : string.end]
                if (is_joined and "&" in whole) or _BY_ALPHABET.match(string.value):
                    yield from self._cells(formula, whole)
                    yield from self._cells(formula, searched_by(string, text))

    def _cells(self, formula: CellFormula, stretch: str) -> Iterator[TextCell]:
        for area in self._references.areas(formula, stretch):
            yield from self._once(area)

    def _once(self, area: CellArea) -> list[TextCell]:
        area = self._references.bounded(area)
        is_new = area not in self._seen
        self._seen.add(area)
        return self._references.cells(area) if is_new else []


def _survives(call: FunctionCall, formula: str) -> bool:
    """Whether the call asks only for something that a translation keeps, or can be made to."""
    if call.name == "LEN":
        return _AGAINST_ZERO.match(formula, call.end) is not None
    return is_search(call, formula)
