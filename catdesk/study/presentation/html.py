"""A document as one self-contained web page, or as the simpler markup that is laid out for PDF."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import jinja2

from catdesk.files import write_file
from catdesk.folders import resource
from catdesk.study.presentation.blocks import Printout

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PRINT_WIDTH = 660
"""In pixels of 1/96 inch: 175 mm."""


def render_html(document: Printout) -> str:
    return _render("page.html", document, _svg)


def write_html(document: Printout, path: Path) -> None:
    write_file(path, render_html(document).encode())


def render_for_print(document: Printout, density: float) -> str:
    """In the subset of HTML that Qt's rich text supports, for a column of PRINT_WIDTH. Charts
    get `density` dots for each of those pixels."""
    return _render("print.html", document, lambda figure: _png(figure, density))


def _render(template: str, document: Printout, picture: Callable[["Figure"], str]) -> str:
    page = _templates().get_template(template)
    return page.render(document=document, picture=picture, width=PRINT_WIDTH)


def _svg(figure: "Figure") -> str:
    from catdesk.study.presentation.charts import as_svg

    return "data:image/svg+xml;base64," + b64encode(as_svg(figure)).decode()


def _png(figure: "Figure", density: float) -> str:
    from catdesk.study.presentation.charts import as_png

    return "data:image/png;base64," + b64encode(as_png(figure, PRINT_WIDTH * density)).decode()


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("report")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["kind"] = lambda block: type(block).__name__
    return templates
