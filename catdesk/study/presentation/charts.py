"""The one look of all charts. Figures are made without pyplot, so they need no display."""

import io
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names

from catdesk.study.data import Study

# Okabe and Ito's colours, which stay apart for colour-blind readers, after a grey for unaided work.
COLOURS = ("#6b7280", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288")
MARKERS = "osD^vP*X"
INK = "#1f2933"
WIDTH_INCHES = 7.2
_CHARACTERS_A_LINE = 100

# matplotlib's own font has no East Asian, Indic or Thai letters, and it tries only listed fonts.
_OTHER_SCRIPTS = {
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI", "Leelawadee UI"),  # Windows
    *("Arial Unicode MS", "Hiragino Sans", "Apple SD Gothic Neo"),  # macOS
    *("Noto Sans CJK JP", "Droid Sans Fallback", "Noto Sans Devanagari", "Noto Sans Thai"),
}

_STYLE: Any = {
    "font.size": 9,
    "text.color": INK,
    # Users' names for conditions and texts may hold dollar signs.
    "text.parse_math": False,
    "axes.labelcolor": INK,
    "axes.edgecolor": "#9aa5b1",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.use_mathtext": False,
    "grid.color": "#e4e7eb",
    "xtick.color": "#52606d",
    "ytick.color": "#52606d",
    "legend.frameon": False,
    # Text stays text, so that the browser finds a font for any script.
    "svg.fonttype": "none",
    "svg.hashsalt": "catdesk",
}
# matplotlib's settings are global, and reports are made on worker threads.
_DRAWING = threading.RLock()


class Palette:
    """Each condition's colour and marker, which are the same in every chart, for any baseline."""

    def __init__(self, study: Study | None, others: Iterable[str] = ()) -> None:
        """`others` are conditions that only a rating or line files know."""
        known = sorted(study.conditions if study else (), key=lambda each: each.aided)
        names = dict.fromkeys([*(each.name for each in known), *others])
        # Grey is for unaided work.
        self._places = {name: n for n, name in enumerate(names, 0 if study else 1)}

    def colour(self, name: str) -> str:
        return COLOURS[self._places[name] % len(COLOURS)]

    def style(self, name: str) -> dict[str, Any]:
        return {"color": self.colour(name), "marker": MARKERS[self._places[name] % len(MARKERS)]}


@contextmanager
def chart(height_inches: float = 3.0) -> Iterator[tuple[Figure, Axes]]:
    """A figure of the page's width, to be drawn on inside the block."""
    with _styled():
        figure = Figure(figsize=(WIDTH_INCHES, height_inches), layout="constrained")
        yield figure, figure.add_subplot()


def from_zero(axes: Axes) -> None:
    """Start the vertical axis at zero, with room above what has been drawn."""
    axes.set_ylim(0, 1.08 * axes.dataLim.y1)


def legend_above(figure: Figure, columns: int = 4) -> None:
    labels = figure.axes[0].get_legend_handles_labels()[1]
    fitting = _CHARACTERS_A_LINE // (8 + max(map(len, labels), default=0))
    figure.legend(loc="outside upper center", ncols=max(1, min(columns, fitting)))


def as_svg(figure: Figure) -> bytes:
    return _saved(figure, format="svg", metadata={"Date": None, "Creator": None})


def as_png(figure: Figure, width_dots: float) -> bytes:
    return _saved(figure, format="png", dpi=width_dots / WIDTH_INCHES)


def _saved(figure: Figure, **options: Any) -> bytes:
    picture = io.BytesIO()
    with _styled():
        figure.savefig(picture, **options)
    return picture.getvalue()


@contextmanager
def _styled() -> Iterator[None]:
    families = ["sans-serif", *sorted(_OTHER_SCRIPTS.intersection(get_font_names()))]
    with _DRAWING, rc_context(_STYLE | {"font.family": families}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message="Glyph .* missing from font")
        yield
