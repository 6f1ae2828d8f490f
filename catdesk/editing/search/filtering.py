"""Which rows to show."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from catdesk.editing.search.patterns import Pattern, Search
from catdesk.editing.typing.editor import Editor
from catdesk.memory.concordance import Side
from catdesk.memory.similarity import exact_form
from catdesk.memory.wordcount import Band, band_of
from catdesk.project.provenance import Origin
from catdesk.project.segments import Segment
from catdesk.text.tags import tag_faults

Keep = Callable[[Segment], bool]


class RowFilter(StrEnum):
    """A kind of row to keep."""

    ALL = "all"
    UNCONFIRMED = "unconfirmed"
    EMPTY = "empty"
    DRAFT = "draft"
    CONFIRMED = "confirmed"
    REPEATED = "repeated"
    LOCKED = "locked"
    NOTED = "noted"
    WRONG_TAGS = "wrong tags"


_TESTS: dict[RowFilter, Keep] = {
    RowFilter.UNCONFIRMED: lambda segment: segment.editable and not segment.confirmed,
    RowFilter.EMPTY: lambda segment: segment.editable and not segment.target,
    RowFilter.DRAFT: lambda segment: (
        segment.editable and bool(segment.target) and not segment.confirmed
    ),
    RowFilter.CONFIRMED: lambda segment: segment.confirmed,
    RowFilter.LOCKED: lambda segment: not segment.editable,
    RowFilter.NOTED: lambda segment: bool(segment.note),
    RowFilter.WRONG_TAGS: lambda s: bool(
        s.editable and s.target and tag_faults(s.source, s.target)
    ),
}


def row_number(editor: Editor, segment: int) -> int:
    """What the grid shows before a segment, whatever is filtered."""
    return editor.project.row_of(segment) - editor.project.row_of(editor.segments[0].id) + 1


@dataclass(frozen=True, slots=True)
class RowCriteria:
    """What a row must meet to be listed. The defaults let every row pass."""

    rows: RowFilter = RowFilter.ALL
    text: str = ""
    side: Side = Side.BOTH
    origin: Origin | None = None
    band: Band | None = None
    """Of the match that the target came from."""
    flagged: bool = False


def row_filter(segments: Sequence[Segment], wanted: RowCriteria, is_flagged: Keep) -> Keep | None:
    """A test that a segment passes if it meets every condition; None if there are none."""
    tests = []
    if (rows := wanted.rows) is not RowFilter.ALL:
        tests.append(_repeated(segments) if rows is RowFilter.REPEATED else _TESTS[rows])
    if wanted.origin:
        tests.append(lambda segment: segment.origin is wanted.origin)
    if wanted.band:
        tests.append(lambda segment: band_of(segment.provenance.percent or 0) is wanted.band)
    if wanted.text:
        tests.append(_containing(Pattern(Search(wanted.text)), wanted.side))
    if wanted.flagged:
        tests.append(is_flagged)
    return (lambda segment: all(test(segment) for test in tests)) if tests else None


def _repeated(segments: Sequence[Segment]) -> Keep:
    times = Counter(exact_form(segment.source) for segment in segments)
    return lambda segment: times[exact_form(segment.source)] > 1


def _containing(pattern: Pattern, side: Side) -> Keep:
    return lambda segment: (
        (side is not Side.TARGET and pattern.occurs_in(segment.source))
        or (side is not Side.SOURCE and pattern.occurs_in(segment.target))
    )
