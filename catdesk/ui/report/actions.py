"""What a window can do with the file of a trial, a project or a table.

Each imports its dialog itself, since those load the libraries for statistics and charts.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.formats.tables.reading import TABLE_SUFFIXES
from catdesk.study.data import Costs, Study
from catdesk.study.forms.logbook import Logbook
from catdesk.study.loading.any_file import STUDY_SUFFIXES, load_study
from catdesk.study.loading.columns import MissingColumnsError
from catdesk.study.trial.file import Trial
from catdesk.study.trial.loading import is_trial
from catdesk.ui.choosers import choose_files
from catdesk.ui.report.columns import ColumnsDialog
from catdesk.ui.widgets.messages import answered
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


def choose_and_report(parent: QWidget) -> None:
    kinds = {tr("Trials, projects and tables"): (*STUDY_SUFFIXES, *TABLE_SUFFIXES)}
    if paths := choose_files(parent, tr("Report on a trial, a project, or tables"), kinds):
        path, *more = paths
        show_report(parent, path, Trial(path).set_costs if is_trial(path) else None, more)


def show_report(
    parent: QWidget,
    path: Path,
    keep_costs: Callable[[Costs | None], None] | None = None,
    more: Sequence[Path] = (),
) -> None:
    """`keep_costs` stores the costs that the user enters, or with None forgets them. `more`
    are further tables."""
    from catdesk.ui.report.results import ReportDialog

    if study := _load(parent, path, *more):
        dialog = ReportDialog(parent, study, keep_costs)
        dialog.show_if(dialog.compute())


def show_forms(parent: QWidget, path: Path, logbook: Logbook | None = None) -> None:
    """With a logbook, times of outside work can be added and removed."""
    from catdesk.ui.report.forms import FormsDialog

    dialog = FormsDialog(parent, path, logbook)
    dialog.show_if(dialog.read())


def export_tables(parent: QWidget, path: Path) -> None:
    from catdesk.ui.report.exporting import TablesExportDialog

    if study := _load(parent, path):
        answered(TablesExportDialog(parent, study))


def show_replay(parent: QWidget, path: Path, segment: int | None = None) -> None:
    """`segment` is the id of the first translator's segment to start with."""
    from catdesk.ui.report.replay import ReplayDialog

    if study := _load(parent, path):
        answered(ReplayDialog(parent, study, segment))


def _load(parent: QWidget, path: Path, *more: Path) -> Study | None:
    title = tr("Reading the file…")
    try:
        return run_with_progress(parent, title, lambda _progress: load_study(path, None, *more))
    except MissingColumnsError as error:
        dialog = ColumnsDialog(parent, error.path.name, error.names)
    if not answered(dialog):
        return None
    mapping = dialog.mapping
    return run_with_progress(parent, title, lambda _progress: load_study(path, mapping, *more))
