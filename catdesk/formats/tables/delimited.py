"""Text tables: finding the separator, cutting lines into cells, and keeping formulas out."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from catdesk.formats.units import FormatError

MAX_CELL_CHARACTERS = 10_000_000

_SEPARATORS = "\t;,|"  # the first wins a tie, since it is the least likely to be part of a text
_DECLARED = re.compile(r'"?sep=([^\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^,;\t|\r\n]) *+"(?:[^"]++|"")*+" *(?![^,;\t|\r\n])')
_SAMPLE_CHARACTERS = 200_000
_FORMULA = re.compile(r"'*+[\t\r\n]*+[=+\-@]")


def guarded(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) else text


def separator_of(text: str) -> str:
    """The one that Excel's sep= line declares, or else the one that cuts the lines most evenly."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = _QUOTED.sub("", text[:_SAMPLE_CHARACTERS]).splitlines()

    def evenness(separator: str) -> float:
        counts = Counter(line.count(separator) for line in lines if separator in line)
        if not counts:
            return 0
        if separator == "\t":  # Tabs are rare in text, and lists typed by hand are ragged.
            return 4 * counts.total()
        usual, even_lines = counts.most_common(1)[0]
        return (counts.total() + even_lines) * (2 - 2 / (usual + 2))

    return max(_SEPARATORS, key=evenness)


def records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line number and its cells, with the work of `guarded` undone."""
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    lines = io.StringIO(text, newline="").readlines()
    if _DECLARED.match(text):
        lines[0] = ""
    if separator in '" ':
        raise FormatError("Its first line names a separator that cannot be used. Delete that line.")
    tabs = (
        Counter(line.count("\t") for line in lines if "\t" in line) if separator == "\t" else None
    )
    usual = tabs.most_common(1)[0][0] if tabs else 0
    start = 0
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error as error:
            if not usual and (reader.line_num > 1 or lines[start].count('"') % 2):
                raise FormatError(
                    f"A quotation mark on line {start + 1} is not closed where its cell ends. "
                    "Close it, or save the table as .xlsx."
                ) from error
            cells, taken = _loosely_quoted(lines[start], separator), 1
        if usual and _swallows(cells, lines[start : start + taken], usual):
            cells, taken = _loosely_quoted(lines[start], separator), 1
        yield start + 1, [_unguarded(cell) if cell.startswith("'") else cell for cell in cells]
        start += taken


def _swallows(cells: list[str], lines: list[str], usual: int) -> bool:
    """Whether a quotation mark took in other cells, given a row's usual number of tabs.

    Most programs write tab-separated text without quoting, so there a quotation may open in one
    cell and close in another. A spreadsheet's quoted line breaks leave a row its number of tabs.
    """
    tabs = sum(line.count("\t") for line in lines)
    if len(lines) == 1:
        return len(cells) <= tabs == usual
    return tabs >= max(2 * usual - 1, usual + 1)


def _loosely_quoted(line: str, separator: str) -> list[str]:
    """The cells of a line typed by hand, with text or spaces after a closing quotation mark."""
    if len(line) > MAX_CELL_CHARACTERS:
        raise FormatError(f"A cell has over {MAX_CELL_CHARACTERS:,} characters. Is it a table?")
    if separator == "\t":
        return line.rstrip("\r\n").split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _unguarded(cell: str) -> str:
    return cell[1:] if _FORMULA.match(cell) else cell
