"""Keeping a workbook's values: texts that formulas compare stay equal, or stay different."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from catdesk.formats.office.elements import ensured, remove_children
from catdesk.formats.office.passages import OfficePassage
from catdesk.formats.office.scripts import Locale
from catdesk.formats.textfile import Splice, edited
from catdesk.formats.units import FormatError
from catdesk.formats.xlsx import patterns
from catdesk.formats.xlsx.formulas import STRING, FunctionCall, StringLiteral, parse_formula, quoted
from catdesk.formats.xlsx.references import (
    CellArea,
    CellFormula,
    WorkbookReferences,
    area_of,
)
from catdesk.formats.xlsx.strings import add_text, escaped, require_fit, text_of
from catdesk.formats.xlsx.workbook import Workbook
from catdesk.formats.xml import XML_SPACE, Element, local
from catdesk.text.tagged import Text
from catdesk.text.words import has_words

MAX_STRING_LENGTH = 255
_COMPARES = re.compile(
    r"[=<>]|(?:IFS?|LOOKUP|MATCH|SEARCH|FIND|EXACT|SWITCH|UNIQUE|\bD[A-Z]{3,7})\(", re.I
)
_MAX_LISTED = 200
_MAX_TRIED = 30
_OPERATOR = re.compile("<>|=|")
# Their strings are codes, such as the "Y" of DATEDIF, even if a cell says the same.
_TAKE_CODES = (
    *("TEXT", "DATEDIF", "CELL", "INFO", "CONVERT", "INDIRECT", "ADDRESS", "HYPERLINK", "SEARCH"),
    *("FIND", "GETPIVOTDATA", "SUBSTITUTE", "NUMBERVALUE", "DATEVALUE", "TIMEVALUE", "VALUE"),
)
_SUMMED = ("SUMIF", "SUMIFS", "COUNTIF", "COUNTIFS")
_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


class ComparedTexts:
    """The texts in the columns that formulas and drop-down lists use. Made before translation."""

    def __init__(self, workbook: Workbook, references: WorkbookReferences) -> None:
        self._workbook, self._references = workbook, references
        self._lists = [formula for formula in references.formulas if _is_list(formula)]
        areas = {area_of(formula.sheet, formula.cells).whole_columns() for formula in self._lists}
        areas |= {
            area_of(part, each.get("ref", "A1")).whole_columns()
            for part, _, each in self._filters()
        }
        if any(_COMPARES.search(formula.text) for formula in references.formulas):
            areas |= {
                area.whole_columns()
                for formula in references.formulas
                for area in references.areas(formula, formula.text)
            }
        cells = {cell.cell: cell for area in sorted(areas) for cell in references.cells(area)}
        self._cells = list(cells.values())
        self._choices: dict[str, str] = {}
        self._new: dict[str, str] = {}
        """What each text has become, by itself and by itself in lower case."""
        self._texts = cache(self._texts_in)
        self._is_upset = cache(self._find_upset)
        self._pattern = cache(self._find_pattern)

    def choices(self) -> Iterator[OfficePassage]:
        """The choices of drop-down lists that no cell shows."""
        seen = {cell.text.casefold() for cell in self._cells if cell.string is not None}
        for number, formula in enumerate(self._lists):
            for index, choice in enumerate(_choices(formula)):
                if has_words(choice) and choice.casefold() not in seen:
                    seen.add(choice.casefold())
                    place = f"choice{number}.{index}"
                    context = f"{self._references.place(formula)}, choice in a list"
                    put = partial(self._choose, choice)
                    yield OfficePassage(formula.part, place, context, Text.of(choice), put)

    def follow(self) -> None:
        """Once the translations are in."""
        self._settle()
        if all(old.casefold() == new.casefold() for old, new in self._new.items()):
            return
        package, changed = self._workbook.package, False
        for formula in self._references.formulas:
            text = self._list(formula) if _is_list(formula) else self._formula(formula)
            if text != formula.text:
                formula.element.text, changed = text, True
                package.touch(formula.part)
        for _, part, element in self._filters():
            for value in element.iter("{*}filter", "{*}customFilter"):
                value.set("val", self._of(value.get("val", "")))
                package.touch(part)
        # Programs show a formula's stored result until they calculate it again.
        for part in self._workbook.sheets:
            for value in package.root(part).iterfind("{*}sheetData/{*}row/{*}c[@t='str']/{*}v"):
                if value.text and (new := self._of(value.text)) != value.text:
                    value.text = escaped(new)
                    package.touch(part)
        if changed:
            settings = ensured(package.root(self._workbook.main), "calcPr", _BEFORE_CALCULATION)
            settings.set("fullCalcOnLoad", "1")
            package.touch(self._workbook.main)

    def _filters(self) -> Iterator[tuple[str, str, Element]]:
        package = self._workbook.package
        for sheet in self._workbook.sheets:
            for part in (sheet, *package.related(sheet, "table")):
                for element in package.root(part).iterchildren("{*}autoFilter"):
                    if len(element):
                        yield sheet, part, element

    def _choose(self, choice: str, target: Text, locale: Locale) -> None:
        self._choices[choice] = target.plain

    def _of(self, old: str) -> str:
        return self._new.get(old) or self._new.get(old.casefold(), old)

    def _settle(self) -> None:
        """Give equal texts one translation, and different texts different ones."""
        strings = {cell.string: cell.text for cell in self._cells if cell.string is not None}
        now = {string: text_of(string) for string in strings}
        made = [(old, now[string]) for string, old in strings.items()] + [*self._choices.items()]
        chosen: dict[str, str] = {}
        for old, new in made:
            if new != old:
                chosen.setdefault(old.casefold(), new)
        taken = {old.casefold() for old, _ in made} - chosen.keys()
        repeats: Counter[str] = Counter()
        for key, new in chosen.items():
            # Excel tells these apart by a no-break space at the end, which nobody sees.
            while (unique := new + "\u00a0" * repeats[new.casefold()]).casefold() in taken:
                repeats[new.casefold()] += 1
            taken.add(unique.casefold())
            self._new[key] = unique
        for string, old in strings.items():
            new = self._new.get(old.casefold(), old)
            if now[string].casefold() == new.casefold():
                self._new[old] = now[string]
                continue
            if new.startswith(now[string]) and (texts := string.findall("{*}r/{*}t")):
                texts[-1].text = (texts[-1].text or "") + escaped(new[len(now[string]) :])
                texts[-1].set(XML_SPACE, "preserve")
            else:
                remove_children(string)
                add_text(string, new)
            self._workbook.touch_string(string)

    def _list(self, formula: CellFormula) -> str:
        choices, place = list(map(self._of, _choices(formula))), self._references.place(formula)
        if choices == _choices(formula):
            return formula.text
        if broken := next((choice for choice in choices if "," in choice), None):
            raise FormatError(
                f"“{broken}” is a choice in the list at {place}, where Excel allows no comma. "
                "Take the comma out, then export again."
            )
        require_fit(",".join(choices), MAX_STRING_LENGTH, f"the list at {place}")
        return quoted(",".join(choices))

    def _formula(self, formula: CellFormula) -> str:
        text = formula.text
        if '"' not in text and not re.search("LOOKUP|MATCH", text, re.I):
            return text
        parsed, edits = parse_formula(text), []
        summed: set[int] = set()
        for string in parsed.strings:
            new = self._string(formula, string)
            if isinstance(new, str):
                if new != string.value:
                    place = f"“{string.value}” in the formula at {self._references.place(formula)}"
                    require_fit(new, MAX_STRING_LENGTH, place)
                    edits.append(Splice(string.start, string.end, quoted(new)))
                    _follow_rule(formula, string.value, new)
            elif (
                new
                and string.call
                and string.function in _SUMMED
                and string.call.start not in summed
            ):
                # No one pattern fits the translations, so each is counted, and the counts added.
                start, end = string.call.start, string.call.end
                summed.add(start)
                listed = "{" + ",".join(map(quoted, new)) + "}"
                edits += [Splice(start, start, "SUMPRODUCT("), Splice(end, end, ")")]
                edits.append(Splice(string.start, string.end, listed))
            elif local(formula.element.tag) != "formula":  # A lost highlight stops no delivery.
                raise FormatError(
                    f"The formula at {self._references.place(formula)} looks for “{string.value}”, "
                    "and nothing like it finds the same cells in the translation. Give their "
                    "translations a word that the other cells lack, or leave them untranslated."
                )
        for call in parsed.calls:
            if call.name in patterns.LOOKUPS:
                edits += self._made_exact(formula, call)
        return edited(text, edits)

    def _string(self, formula: CellFormula, string: StringLiteral) -> str | list[str]:
        """What must stand in its place; where no string will do, criteria that together will."""
        value, text, call = string.value, formula.text, string.call
        searches = bool(call and string.argument == 0 and patterns.is_search(call, text))
        if not (searches or patterns.is_criterion(string)):
            return value if string.function in _TAKE_CODES else self._of(value)
        operator = (
            value[: len(value) - len(_OPERATOR.sub("", value, 1))]
            if patterns.takes_operator(string)
            else ""
        )
        sought = value[len(operator) :]
        is_text = not patterns.has_wildcard(sought) or self._of(sought) != sought
        if is_text and not searches:
            if (new := self._of(patterns.meant(sought))) == patterns.meant(sought):
                return value
            needs_operator = patterns.takes_operator(string) and new[0] in "<=>"
            return (operator or "=" * needs_operator) + patterns.literally(new)
        areas = tuple(self._references.areas(formula, patterns.searched_by(string, text)))
        if string.function in ("VLOOKUP", "HLOOKUP"):
            areas = tuple(_first_line(area, string.function) for area in areas)
        found = self._pattern(
            sought, tuple(map(self._references.bounded, areas)), string.function if searches else ""
        )
        if isinstance(found, str):
            return operator + found
        is_whole = call and call.argument(text, string.argument) == text[string.start : string.end]
        fits = len(found) <= _MAX_LISTED and all(len(each) < MAX_STRING_LENGTH for each in found)
        return ["=" + each for each in found] if is_whole and fits and operator != "<>" else []

    def _find_pattern(
        self, sought: str, areas: tuple[CellArea, ...], search: str
    ) -> str | list[str]:
        """One that finds the same cells, or else their translations. `search` is SEARCH or FIND."""
        texts = self._texts(areas)

        def found(pattern: str, among: dict[str, str]) -> set[str]:
            pattern = patterns.literally(pattern) if search == "FIND" else pattern
            return patterns.matching(f"*{pattern}*" if search else pattern, among, search == "FIND")

        wanted = found(sought, {old: old for old in texts})
        targets = list({texts[old].casefold(): texts[old] for old in sorted(wanted)}.values())
        word = sought.strip("*")
        candidates = [sought.replace(word, self._of(word)), sought]
        if targets:
            candidates += (patterns.shared_stretches if search else patterns.shared_patterns)(
                targets
            )
        fitting = (each for each in candidates[:_MAX_TRIED] if found(each, texts) == wanted)
        return next(fitting, list(map(patterns.literally, targets)))

    def _texts_in(self, areas: tuple[CellArea, ...]) -> dict[str, str]:
        cells = (cell for area in areas for cell in self._references.cells(area))
        return {cell.text: self._of(cell.text) for cell in cells}

    def _made_exact(self, formula: CellFormula, call: FunctionCall) -> list[Splice]:
        """A look-up that relied on the alphabetical order of texts, which translation upsets."""
        index = patterns.LOOKUPS[call.name]
        given = len(call.edges) - 1 > index
        if given and call.argument(formula.text, index).upper() not in ("1", "TRUE", "TRUE()"):
            return []
        for area in self._references.areas(formula, call.argument(formula.text, 1)):
            if self._is_upset(self._references.bounded(_first_line(area, call.name))):
                start = call.edges[index] if given else call.edges[-1]
                return [Splice(start, call.edges[-1], ",0")]
        return []

    def _find_upset(self, area: CellArea) -> bool:
        """Among numbers, the nearest match is what is meant, whatever their heading says."""
        changed = any(old != new for old, new in self._texts((area,)).items())
        return changed and not self._references.has_numbers(area)


def _first_line(area: CellArea, function: str) -> CellArea:
    if function == "MATCH":
        return area
    return (
        area._replace(right=area.left) if function == "VLOOKUP" else area._replace(bottom=area.top)
    )


def _follow_rule(formula: CellFormula, old: str, new: str) -> None:
    """A rule such as "contains text" holds its text beside its formula too."""
    rule = formula.element.getparent()
    if rule is not None and rule.get("text") == old:
        rule.set("text", new)


def _is_list(formula: CellFormula) -> bool:
    holder = next(formula.element.iterancestors("{*}dataValidation"), None)
    is_list = holder is not None and holder.get("type") == "list"
    return is_list and re.fullmatch(STRING, formula.text) is not None


def _choices(formula: CellFormula) -> list[str]:
    return [choice.strip() for choice in formula.text[1:-1].replace('""', '"').split(",")]
