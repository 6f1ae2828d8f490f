"""Translating the names of a workbook's sheets, with everything that refers to them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import unquote

from catdesk.formats.office.passages import OfficePassage
from catdesk.formats.office.scripts import Locale
from catdesk.formats.tables.writing import free_title
from catdesk.formats.textfile import Splice, edited
from catdesk.formats.units import FormatError
from catdesk.formats.xlsx.formulas import parse_formula, quoted, with_sheet_names
from catdesk.formats.xlsx.references import FORMULAS
from catdesk.formats.xlsx.strings import escaped, unescaped
from catdesk.formats.xlsx.workbook import Workbook
from catdesk.formats.xml import Element, attributes_of, local
from catdesk.text.tagged import Text
from catdesk.text.words import has_words

_FORMULAS = {*FORMULAS, "FmlaLink", "FmlaRange", "FmlaGroup", "FmlaTxbx", "FmlaPict"}
_ATTRIBUTES = {
    *("location", "textlink", "fmlaLink", "fmlaRange", "fmlaGroup", "fmlaTxbx", "linkedCell"),
    *("listFillRange", "cellRange"),
}
# A pivot chart names its table as [Book.xlsx]Sheet!Pivot, without quotation marks.
_PIVOT_SOURCE = re.compile(r"(\[[^\]]*\])(.+)(![^!]*)")
_NAMING = ("worksheetSource", "dataRef", "rangeSet")
# Sheets themselves aside, the parts that can refer to one.
_REFERRING = ("table", "drawing", "chart", "ctrlprop", "pivotcachedefinition", "_rels/")


class SheetNames:
    """The names on a workbook's tabs."""

    def __init__(self, workbook: Workbook) -> None:
        self._workbook = workbook
        self._tabs = workbook.package.root(workbook.main).findall("{*}sheets/{*}sheet")
        self._targets: dict[Element, str] = {}

    def passages(self, lock: str) -> Iterator[OfficePassage]:
        main = self._workbook.main
        for index, tab in enumerate(self._tabs):
            if has_words(name := _name(tab)):
                put, place = partial(self._put, tab), f"sheet{index}"
                yield OfficePassage(main, place, "Sheet name", Text.of(name), put, lock=lock)

    def rename(self) -> None:
        # Excel keeps "History" for itself.
        taken = ["History", *(_name(tab) for tab in self._tabs if tab not in self._targets)]
        renamed = {}
        for tab, target in self._targets.items():
            taken.append(free_title(target, taken))
            renamed[_name(tab).casefold()] = taken[-1]
            tab.set("name", escaped(taken[-1]))
        package = self._workbook.package
        for part in package.parts if renamed else ():
            own = part == self._workbook.main or part in self._workbook.sheets
            is_xml = part.lower().endswith((".xml", ".rels", ".vml"))
            if own or (is_xml and any(word in part.lower() for word in _REFERRING)):
                # Excel's old drawings are not always well formed, and are left alone then.
                with suppress(FormatError):
                    changes = [_follow(each, renamed) for each in package.root(part).iter("*")]
                    if any(changes):
                        package.touch(part)

    def _put(self, tab: Element, target: Text, locale: Locale) -> None:
        self._targets[tab] = target.plain


def _name(tab: Element) -> str:
    return unescaped(tab.get("name", ""))


def _follow(element: Element, renamed: dict[str, str]) -> bool:
    """Says whether anything changed."""
    kind = local(element.tag)
    if kind in ("c", "v", "row"):
        return False
    text, attributes = element.text, attributes_of(element)
    # What has a relationship is in another file.
    is_foreign = any(name.endswith("ships}id") for name in attributes)
    if text and kind in _FORMULAS:
        element.text = _formula(text, renamed)
    elif text and kind == "name" and (found := _PIVOT_SOURCE.fullmatch(text)):
        element.text = found[1] + renamed.get(found[2].casefold(), found[2]) + found[3]
    for name, value in attributes.items():
        if (name in _ATTRIBUTES and not (is_foreign and kind == "hyperlink")) or (kind, name) == (
            "cfvo",
            "val",
        ):
            element.set(name, with_sheet_names(value, renamed))
        elif name == "sheet" and kind in _NAMING and not is_foreign:
            element.set(name, renamed.get(value.casefold(), value))
        elif name == "Target" and value.startswith("#"):
            target = with_sheet_names(unquote(value[1:]), renamed)
            if target != unquote(value[1:]):
                element.set(name, "#" + target.replace("%", "%25").replace(" ", "%20"))
    return (element.text, attributes_of(element)) != (text, attributes)


def _formula(formula: str, renamed: dict[str, str]) -> str:
    edits = []
    for string in parse_formula(formula).strings if '"' in formula else ():
        new = value = string.value
        if string.function == "INDIRECT":
            new = with_sheet_names(value, renamed)
        elif string.function == "HYPERLINK" and value.startswith("#"):
            new = "#" + with_sheet_names(value[1:], renamed)
        elif (string.function, string.argument) in (("ADDRESS", 4), ("SHEET", 0)):
            new = renamed.get(value.casefold(), value)
        if new != value:
            edits.append(Splice(string.start, string.end, quoted(new)))
    return with_sheet_names(edited(formula, edits), renamed)
