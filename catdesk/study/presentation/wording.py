"""Figures as the report writes them. A figure that does not exist is a dash, never a zero."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from catdesk.study.presentation.blocks import Markup, Span

if TYPE_CHECKING:  # It loads scipy, which opening a trial can do without.
    from catdesk.study.statistics.totals import Ratio

DASH = "–"


def number(value: float | None, decimals: int = 0) -> str:
    if value is None:
        return DASH
    return f"{round(value, decimals) + 0.0:,.{decimals}f}".replace("-", "−")


def roughly(value: float) -> str:
    """To three significant figures, for a volume that is only an estimate."""
    return number(round(value, 2 - int(math.log10(max(abs(value), 100)))))


def percent(share: float | None, decimals: int = 0) -> str:
    return DASH if share is None else number(100 * share, decimals) + "%"


def quotient(dividend: float, divisor: float) -> float | None:
    return dividend / divisor if divisor else None


def counted(count: float, singular: str, plural: str = "") -> str:
    return f"{number(count)} {singular if count == 1 else plural or singular + 's'}"


def listed(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def clock(seconds: float) -> str:
    """Hours:minutes:seconds. A time that was measured never shows as nothing."""
    if 0 < seconds < 0.5:
        return "under 1 s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def more_or_less(ratio: float) -> str:
    """A time ratio as "15% less" or "8% more"."""
    if ratio >= 10:
        return f"{roughly(ratio)} times as much" if ratio < 1000 else "vastly more"
    return f"{change(1 - ratio)} less" if ratio < 1 else f"{change(ratio - 1)} more"


def with_interval(ratio: "Ratio | None") -> str:
    if ratio is None:
        return DASH
    if ratio.log is None:
        return number(ratio.value, 2)
    return f"{number(ratio.value, 2)} ({number(ratio.low, 2)} to {number(ratio.high, 2)})"


def p_value(p: float | None) -> str:
    return "< 0.001" if p is not None and p < 0.001 else number(p, 3)


def money(amount: float | None, currency: str, decimals: int = 0) -> str:
    return DASH if amount is None else f"{number(amount, decimals)}\u00a0{currency}".strip()


def shortened(label: str, length: int = 28) -> str:
    """For a chart, whose labels do not wrap."""
    return label if len(label) <= length else label[: length - 1] + "…"


def strong(text: str) -> Span:
    return Span(text, Markup.STRONG)


def signed(value: float, places: int = 2) -> str:
    return f"{value:+z.{places}f}".replace("-", "−")


def share(part: int, whole: int) -> str:
    return percent(quotient(part, whole))


def quoted(name: str) -> str:
    return f"“{name}”"


def change(share: float) -> str:
    """A percentage that is never rounded to nothing."""
    return percent(share, 1 if abs(share) < 0.0095 else 0)


def some(items: Sequence[str], most: int = 3) -> str:
    """The first few of what may be many, each of which may have commas in it."""
    rest = [f"and {len(items) - most:,} more"] if items[most:] else []
    return "; ".join([*items[:most], *rest])
