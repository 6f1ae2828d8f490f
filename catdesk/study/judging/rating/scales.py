"""The scales that raters score on, and the spreadsheet in which they can be edited."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path

from catdesk.errors import CatdeskError, about
from catdesk.folders import resource
from catdesk.formats.tables.header import find_columns
from catdesk.formats.tables.numeric import read_numbers
from catdesk.formats.tables.reading import read_sheets
from catdesk.formats.tables.writing import Table, write_table
from catdesk.stored import stored

# Each point has a digit key.
MAX_POINTS = 9
MAX_SCALES = 8
DEFAULT_MARGIN = 0.3
_COLUMNS = ("scale", "question", "source shown", "margin", "point", "definition")
_ANSWERS = {"yes": True, "y": True, "true": True, "1": True}
_ANSWERS |= {"no": False, "n": False, "false": False, "0": False}


class Method(StrEnum):
    """How a rater arrives at a score."""

    SCALES = "scales"
    ESA = "esa"
    """Marks the errors as minor or major, and then gives 0 to 100."""
    MQM = "mqm"
    """Marks the errors with a severity and a category, whose weights make the score."""


@stored("name question points with_source margin method")
@dataclass(frozen=True, slots=True)
class Scale:
    """What translations are scored on: defined points, or one of the methods of error spans."""

    name: str
    question: str
    points: tuple[str, ...]
    """What 1, 2, ... mean, from worst to best."""
    with_source: bool
    """Scales without the source are all rated before any source is shown."""
    margin: float = DEFAULT_MARGIN
    """The largest drop in the mean, in points, that is still no loss of quality."""
    method: Method = Method.SCALES

    @property
    def answers(self) -> range:
        """What a rater can give. In MQM they only say that they have marked all there is."""
        fixed = {Method.ESA: range(101), Method.MQM: range(1)}
        return fixed.get(self.method, range(1, len(self.points) + 1))


ESA_ANCHORS = {
    0: "no meaning preserved",
    33: "some meaning preserved",
    66: "most meaning preserved, and few grammar mistakes",
    100: "perfect meaning and grammar",
}
SPAN_SCALES = {
    Method.ESA: Scale("ESA", "Mark the errors, then score the whole.", (), True, 5, Method.ESA),
    Method.MQM: Scale("MQM", "Mark the errors, five at most.", (), True, 0.5, Method.MQM),
}
_SPAN_LENGTHS = {Method.ESA: 100, Method.MQM: 25}


@cache
def default_scales() -> tuple[Scale, ...]:
    return read_scales(resource("rating-scales.csv"))


def check_scales(scales: Sequence[Scale]) -> None:
    if not 0 < len(scales) <= MAX_SCALES:
        raise CatdeskError(f"There must be between 1 and {MAX_SCALES} scales.")
    if len({scale.name.strip().casefold() for scale in scales} - {""}) < len(scales):
        raise CatdeskError("Give each scale a name of its own.")
    if sum(scale.method is not Method.SCALES for scale in scales) > 1:
        raise CatdeskError("Choose ESA or MQM, not both: the errors are marked once.")
    for scale in scales:
        defined = 2 <= len(scale.points) <= MAX_POINTS and all(map(str.strip, scale.points))
        length = _SPAN_LENGTHS.get(scale.method, len(scale.points) - 1)
        if scale.method is Method.SCALES and not defined:
            raise CatdeskError(
                f"The scale “{scale.name}” must have 2 to {MAX_POINTS} points, each defined."
            )
        if not 0 < scale.margin < length:
            raise CatdeskError(
                f"The margin of “{scale.name}” must be above 0 and below "
                f"{length} points, the length of the scale."
            )
        if scale.with_source and scale.name.strip().casefold() == "intelligibility":
            raise CatdeskError(
                "Intelligibility is rated before the source is shown. Switch its source off."
            )


def read_scales(path: Path) -> tuple[Scale, ...]:
    """One row a point. What holds for a whole scale need only stand in its first row."""
    columns = find_columns(read_sheets(path), ["scale", "point", "definition"], _COLUMNS[1:4])
    margins = read_numbers(columns, "margin") if "margin" in columns else [None] * len(columns.rows)
    numbers = read_numbers(columns, "point", whole=True)
    scales: dict[str, Scale] = {}
    points: dict[str, list[tuple[float, str]]] = {}
    name = ""
    for row, number, margin in zip(columns.rows, numbers, margins, strict=True):
        name = columns.text(row, "scale") or name
        key = unicodedata.normalize("NFC", name).casefold()
        scale = scales.get(key, Scale(name, "", (), key != "intelligibility"))
        shown = columns.text(row, "source shown").lower()
        if shown and shown not in _ANSWERS:
            raise CatdeskError(f"{columns.sheet.place(row)}: write yes or no for “source shown”.")
        scales[key] = replace(
            scale,
            question=columns.text(row, "question") or scale.question,
            with_source=_ANSWERS.get(shown, scale.with_source),
            margin=scale.margin if margin is None else margin,
        )
        points.setdefault(key, []).append((number or 0, columns.text(row, "definition")))
    for key, scale in scales.items():
        ordered = sorted(points[key])
        if [number for number, _ in ordered] != list(range(1, len(ordered) + 1)):
            raise CatdeskError(
                f"{path.name}: number the points of “{scale.name}” 1, 2, 3 and so on, worst first."
            )
        scales[key] = replace(scale, points=tuple(definition for _, definition in ordered))
    with about(path.name):
        check_scales(list(scales.values()))
    return tuple(scales.values())


def write_scales(path: Path, scales: Iterable[Scale]) -> None:
    rows = [
        (s.name, s.question, "yes" if s.with_source else "no", s.margin, number, definition)
        if number == 1
        else (s.name, None, None, None, number, definition)
        for s in scales
        for number, definition in enumerate(s.points, 1)
    ]
    write_table(path, Table("Scales", _COLUMNS, rows))
