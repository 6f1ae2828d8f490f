"""The columns of another tool's table of times: finding them by name, and guessing the rest."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.tables.header import Columns, find_columns, header_key
from catdesk.formats.tables.reading import read_sheets
from catdesk.formats.tables.sheet import Sheet

IDENTIFIERS = ("translator", "segment", "condition")
TIME_UNITS = {"seconds": 1.0, "milliseconds": 0.001, "minutes": 60.0}
OPTIONAL = ("keystrokes", "text", "text_type", "position", "source_characters", "left_out")
COLUMNS = (*IDENTIFIERS, "source_words", *TIME_UNITS, *OPTIONAL)

_TIME = "time|duration|dur|zeit|dauer|temps|durée|tiempo"
_NOT_THE_WORK = "(?!.*(?:pause|start|end|stamp|date|per |gap|fix|gaze))"
_NOT_THE_SOURCE = "(?!.*\\b(?:target|tgt|trg|tl|mt|pe|per|raw)\\b)"
# For each column, patterns for the words of a name, the likeliest first. A name goes to the first
# column that wants it.
_GUESSES = {
    "source_words": (
        r".*\b(source|src|sl|st)\b.*\b(words?|wrd|wc|tokens?)( count)?|tok s",
        rf"{_NOT_THE_SOURCE}.*\b(n?words?|wordcount|wrd|wc|tokens|wörter|mots|palabras)\b.*",
    ),
    "source_characters": (
        r".*\b(source|src|sl|st)\b.*\b(characters|chars?|chr)|len s|char(acter)?s",
    ),
    "milliseconds": (rf"{_NOT_THE_WORK}.*\b(ms|msec|millis|milliseconds?)\b.*", "dur"),
    "minutes": (rf"{_NOT_THE_WORK}.*\b(mins?|minutes?|minuten)\b.*",),
    "seconds": (
        rf"{_NOT_THE_WORK}.*\b(secs?|seconds?|sekunden|secondes|segundos)\b.*",
        rf"{_NOT_THE_WORK}.*\b({_TIME})\b.*",
    ),
    "keystrokes": (r"(total |n |num )?key ?(strokes?|presses|s)( total| count)?|k total",),
    "translator": (
        r"(translator|participant|subject|post ?editor|editor|linguist|part|übersetzer(in)?"
        r"|traducteur|traductor|user|annotator|person|worker|who)( ?(id|name|code))?",
    ),
    "text_type": (r"text ?type|genre|domain",),
    "text": (r"(document|doc|file|article)( ?(id|name))?|text( ?(id|name))?",),
    "segment": (
        r"(segment|seg|sentence|sent|item|unit|satz)( ?(id|no|nr|num|number))?",
        "id|no|nr",
    ),
    "condition": (
        r"(condition|cond|mode|modality|treatment|method|task ?type|workflow|bedingung)( name)?",
        r"(mt )?(system|engine)|task|type",
    ),
    "position": (r"position|order|sequence|seq|trial( (no|number))?",),
}


class MissingColumnsError(CatdeskError):
    """A table lacks a needed column. The window then asks which is which."""

    def __init__(self, message: str, path: Path, names: list[str]) -> None:
        super().__init__(message)
        self.path = path
        self.names = names
        """Those in the likely header."""


def find_time_columns(path: Path, mapping: Mapping[str, str]) -> tuple[Columns, str]:
    """With the time's unit. There may be no column of translators, if none looks like one."""
    if unknown := [name for name in mapping if name not in COLUMNS]:
        raise CatdeskError(
            f"“{unknown[0]}” is not a column that the report uses. They are {', '.join(COLUMNS)}."
        )
    sheets = read_sheets(path)
    names = _header(sheets[0])
    taken = {header_key(own) for own in mapping.values()}
    asked = [name for name in ("translator", *OPTIONAL) if mapping.get(name)]
    if "translator" not in mapping and "translator" in guess_columns(names):
        asked.insert(0, "translator")
    optional = [
        name
        for name in ("translator", *OPTIONAL)
        if name not in (*mapping, *asked) and header_key(name) not in taken
    ]
    faults = []
    for unit in [unit for unit in TIME_UNITS if mapping.get(unit)] or TIME_UNITS:
        required = (*asked, "segment", "condition", "source_words", unit)
        # Only the table's own name is sought: a slip in it must not fall back on another column.
        own = {name: mapping.get(name) or name for name in (*required, *optional)}
        try:
            found = find_columns(sheets, [own[name] for name in required], optional)
        except CatdeskError as fault:
            faults.append(fault)
            continue
        positions = {name: found.positions[own[name]] for name in own if own[name] in found}
        return replace(found, positions=positions), unit
    raise MissingColumnsError(str(faults[0]), path, names)


def guess_columns(names: Sequence[str]) -> dict[str, str]:
    """The likely name of some of COLUMNS, with one unit of time at most."""
    exact = {header_key(name): name for name in names}
    guesses = {each: exact[header_key(each)] for each in COLUMNS if header_key(each) in exact}
    words = {
        name: " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))
        for name in names
        if len(name) < 100
    }
    for column, patterns in _GUESSES.items():
        if column not in guesses and not (column in TIME_UNITS and guesses.keys() & TIME_UNITS):
            free = [name for name in words if name not in guesses.values()]
            fitting = (
                name for each in patterns for name in free if re.fullmatch(each, words[name])
            )
            if name := next(fitting, None):
                guesses[column] = name
    return guesses


def _header(sheet: Sheet) -> list[str]:
    """The first of the widest rows at the top."""
    header = max(sheet.rows[:10], key=lambda row: sum(1 for cell in row.cells if cell.strip()))
    return [cell.strip() for cell in header.cells if cell.strip()]
