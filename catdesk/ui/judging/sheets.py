"""Choosing the spreadsheets in which taxonomies and scales travel."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.formats.tables.reading import TABLE_SUFFIXES
from catdesk.ui.choosers import choose_file
from catdesk.ui.outputs import save_output
from catdesk.ui.wording import tr


def choose_sheet(parent: QWidget, title: str) -> Path | None:
    return choose_file(parent, title, {tr("Spreadsheets"): TABLE_SUFFIXES})


def save_sheet(
    parent: QWidget, title: str, stem: str, kind: str, write: Callable[[Path], None], *inputs: Path
) -> None:
    kinds = {tr("Excel workbook"): [".xlsx"], tr("CSV"): [".csv"]}
    save_output(parent, title, kinds, stem, kind, lambda draft, _: write(draft), *inputs)
