"""Which rows to show."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import StrEnum

from catdesk.editing.search.patterns import Pattern, Search
from catdesk.editing.typing.editor import Editor
from catdesk.memory.concordance import Side
from catdesk.memory.similarity import exact_form
from catdesk.project.provenance import Origin
from catdesk.project.segments import Segment

Keep = Callable[[Segment], bool]


class RowFilter(StrEnum):
    """A kind of row to keep."""

    ALL = "all"
    UNCONFIRMED = "unconfirmed"
    EMPTY = "empty"
    DRAFT = "draft"
    CONFIRMED = "confirmed"
    MACHINE = "machine"
    MEMORY = "memory"
    REPEATED = "repeated"
    LOCKED = "locked"
    NOTED = "noted"


_TESTS: dict[RowFilter, Keep] = {
    RowFilter.UNCONFIRMED: lambda segment: segment.editable and not segment.confirmed,
    RowFilter.EMPTY: lambda segment: segment.editable and not segment.target,
    RowFilter.DRAFT: lambda segment: bool(segment.target) and not segment.confirmed,
    RowFilter.CONFIRMED: lambda segment: segment.confirmed,
    RowFilter.MACHINE: lambda segment: segment.origin is Origin.MACHINE,
    RowFilter.MEMORY: lambda segment: segment.origin is Origin.MEMORY,
    RowFilter.LOCKED: lambda segment: not segment.editable,
    RowFilter.NOTED: lambda segment: bool(segment.note),
}


def row_number(editor: Editor, segment: int) -> int:
    """What the grid shows before a segment, whatever is filtered."""
    return editor.project.row_of(segment) - editor.project.row_of(editor.segments[0].id) + 1


def row_filter(
    segments: Sequence[Segment], rows: RowFilter, text: str, side: Side, flagged: Keep | None = None
) -> Keep | None:
    """A test that a segment passes if it meets every condition; None if there are none."""
    tests = []
    if rows is not RowFilter.ALL:
        tests.append(_repeated(segments) if rows is RowFilter.REPEATED else _TESTS[rows])
    if text:
        tests.append(_containing(Pattern(Search(text)), side))
    if flagged:
        tests.append(flagged)
    return (lambda segment: all(test(segment) for test in tests)) if tests else None


def _repeated(segments: Sequence[Segment]) -> Keep:
    times = Counter(exact_form(segment.source) for segment in segments)
    return lambda segment: times[exact_form(segment.source)] > 1


def _containing(pattern: Pattern, side: Side) -> Keep:
    return lambda segment: (
        (side is not Side.TARGET and pattern.occurs_in(segment.source))
        or (side is not Side.SOURCE and pattern.occurs_in(segment.target))
    )
