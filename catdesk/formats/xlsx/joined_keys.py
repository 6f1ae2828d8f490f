"""Keys that one formula joins from several cells, and that stand elsewhere as one typed text."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator

from catdesk.formats.xlsx.formulas import STRING, parse_formula
from catdesk.formats.xlsx.references import CellArea, CellFormula, TextCell, WorkbookReferences

_JOINS = re.compile(r"&|(?:CONCAT|CONCATENATE|TEXTJOIN)\(", re.I)
_SEARCHES = re.compile(r"=|<>|(?:IFS?|LOOKUP|MATCH)\(", re.I)
_MAX_KEY_LENGTH = 255
"""Excel's look-ups take no longer text."""


def joined_keys(references: WorkbookReferences) -> Iterator[tuple[CellFormula, TextCell]]:
    """The cells of such keys and of their parts, each with a formula that joins one of the parts.

    "North-Apples" would not be translated as "North" and "Apples" are, so nothing would find it.
    """
    joining = _formulas_with(_JOINS, references)
    searching = _formulas_with(_SEARCHES, references) if joining else []
    parts, keys = _texts(joining, references), _texts(searching, references)
    for key, holders in keys.items():
        pieces = _pieces(key, parts) if len(key) <= _MAX_KEY_LENGTH else []
        used = [each for piece in pieces for each in parts.get(piece, ())]
        if used:
            yield from used
            yield from ((used[0][0], cell) for _, cell in holders)
            parts.update(dict.fromkeys(pieces, used[:1]))  # So that no cell is given again.


def _formulas_with(pattern: re.Pattern[str], references: WorkbookReferences) -> list[CellFormula]:
    return [each for each in references.formulas if pattern.search(re.sub(STRING, "", each.text))]


def _texts(
    formulas: list[CellFormula], references: WorkbookReferences
) -> dict[str, list[tuple[CellFormula, TextCell]]]:
    """Their strings and the typed texts that they refer to, in lower case, with the cells."""
    texts: dict[str, list[tuple[CellFormula, TextCell]]] = defaultdict(list)
    areas: dict[CellArea, CellFormula] = {}
    for formula in formulas:
        for string in parse_formula(formula.text).strings:
            texts.setdefault(string.value.casefold(), [])
        for area in references.areas(formula, formula.text):
            areas.setdefault(area.whole_columns(), formula)
    for area, formula in areas.items():
        for cell in references.cells(area):
            if cell.string is not None:
                texts[cell.text.casefold()].append((formula, cell))
    return dict(texts)


def _pieces(key: str, parts: Container[str]) -> list[str]:
    """Two or more parts and numbers that make the key, or nothing."""
    made: dict[int, list[str]] = {0: []}
    for start in range(len(key)):
        for end in range(start + 1, len(key) + bool(start)) if start in made else ():
            if (piece := key[start:end]) in parts or piece.isdecimal():
                made.setdefault(end, [*made[start], piece])
    return made.get(len(key), [])
