"""How figures and marked sentences are written in the judging sections."""

from collections.abc import Iterable

from catdesk.study.judging.operations.marks import DiffRun
from catdesk.study.presentation.blocks import Markup, Prose, Span
from catdesk.study.presentation.wording import percent, quotient


def signed(value: float, places: int = 2) -> str:
    return f"{value:+z.{places}f}".replace("-", "−")


def share(part: int, whole: int) -> str:
    return percent(quotient(part, whole))


def inked(runs: Iterable[DiffRun]) -> Prose:
    return tuple(
        Span(run.text, Markup(run.operations[0].change)) if run.operations else run.text
        for run in runs
    )
