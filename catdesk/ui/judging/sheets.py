"""Choosing the spreadsheets in which taxonomies and scales travel."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.formats.tables.reading import TABLE_SUFFIXES
from catdesk.ui.choosers import choose_file, choose_output
from catdesk.ui.wording import tr


def choose_sheet(parent: QWidget, title: str) -> Path | None:
    return choose_file(parent, title, {tr("Spreadsheets"): TABLE_SUFFIXES})


def choose_sheet_output(parent: QWidget, title: str, stem: str) -> Path | None:
    kinds = {tr("Excel workbook"): [".xlsx"], tr("CSV"): [".csv"]}
    return choose_output(parent, title, kinds, stem)
