"""Log forms as a spreadsheet."""

from collections.abc import Sequence
from pathlib import Path

from catdesk.formats.tables.writing import Table, write_table
from catdesk.study.forms.form import LogForm
from catdesk.study.forms.presenting import forms_table


def write_forms_table(forms: Sequence[LogForm], path: Path) -> None:
    """As XLSX or CSV, by the path's suffix."""
    table = forms_table(forms)
    write_table(path, Table(table.name, [column.name for column in table.columns], table.rows()))
